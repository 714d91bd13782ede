package network

import (
	"math"
	"slices"
	"strconv"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/twin"
)

// scatteredPoints is the number at which a twin is plotted against a network that has no maps.
const scatteredPoints = 200

// portrait makes the tables from which the visitor's network is drawn, with one of its outputs beside the twin's.
type portrait struct {
	twin.Subject
	fitted *twin.Twin
	output int
}

func (p portrait) tables() table.Result {
	inputs, layers := ownInputsTable.New(), ownLayersTable.New()
	for i, r := range p.Box {
		inputs.Add(p.Inputs[i], r.Low, r.High)
	}
	for _, layer := range p.Layers {
		layers.Add(layer.Out, layer.Sigma.String())
	}
	comparison, level := p.points(), math.NaN()
	if len(p.Box) == 2 {
		comparison, level = p.maps()
	}
	summary := ownSummaryTable.New().Add(len(p.Parameters), p.fitted.Exact, p.fitted.Fragile, p.Softmax, p.output+1, level)
	return table.Of(summary, inputs, layers, p.edges(), comparison)
}

// edges lists those that the diagram shows. A weight from an input counts by that input's range, so that units do not matter.
func (p portrait) edges() *table.Table {
	t := ownEdgesTable.New()
	for k, layer := range p.Layers {
		first, largest := t.Len(), math.SmallestNonzeroFloat64
		for to := range min(layer.Out, sandbox.Drawn) {
			for from := range min(layer.In, sandbox.Drawn) {
				weight := layer.W[to*layer.In+from]
				if k == 0 {
					weight *= p.Box[from].High - p.Box[from].Low
				}
				t.Add(k+1, from+1, to+1, weight)
				largest = max(largest, math.Abs(weight))
			}
		}
		for i := first; i < t.Len(); i++ {
			t.Numbers("strength")[i] /= largest
		}
	}
	return t
}

// values returns the output of the network and of the twin at some points.
func (p portrait) values(x []float64) (network, twin []float64) {
	return column(p.NewPass().Predict(nil, x), p.output, p.Outputs()), column(p.fitted.Predict(x), p.output, p.Outputs())
}

func (p portrait) points() *table.Table {
	t := ownPointsTable.New()
	t.Columns[0].Numbers, t.Columns[1].Numbers = p.values(p.fitted.Probes(scatteredPoints))
	return t
}

// maps draws the two inputs, the neurons, the output and its twin over the box. The last two change colour
// at a level, which is 0 if the output has both signs in earnest, and otherwise the middle of its range.
func (p portrait) maps() (maps *table.Table, level float64) {
	e, maps := newEasel(fineLines, sandbox.Features[:2]), ownMapsTable.New()
	for i := range p.Box {
		e.thumb(maps, "0."+strconv.Itoa(i+1), e.thinned(column(e.x, i, 2)))
	}
	x := widened(e.x)
	for i, u := range x {
		x[i] = p.Box[i%2].At(u)
		e.x[i] = float32(x[i])
	}
	single := network.Convert[float32](p.Dense)
	e.sweep(maps, single, single.NewPass())

	outputs, twins := p.values(x)
	low, high := slices.Min(outputs), slices.Max(outputs)
	if min(-low, high) < 0.1*(high-low) {
		level = (low + high) / 2
	}
	unit := max(high-level, level-low, math.SmallestNonzeroFloat64)
	shade := func(name string, values []float64) {
		scaled := make([]float32, len(values))
		for i, y := range values {
			scaled[i] = float32(min(max((y-level)/unit, -2), 2))
		}
		e.classes(maps, name, scaled, 1, 1)
	}
	shade("network", outputs)
	shade("twin", twins)
	return maps, level
}
