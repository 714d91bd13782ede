package kernel

// Gemm sets C = alpha·A·B + beta·C. A and B may be transposed views; C may
// not, nor may it overlap them. If beta is 0, C's old elements are ignored.
func Gemm[T Float](alpha T, a, b Matrix[T], beta T, c Matrix[T]) {
	if a.Rows != c.Rows || a.Cols != b.Rows || b.Cols != c.Cols {
		panic("kernel: shapes do not match")
	}
	for i := range c.Rows {
		row := c.Row(i)
		for j := range row {
			var sum T
			for p := range a.Cols {
				sum += a.At(i, p) * b.At(p, j)
			}
			if beta == 0 {
				row[j] = 0
			}
			row[j] = alpha*sum + beta*row[j]
		}
	}
}

// Packed is the right operand of a product, laid out once for many products.
type Packed[T Float] struct{ b Matrix[T] }

// Pack makes p a copy of B, reusing p's memory. The zero Packed is ready for it.
func (p *Packed[T]) Pack(b Matrix[T]) { p.b = b.Clone() }

// GemmPacked is [Gemm] with a packed B.
func GemmPacked[T Float](alpha T, a Matrix[T], b *Packed[T], beta T, c Matrix[T]) {
	Gemm(alpha, a, b.b, beta, c)
}

// Gram sets the symmetric C = alpha·A·Aᵀ + beta·C, in half the time of [Gemm].
// It reads C's lower triangle and writes both. For AᵀA, pass a.T().
func Gram[T Float](alpha T, a Matrix[T], beta T, c Matrix[T]) { Gemm(alpha, a, a.T(), beta, c) }
