package ui

import (
	"slices"

	"example.com/polylab/core/table"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// viewTools returns what goes under a figure: pinning, exports and the tables of numbers.
func (s *State) viewTools(f figure.Figure, c figure.Context, hasCharts bool) *html.Node {
	if f.Tables == nil && !hasCharts {
		return html.El("div")
	}
	_, pinned := s.class.pins[s.id(f.Name)]
	var numbers []*html.Node
	for _, name := range f.Tables {
		if t := c.Table(name); t.Len() > 0 && s.unfolded[s.id(f.Name)] {
			numbers = append(numbers, s.viewTable(f, t))
		}
	}
	csv := button("CSV", "export", "", html.Flag("disabled", true))
	if i := slices.IndexFunc(f.Tables, func(name string) bool { return c.Table(name).Len() > 0 }); i >= 0 {
		csv = button("CSV", "export", f.Name+"/csv/"+f.Tables[i])
	}
	noChart := html.Flag("disabled", len(c.Tables) == 0 || !hasCharts)
	return html.El("div", html.Class("tools"),
		html.El("div", html.Class("row"), html.A("role", "group"), html.A("aria-label", s.say("tools")),
			button(s.say("pin"), "pin", f.Name, html.A("aria-pressed", pinned), html.Flag("disabled", len(c.Tables) == 0 && !pinned)),
			button(s.say("present"), "present", f.Name),
			button("SVG", "export", f.Name+"/svg", noChart), button("PNG", "export", f.Name+"/png", noChart),
			csv),
		html.El("details", html.A("data-unfold", f.Name), html.Flag("open", s.unfolded[s.id(f.Name)]),
			html.El("summary", s.say("numbers")), html.El("div", numbers)))
}

// A table of numbers shows at most this many rows and columns. Its CSV has them all.
const mostRows, mostColumns = 120, 16

func (s *State) viewTable(f figure.Figure, t *table.Table) *html.Node {
	columns := t.Columns[:min(len(t.Columns), mostColumns)]
	var header []string
	rows := make([][]string, min(t.Len(), mostRows))
	for _, column := range columns {
		header = append(header, column.Name)
		for i := range rows {
			if column.Texts != nil {
				rows[i] = append(rows[i], column.Texts[i])
			} else {
				rows[i] = append(rows[i], words.Precise(column.Numbers[i]))
			}
		}
	}
	return html.El("div", html.El("div", html.Class("row"),
		html.El("p", html.Class("note"), s.say("table_rows", "table", t.Name, "shown", len(rows), "rows", t.Len())),
		button(s.say("save_table", "table", t.Name), "export", f.Name+"/csv/"+t.Name)), figure.Grid(t.Name, header, rows))
}
