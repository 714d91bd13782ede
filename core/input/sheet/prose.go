package sheet

import (
	"slices"
	"strings"

	"example.com/polylab/internal/lazy"
)

// cellError matches what spreadsheets write in place of a value: #DIV/0!, #N/A, #NV, ####.
var cellError = lazy.Regexp(`^#(#{2,}|[\p{Lu}¡¿][\p{Lu}0-9/.]*[!?]?)$`)

// isComment reports whether a row starts with "#" or "//".
func isComment(cells []string) bool {
	first := cells[0]
	return strings.HasPrefix(first, "//") || strings.HasPrefix(first, "#") && (len(cells) == 1 || !cellError().MatchString(first))
}

// commentedHeader returns the names in the one comment that can be a header, as
// numpy.savetxt writes it. If several can, it returns nil: no names are better than wrong ones.
func commentedHeader(comments [][]string, width int, separator byte) []string {
	var headers [][]string
	for _, cells := range comments {
		names := uncomment(cells, width, separator)
		again := slices.ContainsFunc(headers, func(header []string) bool { return slices.Equal(header, names) })
		if len(filled(names)) != width || headerScore(names, width) == 0 || isProse(names) || again {
			continue
		}
		if headers == nil || !isUnits(names) {
			headers = append(headers, names)
		}
		if len(headers) > 10 {
			return nil
		}
	}
	if len(headers) > 1 {
		headers = slices.DeleteFunc(headers, func(names []string) bool { return !slices.ContainsFunc(names, symbol().MatchString) })
	}
	if len(headers) != 1 {
		return nil
	}
	return headers[0]
}

// uncomment removes the mark that starts a comment. Between commas, "#" and "#items" can be names.
func uncomment(cells []string, width int, separator byte) []string {
	first := strings.TrimLeft(cells[0], "#/")
	switch {
	case first == "" && (separator == ' ' || len(filled(cells)) > width):
		cells = cells[1:]
	case separator == ' ' || strings.HasPrefix(first, " "):
		cells = append([]string{strings.TrimSpace(first)}, cells[1:]...)
	}
	if separator == ' ' {
		return attachUnits(cells)
	}
	return cells
}

// spacedNames returns the names in a line that was split at spaces, or nil if
// its words do not match the columns of the data one for one. The last line
// above the data is taken for names even if it reads as prose.
func spacedNames(cells []string, data []Row, width int, last bool) []string {
	if len(cells) != width {
		cells = attachUnits(withoutCaption(cells, width))
	}
	fills := func(row Row) bool { return len(row.Cells) >= len(cells) }
	switch {
	case !last && isProse(cells):
		return nil
	case len(cells) == width-1 && !isProse(cells) && namesRows(data): // as R's write.table does
		return append([]string{""}, cells...)
	case len(cells) == width, len(cells) > width && slices.ContainsFunc(data, fills):
		return cells
	}
	return nil
}

// namesRows reports whether the first column holds text, or numbers the rows from 0 or 1.
func namesRows(data []Row) bool {
	from, ok := smallInteger(data[0].Cells[0])
	last, _ := smallInteger(data[len(data)-1].Cells[0])
	return ok && from <= 1 && int(last-from) == len(data)-1 || !survey(data, 0).Numeric
}

// attachUnits joins each word in brackets, as in "time (s)", to the one before it.
func attachUnits(words []string) (names []string) {
	for _, word := range words {
		if len(names) > 0 && bracketed().MatchString(word) && !bracketed().MatchString(names[len(names)-1]) {
			names[len(names)-1] += " " + word
		} else {
			names = append(names, word)
		}
	}
	return names
}

var (
	bracketed = lazy.Regexp(`^[(\[].*[)\]]$`)
	// symbol matches a name that is no ordinary word.
	symbol = lazy.Regexp(`^\pL$|[_(\[/]|\pL\d|\p{Ll}\p{Lu}`)
	// sentence matches words of which only the first has a capital.
	sentence = lazy.Regexp(`^\p{Lu}\p{Ll}{2,}( \p{Ll}{3,})+$`)
	// stop matches the punctuation of a sentence or of a setting.
	stop = lazy.Regexp(`\p{Ll}{4}[.!]$|^\pL+: | = `)
	// particle matches the short words that join others, and name nothing.
	particle = lazy.Regexp(`(?i)^(the|this|these|and|of|by|for|with|against|versus|vs\.?|is|are|was|were|all)$`)
	// inner matches those that can be names at either end of a line.
	inner = lazy.Regexp(`^(in|on|at|to|from|per|de|del|la|el|en|por|und|von|der)$`)
)

// isProse reports whether a line reads as a title or a remark, and not as a list of names.
func isProse(names []string) bool {
	if len(names) < 2 {
		return false
	}
	line := strings.Join(names, " ")
	joined := slices.ContainsFunc(names, particle().MatchString) || slices.ContainsFunc(names[1:len(names)-1], inner().MatchString)
	return joined && !slices.ContainsFunc(names, symbol().MatchString) || sentence().MatchString(line) || stop().MatchString(line)
}
