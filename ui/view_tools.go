package ui

import (
	"slices"
	"strings"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/classroom"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// viewTools returns the menu under a figure. It opens in place, and so covers nothing.
// Only a finished run can be pinned or exported, since its link would give other numbers.
func (s *State) viewTools(f figure.Figure, c figure.Context) *html.Node {
	if f.Tables == nil {
		return s.viewLessonTools(f)
	}
	hasRows := func(name string) bool { return c.Table(name).Len() > 0 }
	unable := !c.Done || c.Compared == nil && !slices.ContainsFunc(f.Tables, hasRows)
	unfolded := s.unfolded[s.chapter().ID(f.Name)]
	var numbers []*html.Node
	if unfolded {
		for _, t := range f.Numbers(c) {
			numbers = append(numbers, viewTable(c.Voice, f, t, unable))
		}
	}
	export := func(format string) *html.Node {
		return html.Button(strings.ToUpper(format), Export{Figure: f.Name, Format: format}, html.Flag("disabled", unable))
	}
	bare := func(format string) *html.Node {
		return html.Button(s.say("compare.bare", "format", strings.ToUpper(format)), Export{Figure: f.Name, Format: format, Bare: true},
			html.Flag("disabled", unable), html.A("title", s.say("compare.bare_hint")))
	}
	pin := html.Button(s.say("pin"), act.Pin{Figure: f.Name}, html.A("aria-pressed", s.pinned(f)), html.Flag("disabled", unable && !s.pinned(f)))
	compare, panel := s.viewCompare(f)
	onPage := s.Link.Values.Text("view") == "page"
	tools := []*html.Node{
		compare,
		html.If(s.pinnable(f) || s.pinned(f), pin),
		html.If(onPage, html.Button(s.say("present"), classroom.Present(f.Name))),
		html.If(onPage, html.Button(s.say("share"), classroom.Share{Figure: f.Name})),
		html.If(onPage, s.addToLesson(f)),
		export("svg"), export("png"), bare("svg"), bare("png"), export("csv"),
	}
	return html.El("details", html.Class("tools"), html.El("summary", s.say("tools")),
		html.El("div", html.Class("row"), tools), html.El("div", panel),
		html.El("details", html.On{Event: unfold{Figure: f.Name}}, html.Flag("open", unfolded),
			html.El("summary", s.say("numbers")), html.El("div", numbers)))
}

func viewTable(v words.Voice, f figure.Figure, t *table.Table, unfinished bool) *html.Node {
	header, rows := figure.Cells(t)
	return html.El("div", html.El("div", html.Class("row"),
		html.El("p", html.Class("note"), v.Say("table_rows", "table", t.Name, "shown", len(rows), "rows", t.Len())),
		html.Button(v.Say("save_table", "table", t.Name), Export{Figure: f.Name, Format: "csv", Table: t.Name}, html.Flag("disabled", unfinished))), figure.Grid(t.Name, header, rows))
}

// unfold says that a figure's tables of numbers were opened or closed.
type unfold struct {
	Figure string
	Open   bool
}

// Fill implements [html.Blank].
func (e unfold) Fill(in html.Input) any { return unfold{e.Figure, in.Open} }

func (e unfold) apply(s *State) { s.unfolded[s.chapter().ID(e.Figure)] = e.Open }
