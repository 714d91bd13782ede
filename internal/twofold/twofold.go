// Package twofold computes with about 32 significant digits, by keeping each
// number as the sum of two float64 (Dekker, 1971).
//
// Every product is wrapped in float64(), which forbids the compiler to fuse it
// with a sum: the algorithms depend on each rounding.
package twofold

// Float is the number Hi + Lo, where Hi is the nearest float64.
type Float struct{ Hi, Lo float64 }

// Of returns x as a Float.
func Of(x float64) Float { return Float{Hi: x} }

// Neg returns −a.
func (a Float) Neg() Float { return Float{-a.Hi, -a.Lo} }

// Add returns a + b.
func (a Float) Add(b Float) Float {
	high, low := sum(a.Hi, b.Hi), sum(a.Lo, b.Lo)
	s := ordered(high.Hi, high.Lo+low.Hi)
	return ordered(s.Hi, s.Lo+low.Lo)
}

// Sub returns a − b.
func (a Float) Sub(b Float) Float { return a.Add(b.Neg()) }

// Mul returns a·b. Both must be below 1e300 in size.
func (a Float) Mul(b Float) Float {
	p := float64(a.Hi * b.Hi)
	a1, a2 := halves(a.Hi)
	b1, b2 := halves(b.Hi)
	lost := float64(a1*b1) - p + float64(a1*b2) + float64(a2*b1) + float64(a2*b2)
	return ordered(p, lost+(float64(a.Hi*b.Lo)+float64(a.Lo*b.Hi)))
}

// Div returns a/b.
func (a Float) Div(b Float) Float {
	q := a.Hi / b.Hi
	return ordered(q, a.Sub(b.Mul(Of(q))).Hi/b.Hi)
}

// sum returns a + b exactly.
func sum(a, b float64) Float {
	s := a + b
	v := s - a
	return Float{s, (a - (s - v)) + (b - v)}
}

// ordered returns a + b exactly, given |a| ≥ |b|.
func ordered(a, b float64) Float {
	s := a + b
	return Float{s, b - (s - a)}
}

// halves splits a into two numbers of 26 bits, whose products are exact.
func halves(a float64) (high, low float64) {
	t := float64((1<<27 + 1) * a)
	high = t - (t - a)
	return high, a - high
}
