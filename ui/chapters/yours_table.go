package chapters

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

func yoursDrawFit(c figure.Context) figure.View {
	sheets, fit := c.Table("sheets"), c.Table("fit")
	if c.Done && sheets == nil {
		return figure.View{Sentence: c.Say("none")}
	}
	formula := yoursFormula(c, fit)
	view := figure.View{Above: html.El("div",
		html.If(sheets.Where("example", 1).Len() > 0, html.El("p", html.Class("note"), c.Say("example"))),
		yoursSheets(c, sheets), yoursReading(c), yoursChoices(c, c.Table("columns")), yoursProblems(c), yoursWayOut(c, sheets), formula)}
	if len(c.Problems()) > 0 && fit == nil {
		return view
	}
	view.Charts = figure.Charts(yoursValidation(c))
	if yoursClassifies(c) {
		view.Charts = append(view.Charts, yoursMatrix(c, c.Table("fit_classes"), c.Table("fit_confusion"))...)
	} else {
		view.Charts = append(view.Charts, yoursPredictions(c))
	}
	if fit != nil {
		shape, key := yoursShape(c, fit.Texts("target")[0])
		view.Charts, view.Sheet = append(view.Charts, shape...), chart.Sheet{{yoursText(formula)}}
		view.Below = html.El("div", html.El("div", key, yoursRival(c), yoursNotes(c, fit)), yoursPredict(c), yoursCopy(c))
	}
	if c.Done && fit != nil {
		view.Sentence = yoursBestDegree(c, fit.Texts("target")[0])
	}
	return view
}

func yoursFormula(c figure.Context, fit *table.Table) *html.Node {
	const most = 36
	if fit == nil {
		return html.El("p", html.Class("yours-formula"))
	}
	if yoursClassifies(c) {
		return html.El("p", html.Class("note"), c.Say("per_class", "target", fit.Texts("target")[0]))
	}
	formula := c.Table("formula")
	parts := []any{html.Class("yours-formula"), html.El("span", html.El("b", fit.Texts("target")[0]), " =")}
	for i, term := range formula.Texts("term")[:min(formula.Len(), most)] {
		coefficient := formula.Numbers("coefficient")[i]
		sign := map[bool]string{true: "− ", false: "+ "}[coefficient < 0]
		if i == 0 {
			sign = strings.Trim(sign, "+ ")
		}
		parts = append(parts, " ", html.El("span", sign+yoursDigits(math.Abs(coefficient)), html.If(term != "1", html.El("i", "·"+term))))
	}
	if formula.Len() == 0 {
		parts = append(parts, " 0")
	} else if formula.Len() > most {
		parts = append(parts, " ", html.El("span", c.Say("more_terms", "terms", formula.Len()-most)))
	}
	return html.El("p", parts...)
}

// yoursText returns the text of a node without its markup.
func yoursText(n *html.Node) string {
	text := n.Text
	for _, child := range n.Children {
		text += yoursText(child)
	}
	return text
}

// yoursDigits spells a coefficient to seven digits.
func yoursDigits(x float64) string {
	digits, exponent, scientific := strings.Cut(strconv.FormatFloat(x, 'g', 7, 64), "e")
	if power, _ := strconv.Atoi(exponent); scientific {
		return digits + "×10" + words.Superscript(power)
	}
	return digits
}

// yoursExact is the relative error below which a fit is exact but for rounding.
const yoursExact = 1e-20

func yoursValidation(c figure.Context) chart.Plot {
	t := c.Table("validation")
	validated := chart.Series{Label: c.Say("validated"), Kind: chart.Marked, Style: testStyle, X: t.Numbers("degree"), Y: t.Numbers("validated_error")}
	for i, spread := range t.Numbers("standard_error") {
		validated.Low, validated.High = append(validated.Low, max(validated.Y[i]-spread, validated.Y[i]/3)), append(validated.High, validated.Y[i]+spread)
	}
	// An exact fit to rows that predict nothing would squash the curve that matters.
	fitted := slices.Clone(t.Numbers("train_error"))
	for i := range fitted {
		if fitted[i] <= yoursExact && validated.Y[i] > yoursExact {
			fitted[i] = math.NaN()
		}
	}
	plot := chart.Plot{
		Title: c.Say("errors"), X: chart.Axis{Label: c.Say("degree"), Whole: true}, Y: chart.Axis{Label: c.Say("error"), Log: true},
		Series: []chart.Series{validated, {Label: c.Say("fitted"), Kind: chart.Marked, Style: trainStyle, X: t.Numbers("degree"), Y: fitted}},
		Marks:  []chart.Mark{{At: c.Live.Float("degree"), Label: c.Say("chosen"), Color: chart.Muted}},
	}
	if yoursClassifies(c) {
		plot.Y, plot.Series[1].Y = chart.Axis{Label: c.Say("misclassified")}, t.Numbers("train_error")
	}
	if rival := c.Table("comparison").Numbers("validated_error"); rival != nil && !math.IsNaN(rival[1]) {
		plot.Levels = []chart.Mark{{At: rival[1], Label: c.Say("network"), Color: chart.Muted}}
	}
	return plot
}

func yoursPredictions(c figure.Context) chart.Plot {
	const most = 600
	t := c.Table("predictions")
	plot := chart.Plot{Title: c.Say("against"), X: chart.Axis{Label: c.Say("actual")}, Y: chart.Axis{Label: c.Say("predicted")}}
	var fitted []int
	for i, actual := range t.Numbers("actual") {
		if !math.IsNaN(actual) {
			fitted = append(fitted, i)
		}
	}
	if fitted == nil {
		return plot
	}
	t = t.Pick(fitted)
	rows := make([]int, min(t.Len(), most))
	for i := range rows {
		rows[i] = i * t.Len() / len(rows)
	}
	if len(rows) < t.Len() {
		plot.Title = c.Say("against_some", "shown", len(rows), "rows", t.Len())
	}
	t = t.Pick(rows)
	ends := []float64{slices.Min(t.Numbers("actual")), slices.Max(t.Numbers("actual"))}
	plot.Series = []chart.Series{
		{Style: chart.Style{Color: chart.Muted, Thin: true}, X: ends, Y: ends},
		{Kind: chart.Dots, Style: chart.Nth(0), X: t.Numbers("actual"), Y: t.Numbers("predicted")},
	}
	return plot
}

// yoursBestDegree compares the chosen degree with the lowest whose validated
// error is within a standard error of the least.
func yoursBestDegree(c figure.Context, target string) string {
	t, degree := c.Table("validation"), c.Values.Int("degree")
	errors := t.Numbers("validated_error")
	if len(errors) < degree || math.IsNaN(slices.Min(errors)) || math.IsInf(errors[degree-1], 0) {
		return c.Say("flat", "target", target)
	}
	least := slices.Index(errors, slices.Min(errors))
	enough := 1 + slices.IndexFunc(errors, func(e float64) bool { return e <= max(errors[least]+t.Numbers("standard_error")[least], yoursExact) })
	own := errors[degree-1]
	sentence := c.Say("explains", "degree", degree, "target", target, "share", words.Percent(math.Floor((1-own)*1e4)/1e4, 2))
	if yoursClassifies(c) {
		sentence = c.Say("classifies", "degree", degree, "target", target, "share", words.Percent(1-own, 1))
	} else if own <= yoursExact {
		sentence = c.Say("exact", "degree", degree, "target", target)
	} else if own >= 1 {
		sentence = c.Say("useless", "degree", degree, "target", target)
	}
	switch {
	case errors[least] >= 1 || len(errors) == 1:
		return sentence
	case enough == degree:
		return sentence + " " + c.Say("best")
	case enough < degree:
		return sentence + " " + c.Say("lower", "degree", enough)
	}
	return sentence + " " + c.Say("higher", "degree", enough)
}

// yoursNotes says what was left out, and whether the fit is unique.
func yoursNotes(c figure.Context, fit *table.Table) (notes []*html.Node) {
	count := func(column string) int { return int(fit.Numbers(column)[0]) }
	if count("rank") < count("monomials") {
		notes = append(notes, figure.Warning(c.Say("not_unique", "rank", count("rank"), "terms", count("monomials"))))
	}
	if count("settled") == 0 {
		notes = append(notes, figure.Warning(c.Say("unsettled")))
	}
	lines := []string{c.Say("rows", "rows", count("rows"), "empty", count("left_out"))}
	if count("totals") > 0 {
		lines = append(lines, c.Say("totals", "lines", fit.Texts("total_lines")[0]))
	}
	for i, origin := range c.Table("typed").Texts("origin") {
		if origin != "" {
			lines = append(lines, c.Say("counts_days", "column", c.Table("typed").Texts("column")[i], "date", origin))
		}
	}
	if codes := fit.Texts("codes")[0]; codes != "" {
		lines = append(lines, c.Say("codes", "codes", codes))
	}
	for _, role := range []string{"text", "aside", "empty", "index", "constant"} {
		if names := c.Table("columns").Where("role", role).Texts("column"); names != nil {
			lines = append(lines, c.Say("columns."+role, "names", strings.Join(names, ", ")))
		}
	}
	return append(notes, html.El("p", html.Class("note"), strings.Join(lines, " ")))
}
