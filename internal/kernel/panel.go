//nolint:unconvert // converting a product keeps Go from fusing it with a sum
package kernel

import "runtime"

const (
	panelBytes = 64  // the width of a panel: four v128 vectors, or two of AVX2
	blockDepth = 256 // the most rows in a panel, which then fills half a first-level cache
)

// panelWidth returns the number of columns in a full panel.
func panelWidth[T Float]() int { return panelBytes / sizeOf[T]() }

// packedLen returns the number of elements that packPanels writes.
func packedLen[T Float](rows, cols int) int { return rows * roundUp(cols, lanesOf[T]()) }

// packPanels cuts B into panels of columns and lays each out row after row in
// dst. The last may be narrower, and is padded with zeros to whole vectors.
func packPanels[T Float](dst []T, b Matrix[T]) {
	for j := 0; j < b.Cols; j += panelWidth[T]() {
		cols := min(panelWidth[T](), b.Cols-j)
		width := roundUp(cols, lanesOf[T]())
		panel := dst[j*b.Rows:][:width*b.Rows]
		if cols < width {
			clear(panel)
		}
		if b.transposed {
			transpose(cols, b.Rows, b.Data[j*b.Stride:], b.Stride, panel, width)
		} else {
			copyRows(b.Rows, cols, b.Data[j:], b.Stride, panel, width)
		}
	}
}

// multiplyPanel sets C = alpha·A·B + beta·C, where A is m×k and B is a panel
// whose n columns fill whole vectors.
func multiplyPanel[T Float](how arithmetic, m, k, n int, alpha T, a []T, aStride int, b []T, beta T, c []T, cStride int) {
	switch {
	case !vectorized:
		multiplyPanelPlain(how, m, k, n, alpha, a, aStride, b, beta, c, cStride)
	case how == unfused && runtime.GOARCH != "wasm" && sizeOf[T]() == 4:
		unfusedPanel32(m, k, n/lanesOf[T](), address(a), 4*aStride, address(b), address(c), 4*cStride, keep(beta), float32(alpha), float32(beta))
	case how == unfused && runtime.GOARCH != "wasm":
		unfusedPanel64(m, k, n/lanesOf[T](), address(a), 8*aStride, address(b), address(c), 8*cStride, keep(beta), float64(alpha), float64(beta))
	case how == shorts:
		panel16(m, k, n/lanesOf[T](), address(a), 4*aStride, address(b), address(c), 4*cStride, keep(beta), float32(alpha), float32(beta))
	case sizeOf[T]() == 4:
		panel32(m, k, n/lanesOf[T](), address(a), 4*aStride, address(b), address(c), 4*cStride, keep(beta), float32(alpha), float32(beta))
	default:
		panel64(m, k, n/lanesOf[T](), address(a), 8*aStride, address(b), address(c), 8*cStride, keep(beta), float64(alpha), float64(beta))
	}
}

func keep[T Float](beta T) int {
	if beta == 0 {
		return 0
	}
	return 1
}

// worthSplatting reports whether a block of A that meets n columns of B should
// go through splatRows. In WebAssembly, filling a vector with an element takes
// arithmetic units from the product, so it pays to do it once for all panels.
func worthSplatting[T Float](n int) bool {
	return runtime.GOARCH == "wasm" && vectorized && n >= 3*panelWidth[T]()
}

// splatRows returns the m×k matrix A with each element repeated to fill a vector.
func splatRows[T Float](buffer *[]T, m, k int, a []T, aStride int) []T {
	splats := grow(buffer, m*k*lanesOf[T]())
	if sizeOf[T]() == 4 {
		splatRows32(m, k, address(a), 4*aStride, address(splats))
	} else {
		splatRows64(m, k, address(a), 8*aStride, address(splats))
	}
	return splats
}

// multiplySplats is multiplyPanel for a full panel and an A from splatRows.
func multiplySplats[T Float](how arithmetic, m, k int, alpha T, splats, b []T, beta T, c []T, cStride int) {
	switch {
	case how == shorts:
		splatPanel16(m, k, address(splats), k*vectorBytes, address(b), address(c), 4*cStride, keep(beta), float32(alpha), float32(beta))
	case sizeOf[T]() == 4:
		splatPanel32(m, k, address(splats), k*vectorBytes, address(b), address(c), 4*cStride, keep(beta), float32(alpha), float32(beta))
	default:
		splatPanel64(m, k, address(splats), k*vectorBytes, address(b), address(c), 8*cStride, keep(beta), float64(alpha), float64(beta))
	}
}

// multiplyPanelPlain works in tiles of 4×2. Those that overhang repeat the last row.
func multiplyPanelPlain[T Float](how arithmetic, m, k, n int, alpha T, a []T, aStride int, b []T, beta T, c []T, cStride int) {
	row := func(i int) []T { return a[min(i, m-1)*aStride:][:k] }
	for i := 0; i < m; i += 4 {
		for j := 0; j < n; j += 2 {
			sums := multiplyTilePlain(how, row(i), row(i+1), row(i+2), row(i+3), b[j:], n)
			for t, sum := range sums[:2*min(4, m-i)] {
				out := &c[(i+t/2)*cStride+j+t%2]
				if beta == 0 {
					*out = alpha * sum
				} else {
					*out = alpha*sum + beta**out
				}
			}
		}
	}
}

func multiplyTilePlain[T Float](how arithmetic, a0, a1, a2, a3, b []T, bStride int) [8]T {
	var s00, s01, s10, s11, s20, s21, s30, s31 T
	a1, a2, a3 = a1[:len(a0)], a2[:len(a0)], a3[:len(a0)]
	for p := range a0 {
		b0, b1 := b[p*bStride], b[p*bStride+1]
		if how == unfused {
			s00, s01 = s00+T(a0[p]*b0), s01+T(a0[p]*b1)
			s10, s11 = s10+T(a1[p]*b0), s11+T(a1[p]*b1)
			s20, s21 = s20+T(a2[p]*b0), s21+T(a2[p]*b1)
			s30, s31 = s30+T(a3[p]*b0), s31+T(a3[p]*b1)
			continue
		}
		s00, s01 = s00+a0[p]*b0, s01+a0[p]*b1
		s10, s11 = s10+a1[p]*b0, s11+a1[p]*b1
		s20, s21 = s20+a2[p]*b0, s21+a2[p]*b1
		s30, s31 = s30+a3[p]*b0, s31+a3[p]*b1
	}
	return [8]T{s00, s01, s10, s11, s20, s21, s30, s31}
}
