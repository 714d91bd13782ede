package poly

import (
	"math"
	"slices"
)

// Polynomial is Σ Coefficients[i]·x^Monomials[i], with the monomials distinct
// and in the package's order. The zero value is the polynomial 0. Operations
// leave their operands alone, and results may share monomials with them.
type Polynomial struct {
	Monomials    []Monomial
	Coefficients []float64
}

// Constant returns c as a polynomial in d variables.
func Constant(d int, c float64) Polynomial {
	return Polynomial{Multiplicities(d, 0, 0), []float64{c}}
}

// Linear returns ⟨w, x⟩.
func Linear(w []float64) Polynomial {
	return Polynomial{Multiplicities(len(w), 1, 1), slices.Clone(w)}
}

// At returns p(x).
func (p Polynomial) At(x []float64) float64 {
	sum := 0.0
	for i, alpha := range p.Monomials {
		checkVariables(len(x), len(alpha))
		term := p.Coefficients[i]
		for j, power := range alpha {
			if power > 0 {
				term *= math.Pow(x[j], float64(power))
			}
		}
		sum += term
	}
	return sum
}

// Coefficient returns the coefficient of x^alpha, which is 0 if p has no such term.
func (p Polynomial) Coefficient(alpha Monomial) float64 {
	if i, ok := slices.BinarySearchFunc(p.Monomials, alpha, Monomial.Compare); ok {
		return p.Coefficients[i]
	}
	return 0
}

// Plus returns p + c·q.
func (p Polynomial) Plus(c float64, q Polynomial) Polynomial {
	n := max(len(p.Monomials), len(q.Monomials))
	sum := Polynomial{make([]Monomial, 0, n), make([]float64, 0, n)}
	i := 0
	for j, alpha := range q.Monomials {
		coefficient := c * q.Coefficients[j]
		for ; i < len(p.Monomials) && p.Monomials[i].Compare(alpha) <= 0; i++ {
			if slices.Equal(p.Monomials[i], alpha) {
				coefficient += p.Coefficients[i]
			} else {
				sum.add(p.Monomials[i], p.Coefficients[i])
			}
		}
		sum.add(alpha, coefficient)
	}
	for ; i < len(p.Monomials); i++ {
		sum.add(p.Monomials[i], p.Coefficients[i])
	}
	return sum
}

func (p *Polynomial) add(alpha Monomial, coefficient float64) {
	p.Monomials = append(p.Monomials, alpha)
	p.Coefficients = append(p.Coefficients, coefficient)
}

// Times returns p·q.
func (p Polynomial) Times(q Polynomial) Polynomial {
	var product Polynomial
	for j, beta := range q.Monomials {
		// Multiplying every term by x^β keeps their order.
		shifted := Polynomial{make([]Monomial, len(p.Monomials)), p.Coefficients}
		for i, alpha := range p.Monomials {
			checkVariables(len(alpha), len(beta))
			shifted.Monomials[i] = slices.Clone(alpha)
			for k, power := range beta {
				shifted.Monomials[i][k] += power
			}
		}
		product = product.Plus(q.Coefficients[j], shifted)
	}
	return product
}

// Into returns Σ outer[t]·p^t: p put into a polynomial of one variable.
// p must have at least one term.
func (p Polynomial) Into(outer []float64) Polynomial {
	one := Constant(len(p.Monomials[0]), 1)
	var result Polynomial
	for _, c := range slices.Backward(outer) {
		result = result.Times(p).Plus(c, one)
	}
	return result
}
