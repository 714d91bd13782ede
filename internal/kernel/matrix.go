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

// Transposed reports whether m is stored column after column.
func (m Matrix[T]) Transposed() bool { return m.transposed }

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

// stored returns m as it lies in memory. It panics unless Data holds all of m,
// which the assembly takes on trust.
func (m Matrix[T]) stored() Matrix[T] {
	if m.transposed {
		m = m.T()
	}
	if m.Rows > 0 && m.Cols > 0 && (m.Stride < 0 || len(m.Data) < (m.Rows-1)*m.Stride+m.Cols) {
		panic("kernel: matrix is larger than its data")
	}
	return m
}

// Finite reports whether m holds no infinity and no NaN.
func Finite[T Float](m Matrix[T]) bool {
	m = m.stored()
	if m.Stride == m.Cols {
		m.Rows, m.Cols = 1, m.Rows*m.Cols
	}
	for i := range m.Rows {
		row := m.Row(i)
		if finite(Dot(row, row)) {
			continue
		}
		for _, x := range row { // it may be that only the squares overflow
			if !finite(x) {
				return false
			}
		}
	}
	return true
}

func finite[T Float](x T) bool { return x*0 == 0 }
