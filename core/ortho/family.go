package ortho

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/poly"
)

// Family is the polynomials T_0 … T_ω that are orthonormal under a law,
// E[T_i(X)·T_j(X)] = 1(i = j) as in equation (25), with positive leading
// coefficients. It is held as the recurrence
//
//	x·T_n = b[n+1]·T_{n+1} + a[n]·T_n + b[n]·T_{n−1},   T_0 = 1, b[0] = 0.
type Family struct {
	a, b []float64
	// atoms holds the values at the points of a discrete law, where running
	// the recurrence is unstable as n nears |S|.
	atoms map[float64][]float64
}

// Orthonormal returns the law's polynomials up to degree ω = min(|S| − 1, degree).
func Orthonormal(law Law, degree int) Family {
	return law.family(poly.Omega(law.Support(), degree))
}

// Omega returns ω, the highest degree in the family.
func (f Family) Omega() int { return len(f.a) - 1 }

// Values sets values[n] = T_n(x), for at most ω+1 values. It is a [poly.Basis].
func (f Family) Values(x float64, values []float64) {
	if len(values) > len(f.a) {
		panic("ortho: the family has no polynomial of so high a degree")
	}
	if known, ok := f.atoms[x]; ok {
		copy(values, known)
		return
	}
	values[0] = 1
	for n := range len(values) - 1 {
		values[n+1] = ((x-f.a[n])*values[n] - f.b[n]*values[max(n-1, 0)]) / f.b[n+1]
	}
}

// Monic returns, in row n, the coefficients of the multiple of T_n whose
// leading one is 1. Its roots lie in [−1, 1], so they are at most 2^n.
func (f Family) Monic() [][]float64 {
	rows := [][]float64{{1}}
	for n := range f.Omega() {
		next := append([]float64{0}, rows[n]...)
		floats.AddScaled(next[:n+1], -f.a[n], rows[n])
		if n > 0 {
			floats.AddScaled(next[:n], -f.b[n]*f.b[n], rows[n-1])
		}
		rows = append(rows, next)
	}
	return rows
}

// Coefficients returns, in row n, the coefficients t_n of T_n from the constant up.
func (f Family) Coefficients() [][]float64 {
	rows, leading := f.Monic(), 1.0
	for n := 1; n < len(rows); n++ {
		leading /= f.b[n]
		floats.Scale(leading, rows[n])
	}
	return rows
}

// LogNorms returns log10 ‖t_n‖₂ for n = 0 … ω, also where t_n would overflow.
func (f Family) LogNorms() []float64 {
	logs := f.LogRatios()
	for n, monic := range f.Monic() {
		logs[n] = math.Log10(floats.Norm(monic, 2)) - logs[n]/2
	}
	return logs
}

// powers returns, in row i ≤ n, the values E[X^i·T_j(X)] for j ≤ min(i, ω).
// Up to row ω these are the coordinates of x^i, and invert [Family.Coefficients].
func (f Family) powers(n int) [][]float64 {
	rows := [][]float64{{1}}
	for i := range n {
		next := make([]float64, min(i+1, f.Omega())+1)
		for j, c := range rows[i] {
			next[j] += f.a[j] * c
			if j > 0 {
				next[j-1] += f.b[j] * c
			}
			if j < f.Omega() {
				next[j+1] += f.b[j+1] * c
			}
		}
		rows = append(rows, next)
	}
	return rows
}

// LogRatios returns log10(D_n/D_{n−1}) for n = 0 … ω, with D_{−1} = 1. By
// Lemma 5.7(3) the ratio is E[X^n·T_n(X)]², which is (b[1]⋯b[n])².
func (f Family) LogRatios() []float64 {
	logs := slices.Clone(f.b)
	for n := 1; n < len(logs); n++ {
		logs[n] = logs[n-1] + 2*math.Log10(f.b[n])
	}
	return logs
}

// Moments returns c_0 … c_n, where c_i = E[X^i].
func Moments(law Law, n int) []float64 {
	if n < 0 {
		panic("ortho: the order of a moment is negative")
	}
	// Multiplying by x moves one degree at a time, so what returns to T_0
	// within n steps never passes T_{n/2}.
	var moments []float64
	for _, row := range Orthonormal(law, n/2).powers(n) {
		moments = append(moments, row[0])
	}
	return moments
}

// LogHankel returns log10 of the determinants D_0 … D_n of equation (19).
// From D_|S| on they are zero, and their logarithm is −Inf.
func LogHankel(law Law, n int) []float64 {
	logs := Orthonormal(law, n).LogRatios()
	floats.CumSum(logs, logs)
	for len(logs) <= n {
		logs = append(logs, math.Inf(-1))
	}
	return logs
}
