package kernel

// Gemm sets C = alpha·A·B + beta·C. A and B may be transposed views; C may
// not, nor may it overlap them. If beta is 0, C's old elements are ignored.
//
// Large products use every core. An element's value depends only on its row of
// A and its column of B: not on the cores, nor on the other rows and columns.
func Gemm[T Float](alpha T, a, b Matrix[T], beta T, c Matrix[T]) {
	product[T]{alpha: alpha, beta: beta, a: a, b: b, c: c}.run()
}

// GemmUnfused is [Gemm] with an alpha of 1 and a beta of 0 or 1, and gives the
// same bits on every processor: each product is rounded before it is added. C
// may be a transposed view.
func GemmUnfused[T Float](a, b Matrix[T], beta T, c Matrix[T]) {
	if c.transposed {
		a, b, c = b.T(), a.T(), c.T()
	}
	if !a.transposed || c.Rows <= c.Cols || beta != 0 {
		product[T]{alpha: 1, beta: beta, a: a, b: b, c: c, arithmetic: unfused}.run()
		return
	}
	// Cᵀ = Bᵀ·Aᵀ has the same sums, fills more of each vector, and reads the larger operand as it lies.
	s := takeScratch[T]()
	flipped := View(c.Cols, c.Rows, grow(&s.flipped, c.Rows*c.Cols))
	GemmUnfused(b.T(), a.T(), 0, flipped)
	Copy(c, flipped.T())
	s.release()
}

// GemmLower is [Gemm] for the elements of C on and below the diagonal. It
// leaves arbitrary values above it.
func GemmLower[T Float](alpha T, a, b Matrix[T], beta T, c Matrix[T]) {
	product[T]{alpha: alpha, beta: beta, a: a, b: b, c: c, lower: true}.run()
}

// Gram sets the symmetric C = alpha·A·Aᵀ + beta·C, in half the time of [Gemm].
// It reads C's lower triangle and writes both. For AᵀA, pass a.T().
func Gram[T Float](alpha T, a Matrix[T], beta T, c Matrix[T]) {
	GemmLower(alpha, a, a.T(), beta, c)
	mirror(c)
}

// mirror copies a square's lower triangle to its upper.
func mirror[T Float](c Matrix[T]) {
	n, half := c.Rows, c.Rows/2
	if n > 8 {
		mirror(c.Slice(0, half, 0, half))
		mirror(c.Slice(half, n, half, n))
		Copy(c.Slice(0, half, half, n), c.Slice(half, n, 0, half).T())
		return
	}
	for i := range n {
		for j := range i {
			c.Data[j*c.Stride+i] = c.Data[i*c.Stride+j]
		}
	}
}

// Packed is the right operand of a product, laid out once for many products.
type Packed[T Float] struct {
	rows, cols int
	panels     []T
}

// Pack makes p a copy of B, reusing p's memory. The zero Packed is ready for it.
func (p *Packed[T]) Pack(b Matrix[T]) {
	b.stored()
	p.rows, p.cols = b.Rows, b.Cols
	panels := grow(&p.panels, packedLen[T](b.Rows, b.Cols))
	for k := 0; k < b.Rows; k += blockDepth {
		packPanels(panels[packedLen[T](k, b.Cols):], b.Slice(k, min(k+blockDepth, b.Rows), 0, b.Cols))
	}
}

// GemmPacked is [Gemm] with a packed B.
func GemmPacked[T Float](alpha T, a Matrix[T], b *Packed[T], beta T, c Matrix[T]) {
	product[T]{alpha: alpha, beta: beta, a: a, b: Matrix[T]{Rows: b.rows, Cols: b.cols}, c: c, packed: b}.run()
}
