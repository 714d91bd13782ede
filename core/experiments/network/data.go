package network

import (
	"math"
	"slices"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
)

const (
	mostPoints = 2000
	testPoints = 1000
)

// The random streams under a link's seed.
const (
	trainStream = iota
	testStream
	weightStream
	batchStream
)

// data is the points of a run.
type data struct {
	train, test []sandbox.Point
	// classes is 0 for regression. Names has one for each, if they come from a table.
	classes int
	names   []string
	// columns lists a table's columns, with the part that each plays.
	columns *table.Table
}

func needs(v link.Values) []string {
	if v.Text("data") == sandbox.Table {
		return []string{link.LocalFiles}
	}
	return nil
}

// loadData returns a link's points. With an error, it may still list a table's columns.
func loadData(v link.Values, lib *lab.Library) (data, error) {
	switch v.Text("data") {
	case sandbox.Table:
		return tableData(v, lib)
	case sandbox.Painted:
		points, err := sandbox.ParsePoints(v.Text("points"))
		d := data{train: points, classes: 2}
		for _, p := range points {
			d.classes = max(d.classes, int(p.Label)+1)
		}
		if err == nil && points == nil {
			err = sandbox.ErrNoPoints
		}
		return d, err
	}
	pattern := sandbox.Patterns[slices.IndexFunc(sandbox.Patterns, func(p sandbox.Pattern) bool { return p.Name == v.Text("data") })]
	draw := func(n, stream int) []sandbox.Point {
		return pattern.Draw(n, v.Float("noise"), seeded.New(v.Int("seed"), stream))
	}
	return data{train: draw(v.Int("samples"), trainStream), test: draw(testPoints, testStream), classes: pattern.Classes}, nil
}

// outputs returns the number of the network's. Two classes need only one, whose sign tells them apart.
func (d data) outputs() int {
	if d.classes > 2 {
		return d.classes
	}
	return 1
}

// probes returns the points on which a twin is judged: the test points or, with none, some from all over the square.
func (d data) probes() []sandbox.Point {
	if d.test != nil {
		return d.test
	}
	points, rng := make([]sandbox.Point, testPoints), seeded.New(0, testStream)
	for i := range points {
		points[i] = sandbox.Point{X1: 2*rng.Float64() - 1, X2: 2*rng.Float64() - 1}
	}
	return points
}

// targets returns what the outputs should be at some points: 1 for the point's class, and otherwise off.
func (d data) targets(points []sandbox.Point, off float32) (y []float32) {
	for _, p := range points {
		for k := range d.outputs() {
			switch {
			case d.classes == 0:
				y = append(y, float32(p.Label))
			case int(p.Label) == k:
				y = append(y, 1)
			default:
				y = append(y, off)
			}
		}
	}
	return y
}

// classOf returns the class that a point's outputs give.
func classOf[T float32 | float64](outputs []T) int {
	if len(outputs) == 1 && outputs[0] <= 0 {
		return 1
	}
	return model.Best(outputs)
}

// accuracy returns the share of some points whose outputs give their class. It is NaN if there are no points, or no classes.
func accuracy[T float32 | float64](d data, points []sandbox.Point, outputs []T) float64 {
	if d.classes == 0 {
		return math.NaN()
	}
	right, width := 0, d.outputs()
	for i, p := range points {
		if classOf(outputs[i*width:(i+1)*width]) == int(p.Label) {
			right++
		}
	}
	return float64(right) / float64(len(points))
}

// unit returns what errors are divided by: in regression that of guessing the training points' mean, and otherwise 1.
func (d data) unit() float64 {
	if d.classes > 0 {
		return 1
	}
	mean, baseline, judged := 0.0, 0.0, d.test
	if judged == nil {
		judged = d.train
	}
	for _, p := range d.train {
		mean += p.Label / float64(len(d.train))
	}
	for _, p := range judged {
		baseline += (p.Label - mean) * (p.Label - mean) / float64(len(judged))
	}
	if baseline > 1e-20 {
		return baseline
	}
	return 1
}

// inputs returns the features of some points.
func inputs[T float32 | float64](features []sandbox.Feature, points []sandbox.Point) []T {
	x := make([]T, 0, len(points)*len(features))
	for _, p := range points {
		for _, f := range features {
			x = append(x, T(f.At(p.X1, p.X2)))
		}
	}
	return x
}
