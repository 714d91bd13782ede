package sheet

import (
	"slices"
	"strings"
)

// wordSeparator returns the separator under which most lines have the same number
// of cells, and several, and whether they then make a table of words.
func wordSeparator(lines []string) (best byte, table bool) {
	best, most := ',', 0
	for _, separator := range []byte("\t;|,") {
		rows := make([]Row, len(lines))
		for i, line := range lines {
			rows[i].Cells, _ = split(nil, line, separator)
		}
		if width, count := commonestWidth(rows); width > 1 && count > most {
			best, most = separator, count
			_, _, table = wordTable(rows)
		}
	}
	return best, table
}

// commonestWidth returns the number of cells that most rows have, and how many have it.
func commonestWidth(rows []Row) (width, count int) {
	counts := map[int]int{}
	for _, row := range rows {
		n := len(row.Cells)
		if counts[n]++; counts[n] > counts[width] {
			width = n
		}
	}
	return width, counts[width]
}

// firstFullest returns the index of the first row, of some width, with the fewest empty cells. A corner may be empty.
func firstFullest(rows []Row, width int) (first int) {
	fewest := width
	for i, row := range rows {
		if len(row.Cells) != width {
			continue
		}
		empty := 0
		for _, cell := range row.Cells[1:] {
			if cell == "" {
				empty++
			}
		}
		if empty < fewest {
			first, fewest = i, empty
		}
	}
	return first
}

// wordTable is [findHeader] for a table with no column of numbers. Two of its
// columns must hold categories or dates, which tells it from prose.
func wordTable(rows []Row) (header []string, start int, found bool) {
	width, count := commonestWidth(rows)
	if width < 2 || 3*count < 2*len(rows) {
		return nil, 0, false
	}
	top := firstFullest(rows, width)
	first, below := rows[top].Cells, rows[top+1:]
	usable, likeData := 0, 0
	for c, cell := range first {
		if survey(below, c).Numeric {
			return nil, 0, false
		}
		counts, dates := map[string]int{}, 0
		for _, row := range below {
			if len(row.Cells) != width || slices.Equal(row.Cells, first) && countNames(first) == width {
				continue
			}
			counts[strings.ToLower(row.Cells[c])]++
			if ReadDate(row.Cells[c]).Valid() {
				dates++
			}
		}
		if 2*dates > len(below) || len(counts) > 1 && 3*len(counts) <= 2*len(below) {
			usable++
		}
		if cell != "" && counts[strings.ToLower(cell)] > 0 || ReadDate(cell).Valid() {
			likeData++
		}
	}
	if 2*likeData > usable {
		return nil, top, usable >= 2
	}
	return first, top + 1, usable >= 2
}

// sharesCategories reports whether a row has no word above numbers, and a word
// that recurs below it, which makes it data even if it has no number.
func sharesCategories(cells []string, below []Row, numeric []bool) (shares bool) {
	if len(cells) != len(below[0].Cells) {
		return false
	}
	for c, cell := range cells {
		if Missing(cell) || isNumber(cell) {
			continue
		}
		recurs := slices.ContainsFunc(below, func(row Row) bool {
			return c < len(row.Cells) && row.Cells[c] == cell && countNumbers(row.Cells) > 0
		})
		if !recurs && c < len(numeric) && numeric[c] {
			return false
		}
		shares = shares || recurs
	}
	return shares
}
