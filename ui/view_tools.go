package ui

import (
	"cmp"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/classroom"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// viewTools returns what goes under a figure: pinning, exports and the tables of numbers.
// Only a finished run can be pinned or exported, since its link would give other numbers.
func (s *State) viewTools(f figure.Figure, c figure.Context) *html.Node {
	if f.Tables == nil {
		return html.El("div")
	}
	tables := f.Numbers(c)
	unable, first := !c.Done || tables == nil, ""
	var numbers []*html.Node
	for _, t := range tables {
		if first = cmp.Or(first, t.Name); s.unfolded[s.chapter().ID(f.Name)] {
			numbers = append(numbers, viewTable(c.Voice, f, t, unable))
		}
	}
	export := func(label, format, table string) *html.Node {
		return html.Button(label, Export{f.Name, format, table}, html.Flag("disabled", unable))
	}
	onPage := s.Link.Values.Text("view") == "page"
	return html.El("div", html.Class("tools"),
		html.El("div", html.Class("row"), html.A("role", "group"), html.A("aria-label", s.say("tools")),
			html.Button(s.say("pin"), act.Pin{Figure: f.Name}, html.A("aria-pressed", s.pinned(f)), html.Flag("disabled", unable && !s.pinned(f))),
			html.If(onPage, html.Button(s.say("present"), classroom.Present(f.Name))),
			html.If(onPage, html.Button(s.say("share"), classroom.Share{Figure: f.Name})),
			export("SVG", "svg", ""), export("PNG", "png", ""), export("CSV", "csv", first)),
		html.El("details", html.On{Event: unfold{Figure: f.Name}}, html.Flag("open", s.unfolded[s.chapter().ID(f.Name)]),
			html.El("summary", s.say("numbers")), html.El("div", numbers)))
}

func viewTable(v words.Voice, f figure.Figure, t *table.Table, unfinished bool) *html.Node {
	header, rows := figure.Cells(t)
	return html.El("div", html.El("div", html.Class("row"),
		html.El("p", html.Class("note"), v.Say("table_rows", "table", t.Name, "shown", len(rows), "rows", t.Len())),
		html.Button(v.Say("save_table", "table", t.Name), Export{f.Name, "csv", t.Name}, html.Flag("disabled", unfinished))), figure.Grid(t.Name, header, rows))
}

// unfold says that a figure's tables of numbers were opened or closed.
type unfold struct {
	Figure string
	Open   bool
}

// Fill implements [html.Blank].
func (e unfold) Fill(in html.Input) any { return unfold{e.Figure, in.Open} }

func (e unfold) apply(s *State) { s.unfolded[s.chapter().ID(e.Figure)] = e.Open }
