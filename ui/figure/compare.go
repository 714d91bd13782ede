package figure

import (
	"cmp"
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
	runs, seeds := values.Runs(), values.Seeds()
	var views []View
	for _, run := range runs {
		views = append(views, f.drawRun(c, run, name))
	}
	view, plotted := together(c, name, runs, views, seeds)
	if name == "" && !plotted {
		// Pictures have no median, so where only the seed varies each has its own.
		view, _ = together(c, "seed", runs, views, 1)
	}
	return view
}

// together joins the views of runs, of which each value of a parameter has a number of seeds, and says if any has a plot.
func together(c Context, name string, runs []link.Values, views []View, seeds int) (view View, plotted bool) {
	var groups []chart.Group
	var above, below []*html.Node
	for i := 0; i < len(runs); i += seeds {
		group, first := chart.Group{Label: valueLabel(c.Voice, runs[i], name)}, views[i]
		for _, v := range views[i : i+seeds] {
			group.Seeds = append(group.Seeds, v.Charts)
		}
		groups, above, below = append(groups, group), append(above, first.Above), append(below, first.Below)
		if first.Sentence != "" {
			view.Findings = append(view.Findings, Finding{group.Label, first.Sentence})
		}
	}
	plots, others := chart.Compare(groups)
	for _, p := range plots {
		view.Charts = append(view.Charts, p)
	}
	view.Charts = append(view.Charts, others...)
	view.Above, view.Below = beside(groups, above), beside(groups, below)
	if seeds > 1 && plots != nil {
		view.Note = c.Say("compare.medians", "count", seeds) + " "
	}
	if seeds > 1 {
		view.Note += c.Say("compare.first_seed", "seed", runs[0].Text("seed"))
	}
	// A figure's own sentences say most, but none is of a median, and many are too long to read.
	if c.Done && (seeds > 1 || len(groups) > mostSentences) {
		view.Sentence = courses(c.Voice, plots, seeds > 1)
	}
	if c.Done && view.Sentence == "" {
		for _, finding := range view.Findings {
			view.Sentence += "(" + finding.Label + ") " + finding.Sentence + " "
		}
		view.Sentence, view.Findings = strings.TrimSpace(view.Sentence), nil
	}
	return view, plots != nil
}

const mostSentences = 3

// courses says how each value's lines run, in the first plot that has some. A still one is a picture, and measures nothing.
func courses(v words.Voice, plots []chart.Plot, spread bool) string {
	var sentences []string
	var told []int
	for _, p := range plots {
		var lines []string
		earlier := told
		for _, c := range p.Courses(spread) {
			if !p.Still && !slices.Contains(earlier, c.Value) {
				lines, told = append(lines, course(v, c)), append(told, c.Value)
			}
		}
		if lines != nil {
			subject := cmp.Or(strings.Trim(p.Title+": "+p.Y.Label, ": "), v.Say("compare.untitled"))
			sentences = append(sentences, v.Say("compare.courses", "subject", subject, "lines", strings.Join(lines, "; ")))
		}
	}
	return strings.Join(sentences, " ")
}

func course(v words.Voice, c chart.Course) string {
	if c.Start == c.End && c.Peak.Y == "" && c.Low.Y == "" {
		return v.Say("compare.level", "line", c.Line, "end", c.End)
	}
	text := v.Say("compare.course", "line", c.Line, "start", c.Start, "end", c.End)
	if c.Peak.Y != "" {
		text += ", " + v.Say("compare.peak", "y", c.Peak.Y, "x", c.Peak.X)
	}
	if c.Low.Y != "" {
		text += ", " + v.Say("compare.low", "y", c.Low.Y, "x", c.Low.X)
	}
	return text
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
