package kernel

// GemmIndicators is [GemmUnfused] for an A that holds a few ones among zeros. It adds up
// the rows of B that they pick, in the same order, so it gives the same bits if B is finite.
func GemmIndicators[T Float](a, b Matrix[T], beta T, c Matrix[T]) {
	m, k, n := c.Rows, a.Cols, c.Cols
	if a.Rows != m || b.Rows != k || b.Cols != n {
		panic("kernel: shapes do not match")
	}
	s := takeScratch[T]()
	defer s.release()
	if b.transposed {
		rows := View(k, n, grow(&s.b, k*n))
		Copy(rows, b)
		b = rows
	}
	total, sums := c, View(m, n, grow(&s.c, m*n))
	if c.transposed || c.Stride != n {
		total = View(m, n, grow(&s.flipped, m*n))
		Copy(total, c)
		defer Copy(c, total)
	}
	if beta == 0 {
		clear(total.Data[:m*n])
	}
	for from := 0; from < k; from += blockDepth {
		to := min(from+blockDepth, k)
		clear(sums.Data)
		eachOne(a.Slice(0, m, from, to), func(i, p int) { Axpy(1, b.Row(from+p), sums.Row(i)) })
		Axpy(1, sums.Data, total.Data)
	}
}

// eachOne visits the ones of a matrix, each row's from left to right.
func eachOne[T Float](a Matrix[T], visit func(row, column int)) {
	stored := a.stored()
	for i := range stored.Rows {
		for j, x := range stored.Row(i) {
			switch {
			case x == 0:
			case x != 1:
				panic("kernel: an indicator must be 0 or 1")
			case a.transposed:
				visit(j, i)
			default:
				visit(i, j)
			}
		}
	}
}
