package descent

import (
	"math"

	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// groupSize is the most reflections that are applied as one matrix product.
const groupSize = 32

func length(v []float64) float64 { return math.Sqrt(kernel.Dot(v, v)) }

// reflector finds Householder's H = I − τ·(1, v)(1, v)ᵀ that takes (head, tail)
// to (size, 0, …, 0). It overwrites tail with v.
func reflector(head float64, tail []float64) (size, tau float64) {
	rest := length(tail)
	if rest == 0 {
		return head, 0
	}
	size = -math.Copysign(math.Hypot(head, rest), head)
	kernel.Scale(1/(head-size), tail)
	return size, (size - head) / size
}

// reflections is a product I − UᵀV of reflections, which leave the first entries of a row alone.
type reflections struct {
	first int
	u, v  linalg.Matrix
}

// newReflections returns the identity, with room for some reflections.
func newReflections(first, samples, room int) reflections {
	r := reflections{first, linalg.New(room, samples-first), linalg.New(room, samples-first)}
	r.u.Rows, r.v.Rows = 0, 0
	return r
}

// extend appends the reflection that leaves one entry of a row beyond those that
// the earlier ones left, and returns that entry.
func (r *reflections) extend(row []float64) float64 {
	k := r.v.Rows
	earlierU, earlierV := r.u, r.v
	r.u.Rows, r.v.Rows = k+1, k+1
	u, v := r.u.Row(k), r.v.Row(k)
	v[k] = 1
	copy(v[k+1:], row[r.first+k+1:])
	size, tau := reflector(row[r.first+k], v[k+1:])
	copy(u, v)
	reflect(u, earlierV, earlierU)
	kernel.Scale(tau, u)
	return size
}

// reflect multiplies a row by I − AᵀB.
func reflect(row []float64, a, b linalg.Matrix) {
	var along [groupSize]float64
	kernel.Gemv(1, a, row, along[:a.Rows])
	kernel.Gemv(-1, b.T(), along[:a.Rows], row)
}

// apply multiplies a row by the reflections.
func (r reflections) apply(row []float64) { reflect(row[r.first:], r.u, r.v) }

// group is reflections to which no more will be added, laid out for matrix products.
type group struct {
	first, count int
	ut, v        kernel.Packed[float64]
}

func (r reflections) finish() *group {
	g := &group{first: r.first, count: r.v.Rows}
	g.ut.Pack(r.u.T())
	g.v.Pack(r.v)
	return g
}

// rotate multiplies each row by the reflections of some groups.
func rotate(rows linalg.Matrix, groups []*group) {
	scratch := make([]float64, rows.Rows*groupSize)
	for _, g := range groups {
		ends, along := rows.Slice(0, rows.Rows, g.first, rows.Cols), kernel.View(rows.Rows, g.count, scratch)
		kernel.GemmPacked(1, ends, &g.ut, 0, along)
		kernel.GemmPacked(-1, along, &g.v, 1, ends)
	}
}
