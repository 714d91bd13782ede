package chapters

import (
	"strconv"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/classroom"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// yoursTyped is the event of a column's field.
type yoursTyped struct{ Column string }

// Fill implements [html.Blank].
func (e yoursTyped) Fill(in html.Input) any {
	return act.Hold{Asset: link.LocalTyped, Name: e.Column, Text: in.Text}
}

// yoursPredict has a field for each input, the answer, and the rows that were not fitted.
func yoursPredict(c figure.Context) *html.Node {
	typed, answer := c.Table("typed"), c.Table("typed_answer")
	if answer == nil {
		return html.El("div")
	}
	var fields []*html.Node
	for i, name := range typed.Texts("column") {
		value, event := typed.Texts("value")[i], html.On{Event: yoursTyped{name}}
		if levels := typed.Texts("levels")[i]; levels != "" {
			var options []figure.Option
			for level := range strings.SplitSeq(levels, "\x00") {
				options = append(options, figure.Option{Value: level, Label: level})
			}
			fields = append(fields, figure.Select(name, value, options, event))
			continue
		}
		fields = append(fields, html.El("label", html.Class("control"), html.El("span", name),
			html.El("input", html.Class("text"), event, html.A("value", value), html.A("autocomplete", "off"))))
	}
	said := c.Say("predicts", "target", answer.Texts("target")[0], "value", yoursShort(answer.Texts("predicted")[0]))
	if unknown := answer.Texts("unknown")[0]; unknown != "" {
		said = c.Say("unclear", "column", unknown)
	}
	if outside := typed.Where("column", answer.Texts("outside")[0]); outside.Len() > 0 {
		said += " " + c.Say("beyond", "column", outside.Texts("column")[0], "low", outside.Texts("low")[0], "high", outside.Texts("high")[0])
	}
	return html.El("div", html.Class("yours-predict"), html.El("p", html.El("b", c.Say("try"))),
		html.El("div", html.Class("row yours-choices"), fields), html.El("p", html.El("output", said)), yoursForecasts(c))
}

// yoursShort rounds a number that is spelt in full, and leaves other text alone.
func yoursShort(text string) string {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || len(text) < 10 {
		return text
	}
	return yoursDigits(x)
}

func yoursForecasts(c figure.Context) *html.Node {
	const most = 100
	t := c.Table("forecast")
	var rows [][]string
	for i := range min(t.Len(), most) {
		note := ""
		for _, doubt := range []string{"outside", "unknown"} {
			if column := t.Texts(doubt)[i]; column != "" {
				note = c.Say(doubt, "column", column)
			}
		}
		rows = append(rows, []string{t.Columns[0].Cell(i), t.Texts("actual")[i], yoursShort(t.Texts("predicted")[i]), note})
	}
	options := []figure.Option{{Label: c.Say("no_target")}}
	for _, name := range c.Table("sheets").Where("chosen", 0).Texts("file") {
		options = append(options, figure.Option{Value: name, Label: name})
	}
	return html.El("div",
		html.If(len(options) > 1 && !c.Live.Hides("predict"), figure.Menu("predict", c.Say("param.predict"), c.Live.Text("predict"), options)),
		html.If(rows != nil, figure.Grid(c.Say("param.predict"), []string{c.Say("line"), c.Say("actual"), c.Say("predicted"), c.Say("remark")}, rows)),
		html.If(t.Len() > most, html.El("p", html.Class("note"), c.Say("more_rows", "shown", most, "rows", t.Len()))))
}

func yoursCopy(c figure.Context) *html.Node {
	var buttons []*html.Node
	for i, form := range c.Table("code").Texts("form") {
		buttons = append(buttons, html.Button(c.Say("copy."+form), classroom.Copy{Text: c.Table("code").Texts("text")[i]}))
	}
	return html.El("p", html.Class("row yours-row yours-copy"), buttons, html.El("span", html.Class("note"), c.Say("copy.where")))
}
