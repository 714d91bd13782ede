package poly

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/linalg"
)

// Approximation is a polynomial P that stands in for a function f on [−1, 1].
type Approximation struct {
	P Chebyshev
	// Error is the largest value of |P − f|.
	Error float64
	// Extremes lists the points at which P − f is ±Error, with alternating
	// signs. It is nil unless P is the best approximation and differs from
	// f within the first twelve digits, where rounding does not blur them.
	Extremes []float64
}

// Minimax returns the polynomial of at most the given degree whose largest
// distance from the continuous f is least.
//
// By Chebyshev's theorem, P is that polynomial if P − f reaches its largest
// size at degree+2 points with alternating signs. Remez's exchange guesses
// the points, levels the error on them, moves them to the peaks of the new
// error, and repeats.
func Minimax(f func(float64) float64, degree int) Approximation {
	checkSizes(degree)
	// A symmetric guess would level the error of an odd or even f to zero.
	reference := lobatto(degree + 3)[1:]
	grid := lobatto(24*degree + 201)
	rounding := 0.0
	for _, x := range grid {
		rounding = max(rounding, 1e-15*math.Abs(f(x)))
	}
	if !(rounding < math.Inf(1)) {
		panic("poly: the function is not finite on [−1, 1]")
	}
	best := Approximation{Error: math.Inf(1)}
	for before := -1.0; ; {
		p, level := levelled(f, reference)
		gap := func(x float64) float64 { return p.At(x) - f(x) }
		tops, largest := peaks(gap, slices.Concat(grid, reference))
		if largest < best.Error {
			best = Approximation{P: p, Error: largest}
			if largest > 1000*rounding {
				best.Extremes = alternating(gap, tops, 0.99*largest)
			}
		}
		// The least possible error lies between level and largest. The level
		// rises with every exchange, until rounding takes over.
		reference = alternating(gap, tops, 0.999*level-rounding)
		if largest-level <= 1e-12*largest+rounding || !(level > before) || len(reference) < degree+2 {
			return best
		}
		before = level
		for len(reference) > degree+2 { // dropping the lower end keeps the highest peak
			if last := len(reference) - 1; math.Abs(gap(reference[0])) < math.Abs(gap(reference[last])) {
				reference = reference[1:]
			} else {
				reference = reference[:last]
			}
		}
	}
}

// lobatto returns the n extremes of a Chebyshev polynomial, from −1 to 1.
// For odd n they include 0 exactly.
func lobatto(n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = math.Sin(math.Pi / 2 * float64(2*i-(n-1)) / float64(n-1))
	}
	return x
}

// levelled solves P(x_i) + (−1)^i·E = f(x_i) on the reference, for P and |E|.
func levelled(f func(float64) float64, reference []float64) (p Chebyshev, level float64) {
	n := len(reference)
	a, b := linalg.New(n, n), make([]float64, n)
	for i, x := range reference {
		for j := range n - 1 {
			a.Set(i, j, math.Cos(float64(j)*math.Acos(x)))
		}
		a.Set(i, n-1, float64(1-i%2*2))
		b[i] = f(x)
	}
	solution, _ := linalg.LeastSquares(a, linalg.Column(b), 0)
	return solution.Data[:n-1], math.Abs(solution.Data[n-1])
}

// peaks returns, in order, the local extremes of gap that the grid brackets,
// and the largest |gap| among them. It sorts the grid.
func peaks(gap func(float64) float64, grid []float64) (tops []float64, largest float64) {
	slices.Sort(grid)
	grid = slices.CompactFunc(grid, func(x, y float64) bool { return math.Abs(x-y) < 1e-9 })
	values := make([]float64, len(grid))
	for i, x := range grid {
		values[i] = gap(x)
	}
	for i, x := range grid {
		left, right, sign := max(i-1, 0), min(i+1, len(grid)-1), math.Copysign(1, values[i])
		height := func(x float64) float64 { return sign * gap(x) }
		if sign*values[i] < max(sign*values[left], sign*values[right]) {
			continue
		}
		if top := summit(height, grid[left], grid[right]); height(top) > height(x) {
			x = top
		}
		tops, largest = append(tops, x), max(largest, height(x))
	}
	return tops, largest
}

// summit finds the maximum of a function with one peak in [low, high]. It
// needs no derivative, so the peak may be a corner.
func summit(height func(float64) float64, low, high float64) float64 {
	for high-low > 1e-12 {
		if third := (high - low) / 3; height(low+third) < height(high-third) {
			low += third
		} else {
			high -= third
		}
	}
	return (low + high) / 2
}

// alternating keeps the points where |gap| ≥ least and, of neighbours with the
// same sign, the higher.
func alternating(gap func(float64) float64, points []float64, least float64) (kept []float64) {
	previous := 0.0
	for _, x := range points {
		switch e := gap(x); {
		case math.Abs(e) < least:
		case kept == nil || (e > 0) != (previous > 0):
			kept, previous = append(kept, x), e
		case math.Abs(e) > math.Abs(previous):
			kept[len(kept)-1], previous = x, e
		}
	}
	return kept
}

// InUnitRange reports whether f maps [−1, 1] into [0, 1], judging by 2,001 evenly spaced points.
func InUnitRange(f func(float64) float64) bool {
	outside := func(x float64) bool { return !(math.Abs(f(x)-0.5) <= 0.5) }
	return !slices.ContainsFunc(floats.Span(make([]float64, 2001), -1, 1), outside)
}

// UnitRange returns an approximation that maps [−1, 1] into [0, 1], as
// Definition 2.2(ii) and Theorem 6.6 require; f must do so too. That is the
// minimax polynomial P if it can be, as for the sigmoid. For ReLU, P leaves
// the range by its error e, and the answer is Q = (P + e)/(1 + 2e).
func UnitRange(f func(float64) float64, degree int) Approximation {
	if !InUnitRange(f) {
		panic("poly: the function leaves [0, 1]")
	}
	best, grid := Minimax(f, degree), lobatto(24*degree+201)
	if _, reach := peaks(func(x float64) float64 { return best.P.At(x) - 0.5 }, grid); reach <= 0.5+1e-14 {
		return best
	}
	q := best.P
	q[0] += best.Error
	for j := range q {
		q[j] /= 1 + 2*best.Error
	}
	_, largest := peaks(func(x float64) float64 { return q.At(x) - f(x) }, grid)
	return Approximation{P: q, Error: largest}
}

// maxOrder is the highest degree that [Order] tries.
const maxOrder = 64

// Order returns the least degree, from 1 up, at which approximate comes
// within epsilon of f. With [Minimax] it is φ(ε) of Definition 2.1.
func Order(approximate func(func(float64) float64, int) Approximation, f func(float64) float64, epsilon float64) (int, error) {
	for degree := 1; degree <= maxOrder; degree++ {
		if approximate(f, degree).Error <= epsilon*(1+1e-12) { // a tie survives rounding
			return degree, nil
		}
	}
	return 0, fault.Errorf("no polynomial of degree up to %d is within %.3g of the activation", maxOrder, epsilon)
}
