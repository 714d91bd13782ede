package chapters

import (
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// yoursReading shows the first rows as they were read, under menus for the header and each column's type.
func yoursReading(c figure.Context) *html.Node {
	lines := c.Table("lines")
	if lines == nil {
		return html.El("div")
	}
	options := []figure.Option{{Value: "auto", Label: c.Say("header.auto")}, {Value: "none", Label: c.Say("header.none")}}
	for i, text := range lines.Texts("text") {
		line := strconv.Itoa(int(lines.Numbers("line")[i]))
		options = append(options, figure.Option{Value: line, Label: line + ": " + text})
	}
	var rows []*html.Node
	head := []*html.Node{html.El("th", c.Say("line"))}
	for i, row := range c.Table("cells").Groups("line") {
		cells := []*html.Node{html.El("td", row.Columns[0].Cell(0))}
		for column, text := range row.Texts("text") {
			cells = append(cells, html.El("td", text))
			if i == 0 {
				head = append(head, html.El("th", yoursType(c, column)))
			}
		}
		rows = append(rows, html.El("tr", cells))
	}
	return html.El("div", html.Class("yours-reading"),
		html.If(!c.Live.Hides("header"), figure.Menu("header", c.Say("param.header"), c.Live.Text("header"), options)),
		html.If(rows != nil, html.El("div", html.Class("grid"), html.A("role", "region"), html.A("tabindex", 0), html.A("aria-label", c.Say("first_rows")),
			html.El("table", html.El("thead", html.El("tr", head)), html.El("tbody", rows)))))
}

// yoursType returns a column's menu. Each option stands for the whole list of types that it would leave.
func yoursType(c figure.Context, column int) *html.Node {
	columns := c.Table("columns")
	name, key := columns.Texts("column")[column], columns.Texts("place")[column]+"="
	if c.Live.Hides("types") {
		return html.El("span", name)
	}
	others := slices.DeleteFunc(c.Values.Texts("types"), func(item string) bool { return strings.HasPrefix(item, key) })
	var options []figure.Option
	for _, kind := range []string{"number", "category", "date", "dmy", "mdy", "text"} {
		list := strings.Join(append(slices.Clone(others), key+kind), ",")
		if kind == columns.Texts("type")[column] {
			list = c.Values["types"]
		}
		options = append(options, figure.Option{Value: list, Label: c.Say("type." + kind)})
	}
	return figure.Menu("types", name, c.Values["types"], options)
}
