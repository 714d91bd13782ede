// Package kernel holds the inner loops: matrix products and vector operations
// in 128-bit WebAssembly and AVX2 assembly, each beside a twin in plain Go
// that other processors use. Every function may be called from several
// goroutines at once.
package kernel

// Float is the element type of a matrix.
type Float interface{ float32 | float64 }

// Matrix is a view of a slice as a matrix. Element (i, j) is
// Data[i*Stride+j], or Data[j*Stride+i] in a view made by [Matrix.T].
type Matrix[T Float] struct {
	Rows, Cols, Stride int
	Data               []T
	transposed         bool
}

// New returns a matrix of zeros.
func New[T Float](rows, cols int) Matrix[T] { return View(rows, cols, make([]T, rows*cols)) }

// View returns the matrix whose rows lie one after another at the start of data.
func View[T Float](rows, cols int, data []T) Matrix[T] {
	return Matrix[T]{Rows: rows, Cols: cols, Stride: cols, Data: data[:rows*cols]}
}

// T returns the transpose, which shares m's elements.
func (m Matrix[T]) T() Matrix[T] {
	m.Rows, m.Cols, m.transposed = m.Cols, m.Rows, !m.transposed
	return m
}

func (m Matrix[T]) index(i, j int) int {
	if m.transposed {
		return j*m.Stride + i
	}
	return i*m.Stride + j
}

// At returns element (i, j).
func (m Matrix[T]) At(i, j int) T { return m.Data[m.index(i, j)] }

// Set changes element (i, j).
func (m Matrix[T]) Set(i, j int, v T) { m.Data[m.index(i, j)] = v }

// Row returns row i, which shares m's elements. m must not be transposed.
func (m Matrix[T]) Row(i int) []T {
	if m.transposed {
		panic("kernel: row of a transposed view")
	}
	if m.Cols == 0 {
		return nil
	}
	return m.Data[i*m.Stride:][:m.Cols]
}

// Slice returns rows [i0, i1) and columns [j0, j1), which share m's elements.
func (m Matrix[T]) Slice(i0, i1, j0, j1 int) Matrix[T] {
	if i0 < 0 || i1 < i0 || m.Rows < i1 || j0 < 0 || j1 < j0 || m.Cols < j1 {
		panic("kernel: slice out of range")
	}
	m.Rows, m.Cols, m.Data = i1-i0, j1-j0, m.Data[min(m.index(i0, j0), len(m.Data)):]
	return m
}

// Clone returns a copy of m whose rows lie one after another.
func (m Matrix[T]) Clone() Matrix[T] {
	c := New[T](m.Rows, m.Cols)
	Copy(c, m)
	return c
}

// Copy sets dst to src, which has the same shape and does not overlap it.
// Only src may be transposed.
func Copy[T Float](dst, src Matrix[T]) {
	if dst.Rows != src.Rows || dst.Cols != src.Cols {
		panic("kernel: shapes do not match")
	}
	for i := range dst.Rows {
		row := dst.Row(i)
		for j := range row {
			row[j] = src.At(i, j)
		}
	}
}
