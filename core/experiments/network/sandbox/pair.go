package sandbox

// Pair is the weights of two quadratic neurons, whose network is
//
//	a₁(w₁₁x₁ + w₁₂x₂ + b₁)² + a₂(w₂₁x₁ + w₂₂x₂ + b₂)²,
//
// in the order w₁₁, w₁₂, b₁, a₁, w₂₁, w₂₂, b₂, a₂.
type Pair [8]float64

// Term is a monomial of a neuron's square: the product of two of x₁, x₂ and 1, which arises Times times.
type Term struct {
	Name          string
	First, Second int
	Times         float64
}

// Terms lists the monomials.
var Terms = []Term{{"x₁²", 0, 0, 1}, {"x₁x₂", 0, 1, 2}, {"x₂²", 1, 1, 1}, {"x₁", 0, 2, 2}, {"x₂", 1, 2, 2}, {"1", 2, 2, 1}}

// Square returns a term's coefficient in one neuron's square.
func (p Pair) Square(neuron int, t Term) float64 {
	return t.Times * p[4*neuron+t.First] * p[4*neuron+t.Second]
}

// Share returns what one neuron adds to a term's coefficient.
func (p Pair) Share(neuron int, t Term) float64 { return p[4*neuron+3] * p.Square(neuron, t) }

// Coefficient returns a term's coefficient in the network.
func (p Pair) Coefficient(t Term) float64 { return p.Share(0, t) + p.Share(1, t) }

// Polynomial returns the value at a point of the network as it is multiplied out.
func (p Pair) Polynomial(x1, x2 float64) (sum float64) {
	factors := [...]float64{x1, x2, 1}
	for _, t := range Terms {
		sum += p.Coefficient(t) * factors[t.First] * factors[t.Second]
	}
	return sum
}
