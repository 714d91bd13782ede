package chapters

import (
	"net/url"
	"slices"
	"strings"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// yoursNoChoice takes back all that was said about one table.
const yoursNoChoice = "target=&inputs=&decimal=auto&header=auto&types=&predict="

// yoursWayOut returns a button that takes back the choices, if they may be what is wrong.
func yoursWayOut(c figure.Context, sheets *table.Table) *html.Node {
	query, chosen := yoursNoChoice, c.Values["target"]+c.Values["inputs"]+c.Values["types"]+c.Values["predict"] != ""
	chosen = chosen || c.Values["decimal"] != "auto" || c.Values["header"] != "auto"
	if sheets.Where("chosen", 1).Len() == 0 {
		query, chosen = query+"&sheet=", true
	}
	return html.If(chosen && len(c.Problems()) > 0, html.El("p", html.Class("row yours-row"), figure.Button(c.Say("reset"), query, false)))
}

// yoursChoices returns the controls whose choices come from the file.
func yoursChoices(c figure.Context, columns *table.Table) *html.Node {
	var targets []figure.Option
	target := strings.Join(columns.Where("role", "target").Texts("key"), "")
	if target == "" {
		targets = append(targets, figure.Option{Label: c.Say("choose")})
	}
	for i, name := range columns.Texts("column") {
		if slices.Contains([]string{"target", "input", "constant", "unused", "aside"}, columns.Texts("role")[i]) {
			targets = append(targets, figure.Option{Value: columns.Texts("key")[i], Label: name})
		}
	}
	read := columns.Len() > 0 || len(c.Problems()) == 0
	return html.El("div", html.Class("row yours-choices"),
		html.If(read && !c.Live.Hides("target"), figure.Menu("target", c.Say("param.target"), target, targets)),
		html.If(read && !c.Live.Hides("inputs"), yoursInputs(c, columns)))
}

// yoursSheets returns a button for each table. Another table starts with no choices.
func yoursSheets(c figure.Context, sheets *table.Table) *html.Node {
	if sheets.Len() < 2 || c.Live.Hides("sheet") {
		return html.El("div")
	}
	var buttons []*html.Node
	for i, name := range sheets.Texts("file") {
		query, chosen := "sheet="+yoursEscape(name), sheets.Numbers("chosen")[i] == 1
		if !chosen {
			query += "&" + yoursNoChoice
		}
		buttons = append(buttons, figure.Button(name, query, chosen))
	}
	return html.El("div", html.Class("row yours-choices"), yoursGroup(c.Say("param.sheet"), buttons))
}

func yoursEscape(value string) string { return strings.ReplaceAll(url.QueryEscape(value), "+", "%20") }

func yoursGroup(label string, buttons []*html.Node) *html.Node {
	return html.El("div", html.Class("control"), html.A("role", "group"), html.A("aria-label", label),
		html.El("span", label), html.El("div", html.Class("row"), buttons))
}

// yoursInputs returns a button for each column that can be an input, which puts it in or takes it out.
func yoursInputs(c figure.Context, columns *table.Table) *html.Node {
	var names, keys, chosen []string
	for i, name := range columns.Texts("column") {
		role, key := columns.Texts("role")[i], columns.Texts("key")[i]
		if role == "input" || role == "constant" {
			chosen = append(chosen, key)
		} else if role != "unused" && role != "aside" {
			continue
		}
		names, keys = append(names, name), append(keys, key)
	}
	buttons := []*html.Node{figure.Button(c.Say("all"), "inputs=", c.Values["inputs"] == "")}
	for i, key := range keys {
		on, next := slices.Contains(chosen, key), append(slices.Clone(chosen), key)
		if on {
			next = slices.DeleteFunc(next, func(k string) bool { return k == key })
		}
		buttons = append(buttons, figure.Button(names[i], "inputs="+yoursEscape(strings.Join(next, ",")), on))
	}
	return yoursGroup(c.Say("param.inputs"), buttons)
}
