package chapters

import (
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/player"
	"example.com/polylab/ui/words"
)

// networkAgreed is the agreement at which a twin is said to stand for its network, and networkClose the error.
const (
	networkAgreed = 0.97
	networkClose  = 0.01
)

func networkChapter() figure.Chapter {
	return figure.Chapter{Name: "network", Figures: []figure.Figure{
		{Name: "expansion", Studies: []string{"expansion"}, Tables: []string{"expansion"}, Draw: networkDrawExpansion},
		{
			Name: "sandbox", Studies: []string{"training"}, Tables: []string{"curves", "summary", "weights"}, Live: player.Live, Opens: "data=table", Draw: networkDrawSandbox,
			Extras:   figure.Kept | figure.Models,
			Controls: []string{"activation", "rate", "noise", "samples"},
			More:     []string{"batch", "optimizer", "loss", "penalty", "strength", "layers", "steps", "show", "seed"},
			Idle:     networkIdle,
			Presets: []figure.Preset{
				{Name: "spiral", Query: "steps=2000"},
				{Name: "wide", Query: "layers=1024&activation=relu&rate=0.1&degree=24"},
				{Name: "exact", Query: "data=circle&layers=3&activation=poly:0,0,1"},
				{Name: "linear", Query: "data=xor&layers=0&features=x1,x2,x1x2&degree=2&steps=300"},
				{Name: "overfit", Query: "data=moons&samples=50&noise=0.2&layers=64,64&activation=relu&degree=20"},
				{Name: "surface", Query: "data=hills&degree=8"},
			},
		},
		{Name: "twin", Folded: true, Studies: []string{"twin"}, Tables: []string{"twin", "formula"}, Live: player.Live, Controls: []string{"degree"}, Draw: networkDrawTwin},
		{Name: "widths", Folded: true, Studies: []string{"widths"}, Tables: []string{"widths"}, Controls: []string{"data"}, More: []string{"noise", "samples", "seed"}, Idle: networkIdle, Draw: networkDrawWidths},
		{Name: "own", Folded: true, Studies: []string{"own"}, Tables: []string{"own", "own_formula"}, Controls: []string{"own_degree"}, Draw: networkDrawOwn},
	}}
}

// networkIdle names the settings of a pattern, if the data is none.
func networkIdle(v link.Values) []string {
	if data := v.Text("data"); data == sandbox.Painted || data == sandbox.Table {
		return []string{"noise", "samples"}
	}
	return nil
}

// networkRegresses reports whether a table of twins is about a surface, where there are no classes to agree on.
func networkRegresses(twins *table.Table) bool {
	return slices.ContainsFunc(twins.Numbers("agreement"), func(x float64) bool { return x != x })
}

// networkVerdicts returns a plot of how near twins come by degree, with no series yet, and the column to draw on it.
func networkVerdicts(c figure.Context, twins *table.Table) (chart.Plot, string) {
	plot := chart.Plot{X: chart.Axis{Label: c.Say("degree"), Min: 0, Max: sandbox.MostDegree, Whole: true}}
	if networkRegresses(twins) {
		plot.Y, plot.Levels = chart.Axis{Label: c.Say("error"), Log: true}, []chart.Mark{{At: networkClose, Color: chart.Muted}}
		return plot, "error"
	}
	plot.Y = chart.Axis{Label: c.Say("agreement"), Min: 0.4, Max: 1, Percent: true}
	plot.Levels = []chart.Mark{{At: networkAgreed, Label: words.Percent(networkAgreed, 0), Color: chart.Muted}}
	return plot, "agreement"
}

// networkEnough returns the first row of some twins that stands for the network, or -1.
func networkEnough(twins *table.Table) int {
	if networkRegresses(twins) {
		return slices.IndexFunc(twins.Numbers("error"), func(e float64) bool { return e <= networkClose })
	}
	return slices.IndexFunc(twins.Numbers("agreement"), func(a float64) bool { return a >= networkAgreed })
}

func networkDrawTwin(c figure.Context) figure.View {
	twins := c.Table("twin")
	plot, column := networkVerdicts(c, twins)
	plot.Series = []chart.Series{{Kind: chart.Marked, Style: chart.Style{Color: chart.Purple}, X: twins.Numbers("degree"), Y: twins.Numbers(column)}}
	view := figure.View{Charts: figure.Charts(plot)}
	if enough := networkEnough(twins); enough >= 0 {
		view.Sentence = c.Say("enough", "degree", int(twins.Numbers("degree")[enough]), "monomials", int(twins.Numbers("monomials")[enough]))
	} else if twins.Len() > 0 {
		view.Sentence = c.Say("not_enough", "degree", twins.Len())
	}
	return view
}

func networkDrawWidths(c figure.Context) figure.View {
	all := c.Table("widths")
	plot, column := networkVerdicts(c, all)
	var weights []int
	var degrees []string
	var needed []float64
	for i, twins := range all.Groups("width") {
		label := c.Say("width", "width", int(twins.Numbers("width")[0]))
		plot.Series = append(plot.Series, chart.Series{Label: label, Kind: chart.Marked, Style: chart.Nth(i), X: twins.Numbers("degree"), Y: twins.Numbers(column)})
		weights = append(weights, int(twins.Numbers("weights")[0]))
		if enough := networkEnough(twins); enough >= 0 {
			needed, degrees = append(needed, float64(enough+1)), append(degrees, strconv.Itoa(enough+1))
		}
	}
	view := figure.View{Charts: figure.Charts(plot)}
	if !c.Done || weights == nil {
		return view
	}
	places := []any{"least", weights[0], "most", weights[len(weights)-1], "degrees", strings.Join(degrees, ", ")}
	switch {
	case len(needed) < len(weights):
		view.Sentence = c.Say("unreached", "degree", sandbox.MostDegree)
	case needed[len(needed)-1] <= 1.25*needed[0]+1:
		view.Sentence = c.Say("flat", places...)
	default:
		view.Sentence = c.Say("rising", places...)
	}
	return view
}
