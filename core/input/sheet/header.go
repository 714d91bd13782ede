package sheet

import (
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/internal/lazy"
)

// findHeader returns the header among the first rows of a file, or nil, and
// the index of the first row of data.
func findHeader(rows []Row, separator byte) (header []string, start int) {
	width := usualWidth(rows)
	numeric := make([]bool, width)
	columns := 0
	for c := range numeric {
		if numeric[c] = survey(rows[len(rows)/2:], c).Numeric; numeric[c] {
			columns++
		}
	}
	first := slices.IndexFunc(rows, func(row Row) bool { return 2*countNumbers(row.Cells) > columns && !isComment(row.Cells) })
	if first < 0 {
		return nil, len(rows)
	}
	top := rows[first].Cells
	if countsUp(top) {
		return top, first + 1
	}
	earliest := first
	for earliest > 0 && (sharesDates(rows[earliest-1].Cells, top) || sharesCategories(rows[earliest-1].Cells, rows[first:], numeric)) {
		earliest--
	}
	header, at := wordedHeader(rows, earliest, width, separator)
	if earliest < first && header != nil {
		return header, earliest
	}
	whole := header != nil && countNames(header) >= columns && len(filled(header)) >= width
	scale := readScale(top, rows[first+1:], numeric)
	switch {
	case !whole && scale.heads(), header == nil && namesNumbers(top, numeric):
		return top, first + 1
	case whole && scale.years && scale.corner && !scale.yearsBelow: // a second line of the header
		return header, first + 1
	}
	// Rows with some numbers, just above the first full one, are data with gaps.
	for first-1 > at && len(rows[first-1].Cells) >= width && countNumbers(rows[first-1].Cells) > 0 && !isComment(rows[first-1].Cells) {
		first--
	}
	return header, first
}

// sharesDates reports whether a row has a date above another's, which makes it data even if it has no number.
func sharesDates(cells, below []string) bool {
	for c := range min(len(cells), len(below)) {
		if len(cells) == len(below) && ReadDate(cells[c]).Valid() && ReadDate(below[c]).Valid() {
			return true
		}
	}
	return false
}

// wordedHeader returns the names in the row above the first of data that
// names the columns best, and the index of that row, or nil and −1.
func wordedHeader(rows []Row, first, width int, separator byte) (header []string, at int) {
	at, most := -1, 0
	var comments [][]string
	for i, row := range rows[:first] {
		names := row.Cells
		if isComment(names) {
			comments = append(comments, names)
			continue
		}
		if separator == ' ' {
			names = spacedNames(names, rows[first:], width, i == first-1)
		}
		if score := headerScore(names, width); score > 0 && score >= most && (at < 0 || !isUnits(names)) {
			header, at, most = names, i, score
		}
	}
	if len(filled(header)) >= width {
		return header, at
	}
	if names := commentedHeader(comments, width, separator); names != nil {
		return names, at
	}
	return header, at
}

// usualWidth returns the commonest number of cells in rows that have numbers.
func usualWidth(rows []Row) int {
	counts, usual := map[int]int{}, 0
	for _, row := range rows {
		if !slices.ContainsFunc(row.Cells, isNumber) {
			continue
		}
		n := len(filled(row.Cells))
		if counts[n]++; counts[n] > counts[usual] || counts[n] == counts[usual] && n > usual {
			usual = n
		}
	}
	return usual
}

func countNumbers(cells []string) int {
	n := 0
	for _, cell := range cells {
		if isNumber(cell) {
			n++
		}
	}
	return n
}

// countNames counts the different cells that are words.
func countNames(cells []string) int {
	names := map[string]bool{}
	for _, cell := range cells {
		if cell != "" && !isNumber(cell) {
			names[cell] = true
		}
	}
	return len(names)
}

// headerScore is higher for a row with more different names, up to the width
// of the data. It is 0 for a title, which has too few.
func headerScore(cells []string, width int) int {
	words := 0
	for _, cell := range cells {
		if cell != "" && !isNumber(cell) {
			words++
		}
	}
	if 2*words < width || words < 2 && len(cells) < width || words <= countNumbers(cells) {
		return 0
	}
	return min(countNames(cells), width)
}

// namesNumbers reports whether a row that is mostly numbers is a header all
// the same, like "y,2019,2020": no two cells are equal, and a word stands above numbers.
func namesNumbers(cells []string, numeric []bool) bool {
	if len(slices.Compact(slices.Sorted(slices.Values(cells)))) < len(cells) {
		return false
	}
	for c, cell := range cells[:min(len(cells), len(numeric))] {
		if numeric[c] && !Missing(cell) && digitCount(cell) == 0 && cell[0] != '#' {
			return true
		}
	}
	return false
}

// countsUp reports whether a wide row numbers its columns, as data frames do.
// The two cells at each end may be names.
func countsUp(cells []string) bool {
	if cells = filled(cells); len(cells) < 16 {
		return false
	}
	from, _ := smallInteger(cells[2])
	for i, cell := range cells[2 : len(cells)-2] {
		if cell != strconv.Itoa(int(from)+i) {
			return false
		}
	}
	return from <= 3
}

var unit = lazy.Regexp(`^(|[-–%$€£]|[(\[].*[)\]]|°.*|deg ?[CF]?|.*\pL/\pL.*|[kcmµn]?(m|g|s|l|L|Pa|bar|W|V|Hz|J|mol)[23²³]?|min|h|K|psi|ppm|rpm|USD|EUR)$`)

// isUnits reports whether a row below a header gives the columns' units.
func isUnits(cells []string) bool {
	units := 0
	for _, cell := range cells {
		if unit().MatchString(cell) {
			units++
		}
	}
	return 2*units > len(cells)
}

// name gives each column a name of its own, from the header where it has one.
func name(columns []Column, header []string) {
	taken := map[string]int{}
	for c := range columns {
		name := "column" + strconv.Itoa(c+1)
		if c < len(header) && header[c] != "" {
			name = strings.Join(strings.Fields(strings.ToValidUTF8(header[c], "\uFFFD")), " ")
			columns[c].Named, columns[c].Heading = true, name
		}
		for taken[name] > 0 {
			taken[name]++
			name += " (" + strconv.Itoa(taken[name]) + ")"
		}
		columns[c].Name, taken[name] = name, 1
	}
}
