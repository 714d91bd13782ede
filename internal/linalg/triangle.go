package linalg

import "example.com/polylab/internal/kernel"

// split returns where to halve n > 8 so that the first part fills whole tiles.
func split(n int) int { return (n/2 + 7) &^ 7 }

// solveLower overwrites B with L⁻¹·B. It reads only L's lower triangle.
func solveLower(l, b Matrix) {
	n, k := b.Rows, b.Cols
	if n > 8 {
		h := split(n)
		top, bottom := b.Slice(0, h, 0, k), b.Slice(h, n, 0, k)
		solveLower(l.Slice(0, h, 0, h), top)
		kernel.Gemm(-1, l.Slice(h, n, 0, h), top, 1, bottom)
		solveLower(l.Slice(h, n, h, n), bottom)
		return
	}
	for i := range n {
		for j := range i {
			kernel.Axpy(-l.At(i, j), b.Row(j), b.Row(i))
		}
		kernel.Scale(1/l.At(i, i), b.Row(i))
	}
}

// solveUpper overwrites B with U⁻¹·B. It reads only U's upper triangle.
func solveUpper(u, b Matrix) {
	n, k := b.Rows, b.Cols
	if n > 8 {
		h := split(n)
		top, bottom := b.Slice(0, h, 0, k), b.Slice(h, n, 0, k)
		solveUpper(u.Slice(h, n, h, n), bottom)
		kernel.Gemm(-1, u.Slice(0, h, h, n), bottom, 1, top)
		solveUpper(u.Slice(0, h, 0, h), top)
		return
	}
	for i := n - 1; i >= 0; i-- {
		for j := i + 1; j < n; j++ {
			kernel.Axpy(-u.At(i, j), b.Row(j), b.Row(i))
		}
		kernel.Scale(1/u.At(i, i), b.Row(i))
	}
}
