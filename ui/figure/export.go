package figure

import (
	"slices"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/words"
)

// Numbers returns those of the figure's tables that have rows.
func (f Figure) Numbers(c Context) (tables []*table.Table) {
	for _, name := range f.Tables {
		if t := c.Table(name); t.Len() > 0 {
			tables = append(tables, t)
		}
	}
	return tables
}

// Cells spells as much of a table as can be read on a page. Its CSV has all of it.
func Cells(t *table.Table) (header []string, rows [][]string) {
	const mostRows, mostColumns = 120, 16
	rows = make([][]string, min(t.Len(), mostRows))
	for _, column := range t.Columns[:min(len(t.Columns), mostColumns)] {
		header = append(header, column.Name)
		for i := range rows {
			if column.Texts != nil {
				rows[i] = append(rows[i], column.Texts[i])
			} else {
				rows[i] = append(rows[i], words.Precise(column.Numbers[i]))
			}
		}
	}
	return header, rows
}

// SVG returns a view of the figure as a file that carries the link which made
// it. With no charts or sheet it shows the first table, and without that it is "".
func (f Figure) SVG(c Context, view View, address string) string {
	switch tables := f.Numbers(c); {
	case tables == nil:
		return ""
	case view.Sheet != nil:
		view.Charts = append(slices.Clone(view.Charts), view.Sheet)
	case view.Charts == nil:
		header, rows := Cells(tables[0])
		view.Charts = Charts(chart.Sheet(append([][]string{header}, rows...)))
	}
	return chart.File(c.Say("title"), view.Sentence, address, view.Charts...)
}
