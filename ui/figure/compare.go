package figure

import (
	"maps"
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// Runs is what one of a figure's studies has computed for a comparison.
type Runs struct {
	// Uses names the study's parameters, whose [link.Values.Key] finds a run in ByKey.
	Uses  []string
	ByKey map[string]table.Run
}

// Finding is the sentence of one value of a comparison.
type Finding struct{ Label, Sentence string }

// result returns what the figure's studies give for one run, and whether that run of each has ended.
func (c Context) result(run link.Values) (r table.Result, ended bool) {
	r, ended = table.Result{Tables: slices.Clone(c.Tables), Blobs: maps.Clone(c.Blobs)}, true
	for _, study := range c.Compared {
		own := study.ByKey[run.Key(study.Uses)]
		r.Tables, ended = append(r.Tables, own.Tables...), ended && own.Done
		r.Append(table.Result{Blobs: own.Blobs})
	}
	return r, ended
}

// Stacked returns the figure's tables as the command line prints them: in a comparison, with the rows of every run.
func (c Context) Stacked() table.Result {
	if !c.Values.Compares() {
		return c.Result
	}
	return table.Of(table.Stack(link.Link{Spec: c.Spec, Values: c.Values}, func(run link.Values) table.Result {
		r, _ := c.result(run)
		return r
	})...)
}

// drawRun draws one run as its plain link would. Name is the parameter that is compared, if any.
func (f Figure) drawRun(c Context, run link.Values, name string) View {
	if !f.Shown(run) {
		return View{}
	}
	result, ended := c.result(run)
	c.Done = result.Tables != nil && (c.Done || ended && len(c.Compared) == len(f.Studies))
	c.Result, c.Values, c.Live, c.Compared = result, run, maps.Clone(c.Live), nil
	if name != "" {
		c.Live[name] = run.Text(name)
	}
	return f.Draw(c)
}

// Show draws the figure or, in a comparison, puts together what it draws for each run.
func (f Figure) Show(c Context) View {
	if c.Compared == nil {
		return f.Draw(c)
	}
	var uses []string
	for _, study := range c.Compared {
		uses = append(uses, study.Uses...)
	}
	values := c.Values.Among(uses)
	if !values.Compares() {
		return f.drawRun(c, values, "")
	}
	name, _ := values.Compared()
	var groups []chart.Group
	var firsts []View
	for runs := range slices.Chunk(values.Runs(), values.Seeds()) {
		group := chart.Group{Label: valueLabel(c.Voice, runs[0], name)}
		for seed, run := range runs {
			view := f.drawRun(c, run, name)
			group.Seeds = append(group.Seeds, view.Charts)
			if seed == 0 {
				firsts = append(firsts, view)
			}
		}
		groups = append(groups, group)
	}
	return together(c, values, groups, firsts)
}

// together returns the view of a comparison, from its charts and the view of each value's first seed.
func together(c Context, values link.Values, groups []chart.Group, firsts []View) (view View) {
	plots, others := chart.Compare(groups)
	for _, p := range plots {
		view.Charts = append(view.Charts, p)
	}
	view.Charts = append(view.Charts, others...)
	var above, below []*html.Node
	for g, first := range firsts {
		above, below = append(above, first.Above), append(below, first.Below)
		view.Findings = append(view.Findings, Finding{groups[g].Label, first.Sentence})
	}
	view.Above, view.Below = beside(groups, above), beside(groups, below)
	if values.Seeds() > 1 && plots != nil {
		view.Note = c.Say("compare.medians", "count", values.Seeds()) + " "
	}
	if values.Seeds() > 1 {
		view.Note += c.Say("compare.first_seed", "seed", values.Text("seed"))
	}
	if c.Done {
		view.Sentence = courses(c.Voice, plots)
	}
	if c.Done && view.Sentence == "" {
		for _, finding := range view.Findings {
			if finding.Sentence != "" {
				view.Sentence += "(" + finding.Label + ") " + finding.Sentence + " "
			}
		}
		view.Sentence, view.Findings = strings.TrimSpace(view.Sentence), nil
	}
	return view
}

// courses says how the lines of the first plot that has some run.
func courses(v words.Voice, plots []chart.Plot) string {
	for _, p := range plots {
		var lines []string
		for _, c := range p.Courses() {
			lines = append(lines, v.Say("compare.course", "line", c.Line, "lowest", c.Lowest, "highest", c.Highest, "end", c.End))
		}
		if lines != nil {
			return v.Say("compare.courses", "axis", p.Y.Label, "lines", strings.Join(lines, "; "))
		}
	}
	return ""
}

// beside returns what goes above or below each value's charts, under its label, or once if it is the same for all.
func beside(groups []chart.Group, nodes []*html.Node) *html.Node {
	markup := func(n *html.Node) string { return html.El("div", n).String() }
	if !slices.ContainsFunc(nodes, func(n *html.Node) bool { return markup(n) != markup(nodes[0]) }) {
		return nodes[0]
	}
	var parts []*html.Node
	for g, n := range nodes {
		parts = append(parts, html.If(n != nil, html.El("div", html.El("p", html.Class("run-label"), groups[g].Label), n)))
	}
	return html.El("div", parts)
}

// valueLabel names a run by its value of a parameter or, with none, by its seed.
func valueLabel(v words.Voice, run link.Values, name string) string {
	if name == "" {
		name = "seed"
	}
	value := run.Text(name)
	if spelled := v.Choice(name, value); spelled != value && value != "yes" && value != "no" {
		return spelled
	}
	return v.Or("param."+name, name) + " " + spellValue(v, name, value)
}

// spellValue names a value in a few characters.
func spellValue(v words.Voice, name, value string) string {
	const most = 24
	letters := []rune(v.Choice(name, value))
	switch {
	case len(letters) == 0:
		return v.Say("compare.unset")
	case len(letters) > most && string(letters) == value:
		return string(letters[:most]) + "…"
	}
	return string(letters)
}

// ComparedControl stands in for the control of a parameter while that is compared. It is nil for any other.
func ComparedControl(v words.Voice, values link.Values, param string) *html.Node {
	name, list := values.Compared()
	if name != param {
		return nil
	}
	for i, value := range list {
		list[i] = spellValue(v, name, value)
	}
	return Ending(v, v.Or("param."+name, name), strings.Join(list, " · "), "compare=")
}

// Ending says what is being compared, beside a button whose query ends that.
func Ending(v words.Voice, label, what, query string) *html.Node {
	return Labelled(label, html.El("span", html.Class("compared"), what), html.Button(v.Say("compare.end"), act.Apply{Query: query}))
}
