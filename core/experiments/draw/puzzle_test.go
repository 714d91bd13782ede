package draw

import (
	"math"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/lab/link"
)

// Least squares on the monomials, by gonum, finds each curve to be a polynomial of that size through every point.
func TestThePuzzlesCurvesAreExactFits(t *testing.T) {
	for unknowns, want := range map[int]int{6: 1, 7: puzzleCurves, 12: puzzleCurves} {
		monomials := func(xs ...float64) *mat.Dense {
			m := mat.NewDense(len(xs), unknowns, nil)
			m.Apply(func(i, k int, _ float64) float64 { return math.Pow(xs[i], float64(k)) }, m)
			return m
		}
		curves := Puzzle(link.Values{"unknowns": strconv.Itoa(unknowns)}).Table("fits").Groups("curve")
		if len(curves) != want {
			t.Errorf("%d unknowns give %d curves", unknowns, len(curves))
		}
		for _, curve := range curves {
			var coefficients, y mat.VecDense
			if err := coefficients.SolveVec(monomials(curve.Numbers("x")...), mat.NewVecDense(curve.Len(), curve.Numbers("y"))); err != nil {
				t.Fatal(err)
			}
			for _, p := range puzzlePoints {
				if y.MulVec(monomials(p[0]), &coefficients); math.Abs(y.AtVec(0)-p[1]) > 1e-9 {
					t.Errorf("with %d unknowns a curve has %g at %v", unknowns, y.AtVec(0), p)
				}
			}
		}
	}
}

func TestThePuzzleCountsTheNetworksWeights(t *testing.T) {
	const want = (25+1)*16 + (25*16+1)*32 + (7*7*32+1)*128 + (128+1)*10
	if got := Puzzle(link.Values{"unknowns": "6"}).Table("counts").Numbers("weights")[0]; got != want {
		t.Errorf("got %g weights, want %d", got, want)
	}
}
