package sheet

import "strings"

// separators lists what can stand between cells, the least ambiguous first.
// The space stands for any run of spaces and tabs.
const separators = "\t;|, :"

// split appends the cells of a line, without padding or quotes, stopping once
// there are more than maxColumns. It reports whether every quote was closed.
//
// encoding/csv does not serve: it cannot split at runs of spaces, and takes a
// space after a closing quote only in a mode where an unclosed quote swallows
// the rest of the file in silence.
func split(cells []string, line string, separator byte) (_ []string, closed bool) {
	if separator == ' ' {
		line = strings.TrimSpace(strings.ReplaceAll(line, "\t", " "))
	}
	for at := 0; at <= len(line) && len(cells) <= maxColumns; at++ {
		for at < len(line) && (line[at] == ' ' || line[at] == '\t' && separator != '\t') {
			at++
		}
		quoted := ""
		if at < len(line) && line[at] == '"' {
			end := closingQuote(line, at+1)
			if end < 0 {
				return cells, false
			}
			quoted, at = strings.ReplaceAll(line[at+1:end], `""`, `"`), end+1
		}
		from := at
		for at < len(line) && line[at] != separator {
			at++
		}
		cell := line[from:at]
		if quoted != "" {
			cell = quoted + cell
		}
		if len(cell) != 1 || cell[0] <= ' ' {
			cell = strings.TrimSpace(cell)
		}
		cells = append(cells, cell)
	}
	return cells, true
}

// closingQuote returns the index of the first quote that is not doubled, or −1.
func closingQuote(line string, at int) int {
	for ; at < len(line); at++ {
		if line[at] != '"' {
			continue
		}
		if at+1 == len(line) || line[at+1] != '"' {
			return at
		}
		at++
	}
	return -1
}

// findSeparator returns the separator under which most of the text is numbers.
func findSeparator(lines []string) byte {
	const enough = 50 // lines, counted from the end, where titles are not
	lines = lines[max(0, len(lines)-enough):]
	best, most := byte(','), 0
	var cells []string
	for _, separator := range []byte(separators) {
		numeric := 0
		for _, line := range lines {
			cells, _ = split(cells[:0], line, separator)
			numeric += numericDigits(cells, separator)
		}
		// Colons also occur in times, so they count only where nothing else does.
		if numeric > most && (separator != ':' || most == 0) {
			best, most = separator, numeric
		}
	}
	// Fewer digits than lines may all be in a title or a note.
	if most < len(lines) {
		if separator, table := wordSeparator(lines); table || most == 0 {
			return separator
		}
	}
	return best
}

// numericDigits counts the digits in a line's numbers. Spaces also occur in
// text, so they count only between two numbers or more, with no other separator left over.
func numericDigits(cells []string, separator byte) int {
	numbers, digits := 0, 0
	for _, cell := range cells {
		if isNumber(cell) {
			numbers, digits = numbers+1, digits+digitCount(cell)
		} else if separator != ' ' && len(cell) < 40 && ReadDate(cell).Valid() {
			digits += digitCount(cell)
		} else if separator == ' ' && strings.ContainsAny(cell, ";|,") {
			return 0
		}
	}
	if len(cells) < 2 || separator == ' ' && numbers < 2 {
		return 0
	}
	return digits
}

func digitCount(s string) int {
	n := 0
	for i := range len(s) {
		if isDigit(s[i]) {
			n++
		}
	}
	return n
}

// filled returns the cells up to the last that is not empty.
func filled(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}
