package kernel

// whole returns how many of n elements the assembly takes: those that fill vectors.
func whole[T Float](n int) int {
	if !vectorized {
		return 0
	}
	return n &^ (lanesOf[T]() - 1)
}

// Dot returns Σ x[i]·y[i]. y is at least as long as x.
func Dot[T Float](x, y []T) T {
	y = y[:len(x):len(y)]
	var sum T
	n := whole[T](len(x))
	if n > 0 {
		var buffer [vectorBytes / 4]T
		sums := buffer[:lanesOf[T]()]
		if sizeOf[T]() == 4 {
			dot32(n, address(x), address(y), address(sums))
		} else {
			dot64(n, address(x), address(y), address(sums))
		}
		for _, s := range sums {
			sum += s
		}
	}
	for i := n; i < len(x); i++ {
		sum += x[i] * y[i]
	}
	return sum
}

// Axpy adds alpha·x to y, which is at least as long.
func Axpy[T Float](alpha T, x, y []T) {
	y = y[:len(x):len(y)]
	n := whole[T](len(x))
	if n > 0 && sizeOf[T]() == 4 {
		axpy32(n, address(x), address(y), float32(alpha))
	} else if n > 0 {
		axpy64(n, address(x), address(y), float64(alpha))
	}
	for i := n; i < len(x); i++ {
		y[i] += alpha * x[i]
	}
}

// Scale multiplies x by alpha.
func Scale[T Float](alpha T, x []T) {
	n := whole[T](len(x))
	if n > 0 && sizeOf[T]() == 4 {
		scale32(n, address(x), float32(alpha))
	} else if n > 0 {
		scale64(n, address(x), float64(alpha))
	}
	for i := n; i < len(x); i++ {
		x[i] *= alpha
	}
}

// Gemv adds alpha·A·x to y. A may be a transposed view.
func Gemv[T Float](alpha T, a Matrix[T], x, y []T) {
	if len(x) != a.Cols || len(y) != a.Rows {
		panic("kernel: shapes do not match")
	}
	if !a.transposed {
		for i := range y {
			y[i] += alpha * Dot(x, a.Row(i))
		}
		return
	}
	a = a.stored()
	if !vectorized {
		for i, v := range x {
			Axpy(alpha*v, a.Row(i), y)
		}
		return
	}
	n := whole[T](len(y))
	if sizeOf[T]() == 4 {
		weighRows32(len(x), n, address(a.Data), 4*a.Stride, address(x), address(y), float32(alpha))
	} else {
		weighRows64(len(x), n, address(a.Data), 8*a.Stride, address(x), address(y), float64(alpha))
	}
	for j := n; j < len(y); j++ {
		var sum T
		for i, v := range x {
			sum += v * a.Data[i*a.Stride+j]
		}
		y[j] += alpha * sum
	}
}

// SumRows sets sum to the sum of A's rows, taken in their order on every processor. A is not transposed.
func SumRows[T Float](sum []T, a Matrix[T]) {
	s := takeScratch[T]()
	ones := grow(&s.a, a.Rows)
	for i := range ones {
		ones[i] = 1
	}
	clear(sum)
	Gemv(1, a.T(), ones, sum)
	s.release()
}
