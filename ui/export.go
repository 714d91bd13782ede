package ui

import (
	"bytes"
	"slices"
	"strings"

	"example.com/polylab/core/link"
	"example.com/polylab/core/table"
)

// export saves a figure as "FIGURE/svg" or "FIGURE/png", or one of its tables
// as "FIGURE/csv/TABLE", with the link that made what is on the screen.
func (s *State) export(request string) {
	name, format, _ := strings.Cut(request, "/")
	f := s.figure(name)
	c, _ := s.context(f)
	source, _ := link.Link{Spec: s.Link.Spec, Values: c.Values}.Apply("view=page&guess=no&hide=&figure=" + name)
	if !c.Done {
		return
	}
	err := guard(func() {
		if tableName, ok := strings.CutPrefix(format, "csv/"); ok {
			var file bytes.Buffer
			_ = withLink(c.Table(tableName), s.address(source)).WriteCSV(&file) // a buffer cannot fail
			s.do(Save{Name: "polylab-" + s.id(tableName) + ".csv", Contents: file.Bytes()})
			return
		}
		view, comparison := s.draw(f, c)
		view.Sentence = strings.TrimSpace(view.Sentence + " " + comparison)
		s.do(Save{Name: "polylab-" + s.id(name) + "." + format, Contents: []byte(f.SVG(c, view, s.address(source))), Paint: format == "png"})
	})
	if err != nil {
		Failed{"save_failed"}.apply(s)
	}
}

// withLink adds a last column, source, whose first cell is the link. Unlike a comment line, any CSV reader takes it.
func withLink(t *table.Table, address string) *table.Table {
	cells := make([]string, max(t.Len(), 1))
	cells[0] = address
	return &table.Table{Name: t.Name, Columns: append(slices.Clone(t.Columns), table.Column{Name: "source", Texts: cells})}
}
