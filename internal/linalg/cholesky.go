package linalg

import (
	"math"

	"example.com/polylab/internal/kernel"
)

const (
	panelCols = 240 // columns of the factor that are stored together
	stripCols = 24  // columns that are factored one at a time
)

// Cholesky is the factorization A = L·Lᵀ of a positive definite matrix.
type Cholesky struct {
	// panels holds L in groups of columns, each from its diagonal down, so
	// the zeros above take next to no memory.
	panels []Matrix
}

// NewCholesky factors the symmetric A, of which it reads the lower triangle.
// ok is false if A is not positive definite.
func NewCholesky(a Matrix) (c *Cholesky, ok bool) { return factorAbove(a, 0, 0) }

// factorAbove is NewCholesky for A + shift·I, and gives up at a pivot of floor or less.
func factorAbove(a Matrix, shift, floor float64) (c *Cholesky, ok bool) {
	n := a.Rows
	if a.Cols != n {
		panic("linalg: matrix is not square")
	}
	c = new(Cholesky)
	for j := 0; j < n; j += panelCols {
		panel := a.Slice(j, n, j, min(j+panelCols, n)).Clone()
		addToDiagonal(panel, shift)
		c.panels = append(c.panels, panel)
	}
	strip := make([]float64, min(stripCols, n)*n)
	for i, panel := range c.panels {
		if !factorPanel(panel, floor, strip) {
			return nil, false
		}
		for _, later := range c.panels[i+1:] {
			eliminate(later, panel.Slice(panel.Rows-later.Rows, panel.Rows, 0, panel.Cols))
		}
	}
	return c, true
}

func addToDiagonal(a Matrix, shift float64) {
	for i := range a.Cols {
		a.Data[i*a.Stride+i] += shift
	}
}

// eliminate subtracts from some columns of A, which start at the diagonal,
// their part of L·Lᵀ, where l holds the same rows of earlier columns of L.
func eliminate(a, l Matrix) { kernel.GemmLower(-1, l, l.Slice(0, a.Cols, 0, l.Cols).T(), 1, a) }

// factorPanel turns columns of A, from which all earlier ones have been
// eliminated, into columns of L.
func factorPanel(a Matrix, floor float64, strip []float64) bool {
	m, n := a.Rows, a.Cols
	if n > stripCols {
		h := (n/stripCols + 1) / 2 * stripCols
		if !factorPanel(a.Slice(0, m, 0, h), floor, strip) {
			return false
		}
		eliminate(a.Slice(h, m, h, n), a.Slice(h, m, 0, h))
		return factorPanel(a.Slice(h, m, h, n), floor, strip)
	}
	u := kernel.View(n, m, strip) // as rows, the columns fill vectors
	kernel.Copy(u, a.T())
	for j := range n {
		if !finishRow(u, j, floor) {
			return false
		}
	}
	kernel.Copy(a, u.T())
	return true
}

// finishRow turns row j ≤ stripCols of u, from the diagonal on, from a row of
// A into one of Lᵀ, given the rows of Lᵀ above it.
func finishRow(u Matrix, j int, floor float64) bool {
	var above [stripCols]float64
	for i := range j {
		above[i] = u.Data[i*u.Stride+j]
	}
	row := u.Row(j)[j:]
	kernel.Gemv(-1, u.Slice(0, j, j, u.Cols).T(), above[:j], row)
	if !(row[0] > floor) || math.IsInf(row[0], 0) {
		return false
	}
	kernel.Scale(1/math.Sqrt(row[0]), row)
	return true
}

// Solve overwrites B with A⁻¹·B.
func (c *Cholesky) Solve(b Matrix) {
	if len(c.panels) > 0 && c.panels[0].Rows != b.Rows {
		panic("linalg: shapes do not match")
	}
	for i := range c.panels {
		diagonal, below, x, rest := c.blocks(i, b)
		SolveLower(diagonal, x)
		subtractProduct(rest, below, x)
	}
	for i := len(c.panels) - 1; i >= 0; i-- {
		diagonal, below, x, rest := c.blocks(i, b)
		subtractProduct(x, below.T(), rest)
		SolveUpper(diagonal.T(), x)
	}
}

// blocks returns a panel's triangle and what lies below it, and the same rows of B.
func (c *Cholesky) blocks(i int, b Matrix) (diagonal, below, x, rest Matrix) {
	p, first := c.panels[i], i*panelCols
	return p.Slice(0, p.Cols, 0, p.Cols), p.Slice(p.Cols, p.Rows, 0, p.Cols),
		b.Slice(first, first+p.Cols, 0, b.Cols), b.Slice(first+p.Cols, b.Rows, 0, b.Cols)
}
