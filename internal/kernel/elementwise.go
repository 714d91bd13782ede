//nolint:unconvert // converting a product keeps Go from fusing it with a sum
package kernel

// The functions of this file give the same bits on every processor.

// Multiply sets dst[i] = x[i]·y[i]. x and y are at least as long as dst, which
// may be one of them.
func Multiply(dst, x, y []float64) {
	x, y = x[:len(dst):len(x)], y[:len(dst):len(y)]
	n := whole[float64](len(dst))
	if n > 0 {
		multiplyEach(n, dst, x, y)
	}
	for i := n; i < len(dst); i++ {
		dst[i] = x[i] * y[i]
	}
}

// Clamp moves each element of x into [low, high]. A NaN stays.
func Clamp[T Float](x []T, low, high T) {
	n := whole[T](len(x))
	if n > 0 {
		clampEach(sizeOf[T](), n, address(x), address([]T{low, high}))
	}
	for i := n; i < len(x); i++ {
		x[i] = clamp(x[i], low, high)
	}
}

func clamp[T Float](z, low, high T) T {
	if z < low {
		return low
	}
	if z > high {
		return high
	}
	return z
}

// KeepActive clears the elements of d where y, the output of a ReLU, is not positive.
func KeepActive[T Float](d, y []T) {
	y = y[:len(d):len(y)]
	n := whole[T](len(d))
	if n > 0 {
		keepActive(sizeOf[T](), n, address(d), address(y))
	}
	for i := n; i < len(d); i++ {
		active := y[i] > 0 // which NaN is not
		if !active {
			d[i] = 0
		}
	}
}

// Horner sets dst[i] = Σ coefficients[t]·x[i]ᵗ. There is at least one
// coefficient, and x is at least as long as dst, which may be x.
func Horner[T Float](dst, x, coefficients []T) { horner(dst, x, coefficients, 0) }

// TimesHorner multiplies dst by what [Horner] would set it to.
func TimesHorner[T Float](dst, x, coefficients []T) { horner(dst, x, coefficients, 1) }

func horner[T Float](dst, x, coefficients []T, times int) {
	x = x[:len(dst):len(x)]
	n, degree := whole[T](len(dst)), len(coefficients)-1
	if n > 0 {
		hornerEach(sizeOf[T](), n, address(dst), address(x), degree, address(coefficients[degree:]), times)
	}
	for i := n; i < len(dst); i++ {
		sum := coefficients[degree]
		for t := degree - 1; t >= 0; t-- {
			sum = T(sum*x[i]) + coefficients[t]
		}
		if times == 1 {
			sum *= dst[i]
		}
		dst[i] = sum
	}
}
