package linalg

import "example.com/polylab/internal/kernel"

// Pivots of a Gram matrix, relative to its largest diagonal element.
const (
	// zeroPivot and less is rounding error. Centring 1,000 samples can leave
	// n²·2⁻⁵³ ≈ 1e-10 where there should be nothing.
	zeroPivot = 1e-9
	// safePivot and more is not rounding error, even without pivoting.
	safePivot = 1e-6
)

// SolveSemidefinite returns the X of least norm that minimizes ‖G·X − B‖, and
// the rank of G, which is a Gram matrix and may be singular. Directions of G
// below 1e-9 of the largest count as zero, so G must be accurate to float64.
// It reads G's lower triangle and may overwrite all of G.
func SolveSemidefinite(g, b Matrix) (x Matrix, rank int) {
	if x, ok := solveDefinite(g, b, 0); ok {
		return x, g.Rows
	}
	return solvePivoted(g, b)
}

// SolveRidge is [SolveSemidefinite] for G + ridge·I, and leaves G as it is.
func SolveRidge(g, b Matrix, ridge float64) Matrix {
	x, ok := solveDefinite(g, b, ridge)
	if !ok {
		g = g.Clone()
		addToDiagonal(g, ridge)
		x, _ = solvePivoted(g, b)
	}
	return x
}

func largestDiagonal(g Matrix) (largest float64) {
	for i := range g.Rows {
		largest = max(largest, g.At(i, i))
	}
	return largest
}

// solveDefinite returns (G + shift·I)⁻¹·B, unless that is nearly singular.
func solveDefinite(g, b Matrix, shift float64) (x Matrix, ok bool) {
	c, ok := factorAbove(g, shift, safePivot*(largestDiagonal(g)+shift))
	if ok {
		x = b.Clone()
		c.Solve(x)
	}
	return x, ok
}

// solvePivoted is SolveSemidefinite at any rank.
func solvePivoted(g, b Matrix) (x Matrix, rank int) {
	n, k := g.Rows, b.Cols
	x = b.Clone()
	order, rank := factorPivoted(g, zeroPivot*largestDiagonal(g))
	y := New(n, k)
	for i, j := range order {
		copy(y.Row(i), x.Row(j))
	}
	u, top := g.Slice(0, rank, 0, rank), y.Slice(0, rank, 0, k)
	project := rangeProjector(u, g.Slice(0, rank, rank, n))
	project(y)
	SolveLower(u.T(), top)
	SolveUpper(u, top)
	clear(y.Data[rank*k:])
	project(y)
	for i, j := range order {
		copy(x.Row(j), y.Row(i))
	}
	return x, rank
}

// rangeProjector returns a function that projects columns on the row space of
// [U V], where U is upper triangular. It overwrites V. The null space is
// spanned by the columns of N = [U⁻¹·V; −I], and y loses N·(NᵀN)⁻¹·Nᵀ·y.
func rangeProjector(u, v Matrix) func(y Matrix) {
	rank, nullity := v.Rows, v.Cols
	SolveUpper(u, v)
	gram := New(nullity, nullity)
	for i := range nullity {
		gram.Set(i, i, 1)
	}
	kernel.GemmLower(1, v.T(), v, 1, gram)
	c, finite := NewCholesky(gram)
	return func(y Matrix) {
		if !finite {
			return
		}
		top, bottom := y.Slice(0, rank, 0, y.Cols), y.Slice(rank, y.Rows, 0, y.Cols)
		z := bottom.Clone()
		kernel.Gemm(1, v.T(), top, -1, z)
		c.Solve(z)
		kernel.Gemm(-1, v, z, 1, top)
		kernel.Axpy(1, z.Data, bottom.Data)
	}
}

// factorPivoted finds G[order][order] = UᵀU by always taking the largest pivot
// next, until none is above floor. It reads G's lower triangle, and leaves U
// in the upper triangle of the first rank rows.
func factorPivoted(g Matrix, floor float64) (order []int, rank int) {
	n := g.Rows
	order, pivots := make([]int, n), make([]float64, n)
	for i := range n {
		order[i], pivots[i] = i, g.At(i, i)
	}
	for first := 0; first < n; first += stripCols {
		end := min(first+stripCols, n)
		u := g.Slice(first, end, first, n)
		for j := first; j < end; j++ {
			best := j
			for i := j; i < n; i++ {
				if pivots[i] > pivots[best] {
					best = i
				}
			}
			order[j], order[best], pivots[best] = order[best], order[j], pivots[j]
			exchange(g, j, best)
			kernel.Copy(g.Slice(j, j+1, j+1, n), g.Slice(j+1, n, j, j+1).T())
			if !finishRow(u, j-first, floor) {
				return order, j
			}
			for i, v := range g.Row(j)[j:] {
				pivots[j+i] -= v * v
			}
		}
		right := g.Slice(first, end, end, n)
		kernel.GemmLower(-1, right.T(), right, 1, g.Slice(end, n, end, n))
	}
	return order, n
}

// exchange swaps indices j ≤ p in the finished rows of U, above row j, and in
// the lower triangle that is still to be factored.
func exchange(g Matrix, j, p int) {
	d, s := g.Data, g.Stride
	swap := func(a, b int) { d[a], d[b] = d[b], d[a] }
	swap(j*s+j, p*s+p)
	for i := range g.Rows {
		if i < j || i > p {
			swap(i*s+j, i*s+p)
		} else if j < i && i < p {
			swap(i*s+j, p*s+i)
		}
	}
}
