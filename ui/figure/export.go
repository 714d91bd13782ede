package figure

import (
	"slices"
	"strings"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/words"
)

// Numbers returns those of the figure's tables that have rows.
func (f Figure) Numbers(c Context) (tables []*table.Table) {
	all := c.Stacked()
	for _, name := range f.Tables {
		if t := all.Table(name); t.Len() > 0 {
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
	charts := f.exported(c, view)
	if charts == nil {
		return ""
	}
	return chart.File(c.Say("title"), strings.TrimSpace(view.Sentence+" "+view.Note), address, charts...)
}

// BareSVG is like [Figure.SVG] with no title, caption, address or background.
func (f Figure) BareSVG(c Context, view View) string { return chart.BareFile(f.exported(c, view)...) }

func (f Figure) exported(c Context, view View) []chart.Chart {
	tables := f.Numbers(c)
	switch {
	case tables == nil:
		return nil
	case view.Sheet != nil:
		return append(slices.Clone(view.Charts), view.Sheet)
	case view.Charts == nil:
		header, rows := Cells(tables[0])
		return Charts(chart.Sheet(append([][]string{header}, rows...)))
	}
	return view.Charts
}
