package chapters

import (
	"math"
	"strconv"
	"strings"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/internal/contour"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// A neuron's four edges, from x₁, x₂ and 1 and to the output, have these colours, and so have their numbers in the algebra.
var (
	networkEdgeColors = [4]chart.Color{chart.Green, chart.Gold, chart.Indigo, chart.Purple}
	networkSources    = [3]string{"x₁", "x₂", "1"}
)

// networkDrawExpansion works from the link itself, since a dozen products need no worker and must follow a finger.
func networkDrawExpansion(c figure.Context) figure.View {
	var pair sandbox.Pair
	copy(pair[:], c.Live.Floats("weights"))
	bars := chart.Bars{Title: c.Say("coefficients"), Color: chart.Ink, Axis: chart.Axis{Min: -3, Max: 3}}
	var names []string
	for _, term := range sandbox.Terms {
		bars.Names, bars.Values = append(bars.Names, term.Name), append(bars.Values, math.Round(1000*pair.Coefficient(term))/1000)
		names = append(names, strings.TrimPrefix(term.Name, "1"))
	}
	return figure.View{
		Charts:   figure.Charts(networkPairDiagram(c, pair), chart.Field{Title: c.Say("map"), Size: 250, Shades: networkPairShades(pair)}, bars),
		Below:    networkAlgebra(c, pair),
		Sentence: c.Say("sentence", "polynomial", words.Polynomial(bars.Values, names), "weights", len(pair), "monomials", len(names)),
	}
}

func networkPairDiagram(c figure.Context, pair sandbox.Pair) chart.Diagram {
	d := chart.Diagram{Title: c.Say("diagram"), Columns: []chart.Column{
		{Neurons: []chart.Neuron{{Label: networkSources[0]}, {Label: networkSources[1]}, {Label: networkSources[2]}}},
		{Neurons: []chart.Neuron{{Label: "z₁²"}, {Label: "z₂²"}}},
		{Neurons: []chart.Neuron{{Label: "y"}}},
	}}
	for i, weight := range pair {
		neuron, k := i/4, i%4
		e := chart.Edge{Column: 1, From: neuron, Index: i, Weight: weight, Color: networkEdgeColors[k], Label: words.Fixed(weight, 1)}
		e.Name = c.Say("outer", "neuron", neuron+1)
		if k < len(networkSources) {
			e.Column, e.From, e.To, e.Name = 0, k, neuron, c.Say("inner", "source", networkSources[k], "neuron", neuron+1)
		}
		d.Edges = append(d.Edges, e)
	}
	if c.Live.Hides("weights") {
		return d
	}
	d.Pull = func(e chart.Edge, weight float64, held bool) any {
		next := pair
		next[e.Index] = min(max(math.Round(10*weight)/10, -3), 3)
		var texts []string
		for _, w := range next {
			texts = append(texts, link.Number(w))
		}
		return act.Apply{Query: "weights=" + strings.Join(texts, ","), Held: held}
	}
	return d
}

func networkPairShades(pair sandbox.Pair) (shades []chart.Shade) {
	var lines []float64
	for i := -15.0; i <= 15; i++ {
		lines = append(lines, i/15)
	}
	tracer := contour.New(lines)
	for class, sign := range []float64{1, -1} {
		var values []float32
		for _, x2 := range lines {
			for _, x1 := range lines {
				values = append(values, float32(sign*pair.Polynomial(x1, x2)))
			}
		}
		for _, level := range []float32{0, 0.2, 0.6, 1.2, 2, 3} {
			shades = append(shades, chart.Shade{Path: tracer.Above(values, level), Color: chart.Nth(class).Color})
		}
	}
	return shades
}

// networkAlgebra multiplies the network out, as far as the link's stage.
func networkAlgebra(c figure.Context, pair sandbox.Pair) *html.Node {
	stage := c.Live.Int("stage")
	factor := func(neuron, k int) *html.Node {
		return html.El("b", html.Class(string(networkEdgeColors[k])), html.A("data-factor", 4*neuron+k), words.Fixed(pair[4*neuron+k], 1))
	}
	var steps, rows []*html.Node
	for n := 1; n <= 4; n++ {
		steps = append(steps, figure.Button(c.Say("stage."+strconv.Itoa(n)), "stage="+strconv.Itoa(n), n == stage))
	}
	sum := func(neuron int) *html.Node {
		return html.El("p", []string{"z₁ = ", "z₂ = "}[neuron], factor(neuron, 0), " x₁ + ", factor(neuron, 1), " x₂ + ", factor(neuron, 2))
	}
	cell := func(neuron int, t sandbox.Term) *html.Node {
		if stage < 2 {
			return html.El("td", html.Class("unknown"), "?")
		}
		parts, value := []any{factor(neuron, t.First), "·", factor(neuron, t.Second)}, pair.Square(neuron, t)
		if t.Times != 1 {
			parts = append([]any{link.Number(t.Times) + "·"}, parts...)
		}
		if stage > 2 {
			parts, value = append([]any{factor(neuron, 3), "·"}, parts...), pair.Share(neuron, t)
		}
		return html.El("td", html.El("span", parts...), html.El("span", " = "+networkThousandths(value)))
	}
	for _, t := range sandbox.Terms {
		total := html.El("td", html.Class("unknown"), "?")
		if stage == 4 {
			total = html.El("td", html.El("strong", networkThousandths(pair.Coefficient(t))))
		}
		rows = append(rows, html.El("tr", html.El("th", html.A("scope", "row"), t.Name), cell(0, t), cell(1, t), total))
	}
	head := func(neuron int) *html.Node {
		return html.El("th", html.If(stage > 2, factor(neuron, 3)), []string{" z₁²", " z₂²"}[neuron])
	}
	return html.El("div", html.Class("algebra"), html.El("div", html.Class("segments"), steps),
		html.El("div", html.El("div", html.Class("sums"), html.El("p", html.Class("note"), c.Say("told."+strconv.Itoa(stage))), sum(0), sum(1),
			html.El("p", "y = ", factor(0, 3), " z₁² + ", factor(1, 3), " z₂²")),
			html.El("table", html.El("thead", html.El("tr", html.El("th", c.Say("term")), head(0), head(1), html.El("th", "y"))), html.El("tbody", rows))))
}

func networkThousandths(x float64) string {
	return strings.Replace(words.Precise(math.Round(1000*x)/1000), "-", "−", 1)
}
