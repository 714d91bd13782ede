package draw

import (
	"math"
	"sync"

	"example.com/polylab/core/cnn"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/seeded"
	"example.com/polylab/core/zoo"
)

// puzzlePoints are the samples, as x and y. Near Chebyshev's nodes, they leave each gap about as much room.
var puzzlePoints = [...][2]float64{{-0.93, -0.5}, {-0.68, 0.2}, {-0.25, 0.5}, {0.25, -0.1}, {0.68, -0.2}, {0.93, 0.5}}

const puzzleCurves, puzzleSteps = 6, 150

var cnnWeights = sync.OnceValue(func() int { return cnn.Weights(len(zoo.Reader.Source().Classes)) })

// Puzzle draws some of the polynomials with a link's number of unknowns that pass through all of the
// points, and counts the CNN's weights and MNIST's images, which are out of proportion in the same way.
//
// Each is L(x) + N(x)·r(x), where L is Lagrange's polynomial, N is 0 at every point, and r has the spare unknowns.
func Puzzle(v link.Values) table.Result {
	points, fits := pointsTable.New(), fitsTable.New()
	for _, p := range puzzlePoints {
		points.Add(p[0], p[1])
	}
	spare := v.Int("unknowns") - len(puzzlePoints)
	for curve := range min(1+spare*puzzleCurves, puzzleCurves) {
		// A further unknown adds a term, and leaves the earlier ones as they are.
		rng, r := seeded.New(1, curve), make([]float64, spare)
		for k := range r {
			r[k] = seeded.Between(-16, 16, rng)
		}
		for step := range puzzleSteps + 1 {
			x := 0.93 * (2*float64(step)/puzzleSteps - 1)
			y, vanishing := throughThePoints(x)
			for k, c := range r {
				y += vanishing * c * math.Cos(float64(k)*math.Acos(x)) // Chebyshev's polynomial of degree k
			}
			fits.Add(curve+1, x, y)
		}
	}
	return table.Of(fits, points, countsTable.New().Add(cnnWeights(), zoo.Reader.Source().Train().Len()))
}

// throughThePoints returns L(x) and N(x).
func throughThePoints(x float64) (lagrange, vanishing float64) {
	vanishing = 1
	for i, p := range puzzlePoints {
		term := p[1]
		for j, q := range puzzlePoints {
			if j != i {
				term *= (x - q[0]) / (p[0] - q[0])
			}
		}
		lagrange, vanishing = lagrange+term, vanishing*(x-p[0])
	}
	return lagrange, vanishing
}

func planPuzzle(v link.Values) (lab.Plan, error) {
	return lab.Plan{Tasks: 1, Run: func(*lab.Task) (table.Result, error) { return Puzzle(v), nil }}, nil
}
