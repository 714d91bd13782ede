package figure

import (
	"cmp"
	"slices"

	"example.com/polylab/ui/act"
	"example.com/polylab/ui/html"
)

// Button returns a button that applies a query, such as "transpose=yes", to the link.
func Button(label, query string, pressed bool) *html.Node {
	return html.Button(label, act.Apply{Query: query}, html.A("aria-pressed", pressed))
}

// Option is one entry of a [Menu].
type Option struct{ Value, Label string }

// Menu returns a control that chooses a parameter's value from a list. A current
// value that is not in the list joins it, so that every other can be chosen.
func Menu(param, label, current string, options []Option) *html.Node {
	return Select(label, current, options, html.A("data-param", param))
}

// Select is [Menu] for any choice. Does is the part of the element that says what choosing does.
func Select(label, current string, options []Option, does any) *html.Node {
	if current != "" && !slices.ContainsFunc(options, func(o Option) bool { return o.Value == current }) {
		options = append(slices.Clone(options), Option{current, current})
	}
	var items []*html.Node
	for _, o := range options {
		items = append(items, html.El("option", html.A("value", o.Value), html.Flag("selected", o.Value == current), o.Label))
	}
	return html.El("label", html.Class("control"), html.El("span", label), html.El("select", does, items))
}

// Grid returns a table of texts with a header, which scrolls within the page if it is wide.
func Grid(label string, header []string, rows [][]string) *html.Node {
	row := func(tag string, cells []string) *html.Node {
		var nodes []*html.Node
		for _, cell := range cells {
			nodes = append(nodes, html.El(tag, cell))
		}
		return html.El("tr", nodes)
	}
	var body []*html.Node
	for _, cells := range rows {
		body = append(body, row("td", cells))
	}
	return html.El("div", html.Class("grid"), html.A("tabindex", 0), html.A("role", "group"), html.A("aria-label", label),
		html.El("table", html.El("thead", row("th", header)), html.El("tbody", body)))
}

// Warning returns a line about something that went wrong without stopping the figure.
func Warning(text string) *html.Node { return html.El("p", html.Class("warning"), text) }

// Menu returns a [Menu] for a parameter, under its own label, or nil if the link hides it.
func (c Context) Menu(param string, options []Option) *html.Node {
	menu := Menu(param, c.Say("param."+param), c.Live.Text(param), options)
	return html.If(!c.Live.Hides(param), cmp.Or(ComparedControl(c.Voice, c.Live, param), menu))
}
