// Package poly holds the polynomials of the paper: the multiplicity sets that
// index monomials, polynomials in several variables, least squares on them
// (Algorithm 1, T-OLS), and the best uniform approximation of a function of
// one variable.
//
// Monomials are ordered by total degree, then in descending lexicographic
// order: 1, x1, x2, x1², x1·x2, x2². Those of a lower degree are therefore a
// prefix of those of a higher one. Coefficients in one variable ascend from
// the constant.
//
// An argument that breaks a stated condition, or a negative size, is a panic.
package poly

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Infinite is the size |S| of the support of a continuous law.
const Infinite = math.MaxInt

// Omega returns ω(S,t) = min(|S| − 1, t) of equation (7). On |S| points, a
// higher power of x equals a combination of lower ones.
func Omega(support, t int) int {
	if support < 1 {
		panic("poly: the support must be at least 1, or Infinite for continuous inputs")
	}
	checkSizes(t)
	return min(support-1, t)
}

func checkSizes(sizes ...int) {
	if slices.Min(sizes) < 0 {
		panic("poly: a dimension or a degree is negative")
	}
}

func checkVariables(got, want int) {
	if got != want {
		panic("poly: the numbers of variables do not match")
	}
}

// Monomial is a multiplicity α: the exponents of x1^α1 ⋯ xd^αd.
type Monomial []int

// Degree returns |α|, the sum of the exponents.
func (m Monomial) Degree() int {
	degree := 0
	for _, power := range m {
		degree += power
	}
	return degree
}

// Compare orders monomials in the same variables as the package lists them.
func (m Monomial) Compare(other Monomial) int {
	checkVariables(len(m), len(other))
	return cmp.Or(cmp.Compare(m.Degree(), other.Degree()), slices.Compare(other, m))
}

// Name writes the monomial in the given variables, as in "1" or "age^2*dose".
// With none given they are x1, x2, …
func (m Monomial) Name(variables ...string) string {
	var factors []string
	for i, power := range m {
		if power == 0 {
			continue
		}
		name := fmt.Sprint("x", i+1)
		if variables != nil {
			name = variables[i]
		}
		if power > 1 {
			name += fmt.Sprint("^", power)
		}
		factors = append(factors, name)
	}
	return cmp.Or(strings.Join(factors, "*"), "1")
}

// Multiplicities lists the set F(s,t) of equation (5): the monomials in d
// variables of degree t with no exponent above s.
func Multiplicities(d, s, t int) []Monomial {
	checkSizes(d, s, t)
	var set []Monomial
	alpha := make(Monomial, d)
	var share func(i, left int) // shares out the degree that is left among α[i:]
	share = func(i, left int) {
		if left == 0 {
			set = append(set, slices.Clone(alpha))
			return
		}
		for ; i < d && left <= (d-i)*min(s, t); i++ {
			for alpha[i] = min(s, left); alpha[i] > 0; alpha[i]-- {
				share(i+1, left-alpha[i])
			}
		}
	}
	share(0, t)
	return set
}

// Monomials lists the set C of equation (17): the monomials in d variables of
// degree at most degree with no exponent above omega. Ask [Count] first if
// the arguments come from a user.
func Monomials(d, degree, omega int) []Monomial {
	checkSizes(d, degree, omega)
	var set []Monomial
	for t := 0; t <= degree; t++ {
		set = append(set, Multiplicities(d, omega, t)...)
	}
	return set
}

// Count returns |C|, the length of [Monomials], without listing them. It is
// exact below 2^53, and +Inf beyond the range of a float64. With omega ≥ degree
// it is the binomial coefficient of equation (12).
func Count(d, degree, omega int) float64 {
	checkSizes(d, degree, omega)
	if omega >= degree {
		return binomial(d, degree)
	}
	// |F(ω,t)| is the coefficient of z^t in (1 + z + … + z^ω)^d.
	sizes := make([]float64, min(degree, d*omega)+1)
	sizes[0] = 1
	for range d {
		for t := len(sizes) - 1; t > 0; t-- {
			for power := 1; power <= min(omega, t); power++ {
				sizes[t] += sizes[t-power]
			}
		}
	}
	count := 0.0
	for _, size := range sizes {
		count += size
	}
	return count
}

// binomial returns (a+b)!/(a!·b!).
func binomial(a, b int) float64 {
	c := 1.0
	for i := 1; i <= min(a, b) && !math.IsInf(c, 1); i++ {
		// c·n/i is whole. Dividing first keeps every step below the result.
		n, rest := float64(max(a, b))+float64(i), math.Mod(c, float64(i))
		c = math.Round((c-rest)/float64(i))*n + math.Round(rest*n/float64(i))
	}
	return c
}
