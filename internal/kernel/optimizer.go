//nolint:unconvert // converting a product keeps Go from fusing it with a sum
package kernel

import "math"

// The functions of this file give the same bits on every processor. Their
// slices are at least as long as the first.

// Penalize adds l1·sign(w) + l2·w to g.
func Penalize[T Float](g, w []T, l1, l2 T) {
	w = w[:len(g):len(w)]
	n := whole[T](len(g))
	if n > 0 {
		penalizeEach(sizeOf[T](), n, address(g), address(w), address([]T{l1, l2}))
	}
	for i := n; i < len(g); i++ {
		var pull T
		if w[i] > 0 {
			pull = l1
		} else if w[i] < 0 {
			pull -= l1
		}
		g[i] += pull + T(l2*w[i])
	}
}

// Update holds the constants of a step of descent, which sets w = Shrink·w − Rate·direction.
type Update[T Float] struct{ Shrink, Rate, Beta1, Beta2, Epsilon T }

// tiny is the size below which an update leaves 0. What decays would otherwise
// end as a subnormal number, on which some processors are a hundred times slower.
func tiny[T Float]() T {
	if sizeOf[T]() == 4 {
		return 1e-30
	}
	least := 1e-290
	return T(least)
}

// renew sets *x = keep·*x + add, or 0 if that is below least in size, and returns it.
func renew[T Float](x *T, keep, add, least T) T {
	sum := add + T(keep**x)
	if -least < sum && sum < least {
		sum = 0
	}
	*x = sum
	return sum
}

// Momentum steps in the direction m, once it has set m = Beta1·m + g.
func (u Update[T]) Momentum(w, g, m []T) {
	g, m = g[:len(w):len(g)], m[:len(w):len(m)]
	n, least := whole[T](len(w)), tiny[T]()
	if n > 0 {
		momentumEach(sizeOf[T](), n, address(w), address(g), address(m), address([]T{least, u.Shrink, -u.Rate, u.Beta1}))
	}
	for i := n; i < len(w); i++ {
		direction := renew(&m[i], u.Beta1, g[i], least)
		renew(&w[i], u.Shrink, T(direction*-u.Rate), least)
	}
}

// Adam steps in the direction m/(√v + Epsilon), once it has set m = Beta1·m + (1 − Beta1)·g, and v likewise from Beta2 and g².
func (u Update[T]) Adam(w, g, m, v []T) {
	g, m, v = g[:len(w):len(g)], m[:len(w):len(m)], v[:len(w):len(v)]
	n, least, rest1, rest2 := whole[T](len(w)), tiny[T](), 1-u.Beta1, 1-u.Beta2
	if n > 0 {
		constants := []T{least, u.Shrink, -u.Rate, u.Epsilon, u.Beta1, rest1, u.Beta2, rest2}
		adamEach(sizeOf[T](), n, address(w), address(g), address(m), address(v), address(constants))
	}
	for i := n; i < len(w); i++ {
		mean := renew(&m[i], u.Beta1, T(g[i]*rest1), least)
		square := renew(&v[i], u.Beta2, T(g[i]*g[i]*rest2), least)
		direction := mean / (T(math.Sqrt(float64(square))) + u.Epsilon)
		renew(&w[i], u.Shrink, T(direction*-u.Rate), least)
	}
}
