package linalg

import "example.com/polylab/internal/kernel"

// split returns where to halve n > 8 so that the first part fills whole tiles.
func split(n int) int { return (n/2 + 7) &^ 7 }

// SolveLower overwrites B with L⁻¹·B. It reads only L's lower triangle.
func SolveLower(l, b Matrix) {
	n, k := b.Rows, b.Cols
	if isVector(b) && !l.Transposed() {
		x := b.Data[:n]
		for i := range x {
			row := l.Row(i)
			x[i] = (x[i] - kernel.Dot(row[:i], x)) / row[i]
		}
		return
	}
	if n > 8 {
		h := split(n)
		top, bottom := b.Slice(0, h, 0, k), b.Slice(h, n, 0, k)
		SolveLower(l.Slice(0, h, 0, h), top)
		subtractProduct(bottom, l.Slice(h, n, 0, h), top)
		SolveLower(l.Slice(h, n, h, n), bottom)
		return
	}
	for i := range n {
		for j := range i {
			kernel.Axpy(-l.At(i, j), b.Row(j), b.Row(i))
		}
		kernel.Scale(1/l.At(i, i), b.Row(i))
	}
}

// SolveUpper overwrites B with U⁻¹·B. It reads only U's upper triangle.
func SolveUpper(u, b Matrix) {
	n, k := b.Rows, b.Cols
	if isVector(b) && u.Transposed() {
		x, columns := b.Data[:n], u.T()
		for i := n - 1; i >= 0; i-- {
			column := columns.Row(i)
			x[i] /= column[i]
			kernel.Axpy(-x[i], column[:i], x)
		}
		return
	}
	if n > 8 {
		h := split(n)
		top, bottom := b.Slice(0, h, 0, k), b.Slice(h, n, 0, k)
		SolveUpper(u.Slice(h, n, h, n), bottom)
		subtractProduct(top, u.Slice(0, h, h, n), bottom)
		SolveUpper(u.Slice(0, h, 0, h), top)
		return
	}
	for i := n - 1; i >= 0; i-- {
		for j := i + 1; j < n; j++ {
			kernel.Axpy(-u.At(i, j), b.Row(j), b.Row(i))
		}
		kernel.Scale(1/u.At(i, i), b.Row(i))
	}
}

// isVector reports whether m is one column whose elements lie together.
func isVector(m Matrix) bool { return m.Cols == 1 && m.Stride == 1 }

// subtractProduct sets C = C − A·B. A single column is spared the packing of a matrix product.
func subtractProduct(c, a, b Matrix) {
	if isVector(b) && isVector(c) {
		kernel.Gemv(-1, a, b.Data[:b.Rows], c.Data[:c.Rows])
		return
	}
	kernel.Gemm(-1, a, b, 1, c)
}
