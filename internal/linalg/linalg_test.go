package linalg

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/polylab/internal/kernel"
)

func random(rng *rand.Rand, rows, cols int) Matrix {
	m := New(rows, cols)
	for i := range m.Data {
		m.Data[i] = rng.NormFloat64()
	}
	return m
}

func times(a, b Matrix) Matrix {
	c := New(a.Rows, b.Cols)
	kernel.Gemm(1, a, b, 0, c)
	return c
}

// orthonormal returns rows ≤ cols orthonormal rows, by Gram–Schmidt.
func orthonormal(rng *rand.Rand, rows, cols int) Matrix {
	q := random(rng, rows, cols)
	for i := range rows {
		for j := range 2 * i {
			kernel.Axpy(-kernel.Dot(q.Row(i), q.Row(j%i)), q.Row(j%i), q.Row(i))
		}
		kernel.Scale(1/math.Sqrt(kernel.Dot(q.Row(i), q.Row(i))), q.Row(i))
	}
	return q
}

// compose returns Uᵀ·diag(f(0), f(1), …)·V.
func compose(u Matrix, f func(i int) float64, v Matrix) Matrix {
	v = v.Clone()
	for i := range v.Rows {
		kernel.Scale(f(i), v.Row(i))
	}
	return times(u.T(), v)
}

// falling returns n values that fall geometrically from 1 towards 1/condition.
func falling(n int, condition float64) func(i int) float64 {
	return func(i int) float64 { return math.Pow(condition, -float64(i)/float64(n)) }
}

// expectNear compares relative to the largest wanted element.
func expectNear(t *testing.T, name string, got, want []float64, tolerance float64) {
	t.Helper()
	largest, worst := 0.0, 0.0
	for i, w := range want {
		largest, worst = max(largest, math.Abs(w)), max(worst, math.Abs(got[i]-w))
	}
	if len(got) != len(want) || !(worst <= tolerance*largest) {
		t.Errorf("%s: off by %g in %g", name, worst, largest)
	}
}

func TestLeastSquaresMatchesTheSVD(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		m, n, rank int
		condition  float64
	}{
		{1, 1, 1, 1}, {5, 5, 5, 10}, {40, 7, 7, 10}, {7, 40, 7, 10}, {30, 20, 11, 100}, {20, 30, 11, 100}, {9, 4, 0, 1}, {4, 9, 0, 1},
		{60, 25, 25, 1e11}, {25, 60, 25, 1e11}, {230, 170, 170, 100}, {230, 170, 150, 100}, {170, 230, 150, 100},
	} {
		u, v, sigma := orthonormal(rng, c.rank, c.m), orthonormal(rng, c.rank, c.n), falling(c.rank, c.condition)
		a, b := compose(u, sigma, v), random(rng, c.m, 3)
		before := slices.Concat(a.Data, b.Data)
		for _, ridge := range []float64{0, 0.01, 1e30} {
			want := times(compose(v, func(i int) float64 { return sigma(i) / (sigma(i)*sigma(i) + ridge) }, u), b)
			x, rank := LeastSquares(a, b, ridge)
			if rank != c.rank {
				t.Errorf("%v, ridge %g: rank %d", c, ridge, rank)
			}
			expectNear(t, fmt.Sprint(c, ridge), x.Data, want.Data, 1e-13*c.condition)
		}
		expectNear(t, "arguments", slices.Concat(a.Data, b.Data), before, 0)
	}
}

func TestCholeskySolves(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, n := range []int{0, 1, 7, stripCols, stripCols + 1, 101, 2*panelCols + 9} {
		f, want := random(rng, n, 2*n), random(rng, n, 10)
		a := times(f, f.T())
		b := times(a, want)
		for i := range n {
			for j := range i {
				a.Set(j, i, math.NaN())
			}
		}
		c, ok := NewCholesky(a)
		if !ok {
			t.Fatalf("order %d: not positive definite", n)
		}
		first := b.Slice(0, n, 0, 1).Clone()
		c.Solve(b)
		c.Solve(first)
		expectNear(t, fmt.Sprint("order ", n), b.Data, want.Data, 1e-12)
		expectNear(t, fmt.Sprint("one column of order ", n), first.Data, want.Slice(0, n, 0, 1).Clone().Data, 1e-12)
	}
}

func TestCholeskyRefuses(t *testing.T) {
	for _, last := range []float64{0, 1, math.NaN(), math.Inf(1)} {
		if _, ok := NewCholesky(kernel.View(2, 2, []float64{1, 1, 1, last})); ok {
			t.Errorf("factored [1 1; 1 %v]", last)
		}
	}
}

func TestSolveSemidefiniteIsThePseudoinverse(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 2))
	for _, c := range []struct {
		n, rank   int
		condition float64
	}{{1, 0, 1}, {1, 1, 1}, {6, 0, 1}, {6, 3, 10}, {70, 70, 1e3}, {70, 70, 1e8}, {70, 69, 1e3}, {70, stripCols, 1e3}, {260, 200, 1e5}} {
		q, lambda, b := orthonormal(rng, c.rank, c.n), falling(c.rank, c.condition), random(rng, c.n, 3)
		want := times(compose(q, func(i int) float64 { return 1 / lambda(i) }, q), b)
		x, rank := SolveSemidefinite(compose(q, lambda, q), b)
		if rank != c.rank {
			t.Errorf("%v: rank %d", c, rank)
		}
		expectNear(t, fmt.Sprint(c), x.Data, want.Data, 1e-13*c.condition)
	}
}

func TestSolveRidgeShiftsTheEigenvaluesAndKeepsTheMatrix(t *testing.T) {
	const n, rank = 30, 20
	rng := rand.New(rand.NewPCG(4, 2))
	q, b := orthonormal(rng, n, n), random(rng, n, 3)
	lambda := func(i int) float64 { return float64(max(rank-i, 0)) }
	g := compose(q, lambda, q)
	before := g.Clone()
	for _, ridge := range []float64{2, 1e-6} { // the second needs pivoting
		want := times(compose(q, func(i int) float64 { return 1 / (lambda(i) + ridge) }, q), b)
		expectNear(t, fmt.Sprint("ridge ", ridge), SolveRidge(g, b, ridge).Data, want.Data, 1e-13/ridge)
		expectNear(t, "G", g.Data, before.Data, 0)
	}
}

func TestEigen(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 2))
	for _, n := range []int{0, 1, 2, 31, 170} {
		q, want := orthonormal(rng, n, n), random(rng, 1, n).Data
		slices.Sort(want)
		a := compose(q, func(i int) float64 { return want[i] }, q)
		expectNear(t, "Eigenvalues", Eigenvalues(a), want, 1e-13)
		values, vectors := Eigen(a)
		expectNear(t, "values", values, want, 1e-13)
		expectNear(t, "product", compose(vectors, func(i int) float64 { return values[i] }, vectors).Data, a.Data, 1e-12)
	}
}

// Two equal columns leave a tie, which the least norm settles by sharing.
func ExampleLeastSquares() {
	a := kernel.View(3, 2, []float64{1, 1, 2, 2, 3, 3})
	x, rank := LeastSquares(a, Column([]float64{2, 4, 6}), 0)
	fmt.Printf("%.3f, rank %d\n", x.Data, rank)
	// Output: [1.000 1.000], rank 1
}

func TestExtremeScalesChangeNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 2))
	a, b := times(random(rng, 12, 3), random(rng, 3, 5)), random(rng, 12, 1)
	want, _ := LeastSquares(a, b, 0)
	for _, scale := range []float64{1e-200, 1e200} {
		scaled := a.Clone()
		kernel.Scale(scale, scaled.Data)
		x, _ := LeastSquares(scaled, b, 0)
		kernel.Scale(scale, x.Data)
		expectNear(t, fmt.Sprint("scale ", scale), x.Data, want.Data, 1e-12)
	}
}
