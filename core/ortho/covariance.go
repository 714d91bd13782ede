package ortho

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/poly"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/linalg"
)

// Covariance is the matrix Σ = E[𝒳𝒳ᵀ] of Theorem 5.1, where 𝒳 lists the
// monomials of degree at most k in d independent coordinates.
//
// Let the rows of T hold the coefficients of the orthonormal T_α of equation
// (33), and L = T⁻¹ the values E[X_α·T_β]. Then Σ = L·Lᵀ and Σ⁻¹ = Tᵀ·T.
type Covariance struct {
	// Monomials is the multiplicity set C, which indexes rows and columns.
	Monomials []poly.Monomial

	family Family
	chains fibers
}

// Count returns |C|: how many monomials of degree at most k in d coordinates
// the law can tell apart.
func Count(law Law, d, k int) float64 { return poly.Count(d, k, poly.Omega(law.Support(), k)) }

// HighestDegree returns the highest degree, up to k, that adds monomials and
// has a [Count] of at most limit. It may be 0.
func HighestDegree(law Law, d, k int, limit float64) int {
	for k > 0 && (Count(law, d, k) > limit || Count(law, d, k) == Count(law, d, k-1)) {
		k--
	}
	return k
}

// Limits of [CheckSize].
const (
	maxMonomials = 50000
	maxExponents = 5e6
)

// CheckSize refuses a Σ whose eigenvalues would take too much time or memory.
func CheckSize(law Law, d, k int) error {
	count := Count(law, d, k)
	if limit := min(maxMonomials, math.Floor(maxExponents/float64(d))); count > limit {
		return fault.Errorf("degree %d in %d dimensions has %s monomials, and the limit is %.0f", k, d, fault.Count(count), limit)
	}
	return nil
}

// NewCovariance returns Σ for d ≥ 1 coordinates and degree k, which should pass [CheckSize].
func NewCovariance(law Law, d, k int) Covariance {
	if d < 1 {
		panic("ortho: the dimension must be at least 1")
	}
	family := Orthonormal(law, k)
	monomials := poly.Monomials(d, k, family.Omega())
	return Covariance{monomials, family, newFibers(monomials)}
}

// LambdaMax returns λ_max(Σ).
func (s Covariance) LambdaMax() float64 {
	return s.squaredNorm(s.family.powers(s.family.Omega()))
}

// LambdaMin returns λ_min(Σ) as 1/λ_max(Σ⁻¹). That is accurate however small
// it is, whereas an eigensolver that is given Σ sees nothing below 1e-16.
// It fails if the result would leave the range of a float64.
func (s Covariance) LambdaMin() (float64, error) {
	if s.LogTraceOfInverse() > 300 {
		return 0, fault.Errorf("the smallest eigenvalue is about 1e-%.0f, too small to compute: lower the degree or widen the law", s.LogTraceOfInverse())
	}
	return 1 / s.squaredNorm(s.family.Coefficients()), nil
}

// LogTraceOfInverse returns log10 of trace(Σ⁻¹) = Σ_α Π_i ‖t_{α_i}‖².
func (s Covariance) LogTraceOfInverse() float64 {
	norms, terms := s.family.LogNorms(), make([]float64, len(s.Monomials))
	for i, alpha := range s.Monomials {
		for _, n := range alpha {
			terms[i] += 2 * norms[n] * math.Ln10
		}
	}
	return floats.LogSumExp(terms) / math.Ln10
}

// SigmaMinSquaredV returns σ_min²(V), which Lemma 5.11 bounds. The rows of V⁻¹
// are the coefficients of the monic orthogonal polynomials.
func (s Covariance) SigmaMinSquaredV() float64 { return 1 / s.squaredNorm(s.family.Monic()) }

// squaredNorm returns λ_max(MᵀM) for the matrix M that extends table t.
func (s Covariance) squaredNorm(t [][]float64) float64 {
	return largestEigenvalue(len(s.Monomials), func(v []float64) {
		s.chains.multiply(t, v)
		s.chains.multiplyTransposed(t, v)
	})
}

// Decompose returns V and the diagonal of D in Σ = V·D·Vᵀ, equation (44).
// V is lower triangular with a diagonal of ones, and takes |C|² numbers.
func (s Covariance) Decompose() (v *mat.Dense, d []float64) {
	powers := s.family.powers(s.family.Omega())
	v = products(s.Monomials, func(i, j int) float64 {
		if i < j {
			return 0
		}
		return powers[i][j] / powers[j][j]
	})
	squares := products(s.Monomials, func(i, _ int) float64 { return powers[i][i] * powers[i][i] })
	for i := range s.Monomials {
		d = append(d, squares.At(i, i))
	}
	return v, d
}

// Gram returns E[ξξᵀ], where ξ is a row of Ξ for the given monomials and
// basis. With nil or poly.Powers that is Σ, and with the law's own [Family.Values]
// it is the identity, by equation (35).
func Gram(law Law, monomials []poly.Monomial, basis poly.Basis) *mat.Dense {
	if basis == nil {
		basis = poly.Powers
	}
	omega := 0
	for _, alpha := range monomials {
		omega = max(omega, slices.Max(alpha))
	}
	nodes, weights := quadrature(law, omega)
	table, values := linalg.New(omega+1, omega+1), make([]float64, omega+1)
	for node, x := range nodes {
		basis(x, values)
		for i, value := range values {
			floats.AddScaled(table.Row(i), weights[node]*value, values)
		}
	}
	return products(monomials, table.At)
}

// products returns the matrix of Π_i factor(α_i, β_i), which is how the
// independence of the coordinates enters in equations (37) and (38).
func products(monomials []poly.Monomial, factor func(i, j int) float64) *mat.Dense {
	m := mat.NewDense(len(monomials), len(monomials), nil)
	for row, alpha := range monomials {
		for column, beta := range monomials {
			product := 1.0
			for i := range alpha {
				product *= factor(alpha[i], beta[i])
			}
			m.Set(row, column, product)
		}
	}
	return m
}

// quadrature returns a discrete law with the same moments c_0 … c_{2ω}. For a
// continuous law that is Gauss's rule, whose nodes are the zeros of T_{ω+1}.
func quadrature(law Law, omega int) (nodes, weights []float64) {
	if law.Support() != poly.Infinite {
		return law.Shape()
	}
	f, values := law.family(omega), make([]float64, omega+1)
	nodes = linalg.Eigenvalues(linalg.Tridiagonal(f.a, f.b))
	for _, x := range nodes {
		f.Values(x, values)
		weights = append(weights, 1/floats.Dot(values, values))
	}
	return nodes, weights
}
