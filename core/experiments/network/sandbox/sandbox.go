// Package sandbox is what the chapter network's page and its experiment both
// know: the data, the inputs, and how a link spells a run. It trains nothing,
// so the page can link it.
package sandbox

import "math"

// Limits on a run.
const (
	MostSteps  = 100_000
	MostLayers = 6
	MostWidth  = 1024
	MostDegree = 30
	// MostWeight is the largest size that a weight can be set to.
	MostWeight = 100
	// LeadingTerms is the number of each twin's terms that a frame gives.
	LeadingTerms = 15
	// Drawn is the number of a layer's neurons that the diagram shows. Their first weights were random, so they are a fair sample.
	Drawn = 8
)

// The parameters of a run, by what a change to one does.
var (
	// Founding are those of the data and the first weights, after which training starts afresh.
	Founding = []string{"data", "points", "columns", "target", "noise", "samples", "features", "layers", "activation", "loss", "optimizer", "seed"}
	// Tunable are those that may change on the way.
	Tunable = []string{"rate", "batch", "penalty", "strength"}
)

// Request is the page's own part of a question.
type Request struct {
	// Frame asks for the next frame of an animation, and not for the link's last step at once.
	Frame bool
	// Playing says that training goes on past that step.
	Playing bool
	// Hurry asks for few frames, far apart.
	Hurry bool
}

// Feature is a function of the point (x₁, x₂) that the network can be given as an input.
type Feature struct {
	Name, Label string
	// Degree is its degree as a polynomial, or +Inf if it is none.
	Degree float64
	At     func(x1, x2 float64) float64
}

// Features lists the inputs.
var Features = []Feature{
	{"x1", "x₁", 1, func(x1, _ float64) float64 { return x1 }},
	{"x2", "x₂", 1, func(_, x2 float64) float64 { return x2 }},
	{"x1x1", "x₁²", 2, func(x1, _ float64) float64 { return x1 * x1 }},
	{"x2x2", "x₂²", 2, func(_, x2 float64) float64 { return x2 * x2 }},
	{"x1x2", "x₁x₂", 2, func(x1, x2 float64) float64 { return x1 * x2 }},
	{"sin1", "sin 6x₁", math.Inf(1), func(x1, _ float64) float64 { return math.Sin(6 * x1) }},
	{"sin2", "sin 6x₂", math.Inf(1), func(_, x2 float64) float64 { return math.Sin(6 * x2) }},
}
