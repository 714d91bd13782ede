package ui

import (
	"cmp"
	"slices"

	"example.com/polylab/core/table"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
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
		if first = cmp.Or(first, t.Name); s.unfolded[s.id(f.Name)] {
			numbers = append(numbers, s.viewTable(f, t, unable))
		}
	}
	export := func(label, format string) *html.Node {
		return button(label, "export", f.Name+"/"+format, html.Flag("disabled", unable))
	}
	onPage := s.Link.Values.Text("view") == "page"
	return html.El("div", html.Class("tools"),
		html.El("div", html.Class("row"), html.A("role", "group"), html.A("aria-label", s.say("tools")),
			button(s.say("pin"), "pin", f.Name, html.A("aria-pressed", s.pinned(f)), html.Flag("disabled", unable && !s.pinned(f))),
			html.If(onPage, button(s.say("present"), "present", f.Name)), html.If(onPage, button(s.say("share"), "share-figure", f.Name)),
			export("SVG", "svg"), export("PNG", "png"), export("CSV", "csv/"+first)),
		html.El("details", html.A("data-unfold", f.Name), html.Flag("open", s.unfolded[s.id(f.Name)]),
			html.El("summary", s.say("numbers")), html.El("div", numbers)))
}

func (s *State) viewTable(f figure.Figure, t *table.Table, unfinished bool) *html.Node {
	header, rows := figure.Cells(t)
	return html.El("div", html.El("div", html.Class("row"),
		html.El("p", html.Class("note"), s.say("table_rows", "table", t.Name, "shown", len(rows), "rows", t.Len())),
		button(s.say("save_table", "table", t.Name), "export", f.Name+"/csv/"+t.Name, html.Flag("disabled", unfinished))), figure.Grid(t.Name, header, rows))
}

func (s *State) viewToolbar() *html.Node {
	share := button(s.say("share"), "share", "", html.A("aria-expanded", s.class.sharing))
	f := s.figures()[0]
	switch s.Link.Values.Text("view") {
	case "embed":
		whole, _ := s.Link.With("view", "page")
		return html.El("div", html.El("a", html.A("href", "#"+whole.String()), html.A("target", "_blank"), s.say("open_whole")))
	case "page":
		return html.El("div", button(s.say("present"), "present", s.Link.Values.Text("figure")), share)
	}
	shown := s.shownFigures()
	place := s.say("place", "chapter", s.voice("").Say("name"), "number", slices.IndexFunc(shown, named(f.Name))+1, "count", len(shown))
	if s.class.slide > 0 {
		place = s.say("slide", "number", s.class.slide, "count", len(lecture))
	}
	return html.El("div",
		button("←", "previous", "", html.A("aria-label", s.say("previous"))), button("→", "next", "", html.A("aria-label", s.say("next"))),
		html.El("span", html.Class("place"), place),
		button(s.say("lecture"), "lecture", "", html.A("aria-pressed", s.class.slide > 0)),
		button(s.say("guess"), "cover", "", html.A("aria-pressed", s.Link.Values.On("guess"))),
		button(s.say("pin"), "pin", f.Name, html.A("aria-pressed", s.pinned(f))), share, button(s.say("leave"), "leave", ""))
}
