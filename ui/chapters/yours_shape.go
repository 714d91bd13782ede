package chapters

import (
	"math"
	"slices"

	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

func yoursClassifies(c figure.Context) bool { return c.Table("fit_classes").Len() > 0 }

// yoursShape draws a model of one or two inputs over its rows, and returns the key to a surface's colours.
func yoursShape(c figure.Context, target string) (charts []chart.Chart, key *html.Node) {
	axes := c.Table("axes")
	if axes == nil {
		return nil, nil
	}
	if curve := c.Table("curve"); curve != nil {
		plot := chart.Plot{Title: c.Say("shape"), X: chart.Axis{Label: axes.Texts("column")[0]}, Y: chart.Axis{Label: target}}
		if origin := axes.Texts("origin")[0]; origin != "" {
			plot.X.Label = c.Say("days", "date", origin)
		}
		if yoursClassifies(c) {
			plot.Y.Label = c.Say("score")
		}
		for k, series := range curve.Groups("series") {
			line, dots := series.Where("dots", 0), series.Where("dots", 1)
			plot.Series = append(plot.Series,
				chart.Series{Kind: chart.Dots, Style: chart.Nth(k), X: dots.Numbers("x"), Y: dots.Numbers("y")},
				chart.Series{Label: line.Texts("name")[0], Style: chart.Nth(k), X: line.Numbers("x"), Y: line.Numbers("y")})
		}
		return figure.Charts(plot), nil
	}
	field := chart.Field{Title: c.Say("shape"), Least: 280, Size: 340}
	parts := []any{html.Class("note yours-key")}
	for i, way := range []string{"across", "up"} {
		parts = append(parts, c.Say(way, "column", axes.Texts("column")[i], "low", axes.Texts("low")[i], "high", axes.Texts("high")[i]), " ")
	}
	parts = append(parts, target+":")
	for k, series := range c.Table("surface").Groups("series") {
		style := chart.Nth(k)
		for _, path := range series.Where("dots", 0).Texts("path") {
			field.Shades = append(field.Shades, chart.Shade{Path: path, Color: style.Color})
		}
		field.Spots = append(field.Spots, chart.Spots{Path: series.Where("dots", 1).Texts("path")[0], Style: style})
		swatch := html.El("svg", html.A("viewBox", "-1 -1 2 2"), html.A("aria-hidden", true),
			html.El("circle", html.A("r", 1), html.A("fill", "var(--"+string(style.Color)+")")))
		parts = append(parts, " ", html.El("span", swatch, series.Texts("name")[0]))
	}
	return figure.Charts(field), html.El("p", parts...)
}

// yoursRival says how the network did. One model is better only by more than the standard error of the difference.
func yoursRival(c figure.Context) *html.Node {
	t := c.Table("comparison")
	errors, spreads := t.Numbers("validated_error"), t.Numbers("standard_error")
	if t == nil || math.IsNaN(errors[0]+errors[1]) {
		return nil
	}
	spell := func(e float64) any {
		if yoursClassifies(c) {
			return words.Percent(e, 1)
		}
		return e
	}
	verdict := "rival.level"
	if math.Abs(errors[0]-errors[1]) > math.Hypot(spreads[0], spreads[1]) {
		verdict = "rival." + t.Texts("model")[slices.Index(errors, slices.Min(errors))]
	}
	return html.El("p", html.Class("yours-rival"), c.Say("rival.errors", "polynomial", spell(errors[0]), "network", spell(errors[1]),
		"terms", int(t.Numbers("parameters")[0]), "weights", int(t.Numbers("parameters")[1])), " ", c.Say(verdict))
}
