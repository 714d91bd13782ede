package ui

import (
	"bytes"
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/shelf"
)

// Export saves a figure as "svg" or "png", or one of its tables as "csv", with the link that made what is on the screen.
// With no table named it is the first. A bare picture has nothing but the charts.
type Export struct {
	Figure, Format, Table string
	Bare                  bool
}

func (e Export) apply(s *State) {
	f := s.chapter().Figure(e.Figure)
	c, _ := s.context(f)
	source, _ := link.Link{Spec: s.Link.Spec, Values: c.Values}.Apply("view=page&guess=no&hide=&slide=0&lesson=&figure=" + e.Figure)
	if !c.Done {
		return
	}
	err := guard(func() {
		if e.Format == "csv" {
			var file bytes.Buffer
			tables := f.Numbers(c)
			t := tables[max(slices.IndexFunc(tables, func(t *table.Table) bool { return t.Name == e.Table }), 0)]
			_ = withLink(t, s.address(source)).WriteCSV(&file) // a buffer cannot fail
			s.do(act.Save{Name: "polylab-" + s.chapter().ID(t.Name) + ".csv", Contents: file.Bytes()})
			return
		}
		view, comparison := s.draw(f, c)
		view.Sentence = strings.TrimSpace(view.Sentence + " " + comparison)
		if c.Model != "" {
			view.Sentence += " " + c.Say("shelf.used", "name", shelf.Title(c.Voice, c.Model)) + "."
		}
		name, picture := "polylab-"+s.chapter().ID(e.Figure), f.SVG(c, view, s.address(source))
		if e.Bare {
			name, picture = name+"-bare", f.BareSVG(c, view)
		}
		s.do(act.Save{Name: name + "." + e.Format, Contents: []byte(picture), Paint: e.Format == "png"})
	})
	if err != nil {
		s.do(act.Say("save_failed"))
	}
}

// withLink adds a last column, source, whose first cell is the link. Unlike a comment line, any CSV reader takes it.
func withLink(t *table.Table, address string) *table.Table {
	cells := make([]string, max(t.Len(), 1))
	cells[0] = address
	return &table.Table{Name: t.Name, Columns: append(slices.Clone(t.Columns), table.Column{Name: "source", Texts: cells})}
}
