package yours

import (
	"strings"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/tablefit"
)

// read reads the chosen file as a link says. A link outlasts its files, so the example takes no notice of it.
func (s chosenSheet) read(v link.Values) (*tablefit.Table, error) {
	header, err := sheet.HeaderNamed(v.Text("header"))
	if err != nil {
		return nil, err
	}
	options := tablefit.Options{Layout: sheet.Layout{Mark: sheet.MarkNamed(v.Text("decimal"))}}
	if !s.example {
		options.Header, options.Types = header, v.Texts("types")
	}
	return options.Read(s.file)
}

// reading shows how the file was read: its first lines, which may be the header, and the first rows' cells.
func (s chosenSheet) reading(columns []tablefit.Column) []*table.Table {
	const mostLines, mostColumns = 100, 60
	if s.example || s.file.Open == nil {
		return nil
	}
	lines, cells := linesTable.New(), cellsTable.New()
	first, _ := sheet.FirstLines(s.file, mostLines) // a file that fails here has its fault already
	for i, line := range first {
		if line = strings.TrimSpace(line); line != "" {
			lines.Add(i+1, sheet.Brief(line))
		}
	}
	if columns != nil {
		places, rows := s.table.Head()
		for i, row := range rows {
			for _, cell := range row[:min(len(row), mostColumns)] {
				cells.Add(places[i], sheet.Brief(cell))
			}
		}
	}
	return []*table.Table{lines, cells}
}
