// Package approx replaces a network's activation by a polynomial, and measures the gap.
package approx

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/experiments/params"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/seeded"
)

const (
	twinMaxDepth = 6
	twinMaxWidth = 256
)

// Experiment returns the chapter's computation.
func Experiment() lab.Experiment {
	twinUses := []string{"activation", "degree", "depth", "width", "dim", "twin", "seed"}
	return lab.Experiment{
		Name:    "approx",
		Summary: "How close is a network to a polynomial?",
		Params: []link.Param{
			params.Activation("relu", "poly:0,0,0,0,0.25"),
			link.Int("degree", "degree of the polynomial that stands in for the activation", 12, 1, 30),
			link.Int("depth", "hidden layers of the network", 2, 1, twinMaxDepth),
			link.Int("width", "neurons in each layer", 8, 1, twinMaxWidth).At(1, 2, 4, 8, 16, 32, 64, 128, 256),
			link.Int("dim", "inputs of the network", 2, 1, 50),
			link.Choice("vary", "what changes along the axis of the twin's error", "degree", "depth", "width"),
			link.Choice("twin", "the twin's polynomial: kept within [0, 1] if the activation is, as Theorem 6.6 needs, or the plain minimax one", "bounded", "minimax"),
			link.Seed(),
		},
		Studies: []lab.Study{
			{Name: "minimax", Uses: []string{"activation", "degree"}, Tables: []table.Shape{minimaxTable, approximationsTable}, Plan: planMinimax},
			{Name: "curve", Uses: []string{"activation", "degree"}, Tables: []table.Shape{curveTable, extremesTable}, Plan: planBestCurve},
			{Name: "diagonal", Uses: twinUses, Tables: []table.Shape{diagonalTable}, Plan: planDiagonal},
			{Name: "twin", Uses: append([]string{"vary"}, twinUses...), Tables: []table.Shape{twinTable}, Plan: planTwin},
		},
	}
}

// planMinimax finds the least error at each degree, how often it is reached,
// and, for an admissible activation, the error of staying within [0, 1].
func planMinimax(v link.Values) (lab.Plan, error) {
	sigma, err := network.ParseActivation(v.Text("activation"))
	return lab.Plan{Tasks: v.Int("degree"), Run: func(t *lab.Task) (table.Result, error) {
		degree, bounded := t.Index+1, math.NaN()
		if admissible(sigma) {
			bounded = boundedStandIn(sigma, degree).Error
		}
		best := bestStandIn(sigma, degree)
		return table.Of(minimaxTable.New().Add(degree, best.Error),
			approximationsTable.New().Add(degree, len(best.Extremes), bounded)), nil
	}}, err
}

// planBestCurve traces the activation, its best polynomial and their difference.
func planBestCurve(v link.Values) (lab.Plan, error) {
	sigma, err := network.ParseActivation(v.Text("activation"))
	return lab.Plan{Tasks: 1, Run: func(*lab.Task) (table.Result, error) {
		best := bestStandIn(sigma, v.Int("degree"))
		curve, extremes := curveTable.New(), extremesTable.New()
		for _, angle := range floats.Span(make([]float64, 401), -math.Pi/2, math.Pi/2) {
			x := math.Sin(angle) // the error swings fastest near ±1
			curve.Add(x, sigma.At(x), sigma.At(x)+best.miss(x), best.miss(x))
		}
		for _, x := range best.Extremes {
			extremes.Add(x, best.miss(x))
		}
		return table.Of(curve, extremes), nil
	}}, err
}

// twinSetting is a network's shape and the polynomial that replaces its activation.
type twinSetting struct {
	sigma                           network.Activation
	degree, depth, width, dim, seed int
	bounded                         bool
}

func readTwin(v link.Values) (twinSetting, error) {
	sigma, err := network.ParseActivation(v.Text("activation"))
	return twinSetting{sigma, v.Int("degree"), v.Int("depth"), v.Int("width"), v.Int("dim"), v.Int("seed"), v.Text("twin") == "bounded"}, err
}

// polynomial returns the twin's activation and the bound of Theorem 6.6, which
// is the depth times its error. The bound is NaN, an empty cell, for an
// activation that its proof does not cover.
func (s twinSetting) polynomial() (p network.Polynomial, bound float64) {
	approximate, depth := bestStandIn, float64(s.depth)
	inRange := admissible(s.sigma)
	if inRange && s.bounded {
		approximate = boundedStandIn
	}
	if !inRange && !hasRoom(s.sigma) {
		depth = math.NaN()
	}
	a := approximate(s.sigma, s.degree)
	return a.activation(), depth * a.Error
}

// network draws weights at the theorem's norm limits. If they are all
// positive, the neurons' errors add up rather than cancel.
func (s twinSetting) network(positive bool) network.Network {
	net := network.Teacher(network.Rectangle(s.dim, s.width, s.depth, s.sigma), seeded.New(s.seed, 0))
	if positive {
		abs := func(_, _ int, w float64) float64 { return math.Abs(w) }
		for _, layer := range net.Layers {
			layer.W.Apply(abs, layer.W)
		}
		outer := mat.NewDense(1, len(net.A), net.A)
		outer.Apply(abs, outer)
	}
	return net
}

// diagonal returns points from one corner of the cube, through 0, to the opposite one.
func (s twinSetting) diagonal() *mat.Dense {
	steps := floats.Span(make([]float64, 201), -1, 1)
	x := mat.NewDense(len(steps), s.dim, nil)
	for j := range s.dim {
		x.SetCol(j, steps)
	}
	return x
}

// planDiagonal traces a network and its twin along the cube's diagonal.
func planDiagonal(v link.Values) (lab.Plan, error) {
	s, err := readTwin(v)
	return lab.Plan{Tasks: 1, Run: func(*lab.Task) (table.Result, error) {
		p, _ := s.polynomial()
		net, x := s.network(false), s.diagonal()
		twin, trace := net.With(p).Predict(x), diagonalTable.New()
		for i, y := range net.Predict(x) {
			trace.Add(x.At(i, 0), y, twin[i])
		}
		return table.Of(trace), nil
	}}, err
}

// planTwin measures the largest gap between network and twin as one setting varies.
func planTwin(v link.Values) (lab.Plan, error) {
	s, err := readTwin(v)
	var settings []twinSetting
	switch v.Text("vary") {
	case "degree":
		for s.degree = 1; s.degree <= v.Int("degree"); s.degree++ {
			settings = append(settings, s)
		}
	case "depth":
		for s.depth = 1; s.depth <= twinMaxDepth; s.depth++ {
			settings = append(settings, s)
		}
	case "width":
		for s.width = 1; s.width <= twinMaxWidth; s.width *= 2 {
			settings = append(settings, s)
		}
	}
	return lab.Plan{Tasks: len(settings), Run: func(t *lab.Task) (table.Result, error) {
		s := settings[t.Index]
		p, bound := s.polynomial()
		random, positive := s.gap(s.network(false), p), s.gap(s.network(true), p)
		within := max(random, positive) <= bound*(1+1e-5)+1e-14 // a tie, to rounding error, is within
		return table.Of(twinTable.New().
			Add(s.degree, s.depth, s.width, random, positive, bound, within)), nil
	}}, err
}

// gap returns the largest |f − f̂| on the diagonal, at random corners and at
// random points of the cube, or +Inf if either network overflows.
func (s twinSetting) gap(net network.Network, p network.Polynomial) (largest float64) {
	rng := seeded.New(s.seed, 1)
	for _, x := range []*mat.Dense{s.diagonal(), ortho.Sample(ortho.Rademacher(), rng, 50, s.dim), ortho.Sample(ortho.Uniform(), rng, 750, s.dim)} {
		twin := net.With(p).Predict(x)
		for i, y := range net.Predict(x) {
			largest = max(largest, math.Abs(y-twin[i]))
		}
	}
	if math.IsNaN(largest) {
		return math.Inf(1)
	}
	return largest
}
