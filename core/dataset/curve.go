package dataset

import (
	"math/cmplx"
	"slices"
)

// curve is a stroke as points x + iy that are about spacing apart.
type curve []complex128

const spacing = 3.5

// spline joins knots by cubic Bézier arcs. Roundness 1 makes four knots into
// nearly a circle, and 0 into a square.
func spline(knots []knot, roundness float64) curve {
	// tangent is zero where the curve need not be smooth.
	tangent := func(i int) complex128 {
		if i == 0 || i == len(knots)-1 || knots[i].corner {
			return 0
		}
		return direction(direction(knots[i].at-knots[i-1].at) + direction(knots[i+1].at-knots[i].at))
	}
	c := curve{knots[0].at}
	for i := range len(knots) - 1 {
		from, to := knots[i].at, knots[i+1].at
		length := cmplx.Abs(to - from)
		handle := complex(0.36*roundness*length, 0)
		a, b := from+handle*tangent(i), to-handle*tangent(i+1)
		if a == from {
			a = (from + b) / 2
		}
		if b == to {
			b = (a + to) / 2
		}
		steps := int(length/spacing) + 1
		for step := 1; step <= steps; step++ {
			t := complex(float64(step)/float64(steps), 0)
			s := 1 - t
			c = append(c, s*s*s*from+3*s*s*t*a+3*s*t*t*b+t*t*t*to)
		}
	}
	return c
}

// extend adds steps to the end of c, bending by an angle at each.
func (c curve) extend(heading complex128, steps int, bend float64) curve {
	for range steps {
		heading *= cmplx.Rect(1, bend)
		c = append(c, c[len(c)-1]+spacing*heading)
	}
	return c
}

// smooth rounds corners, by averaging each point with its neighbours some times over.
func (c curve) smooth(times int) curve {
	for range times {
		old := slices.Clone(c)
		for i := 1; i < len(c)-1; i++ {
			c[i] = (old[i-1] + old[i] + old[i+1]) / 3
		}
	}
	return c
}

// direction returns z/|z|, or 0 for 0.
func direction(z complex128) complex128 {
	if z == 0 {
		return 0
	}
	return z / complex(cmplx.Abs(z), 0)
}
