// Package spectrum finds the eigenvalues of the monomials' covariance, beside the paper's bounds.
package spectrum

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/bounds"
	"example.com/polylab/core/experiments/params"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
)

// Experiment returns the chapter's computation.
func Experiment() lab.Experiment {
	uses := []string{"law", "dim", "degree"}
	return lab.Experiment{
		Name:    "spectrum",
		Summary: "Why are monomials hard to fit, and how do orthogonal polynomials help?",
		Params: []link.Param{
			params.Law(),
			link.Int("dim", "number of inputs", 4, 1, 1000).At(1, 2, 3, 4, 5, 6, 8, 10, 20, 50),
			link.Int("degree", "highest degree of a monomial", 6, 1, 30),
			link.Choice("quantity", "what to draw beside its bounds", "condition", "lambda_min", "lambda_max", "singular_v"),
		},
		Studies: []lab.Study{
			{Name: "spectrum", Uses: uses, Tables: []table.Shape{spectrumTable, boundsTable}, Plan: planEigenvalues},
			{Name: "law", Uses: []string{"law", "degree"}, Tables: []table.Shape{lawTable, polynomialsTable, momentsTable}, Plan: planLaw},
			{Name: "sigma", Uses: uses, Tables: []table.Shape{sigmaTable, shownTable}, Plan: planSigma},
		},
	}
}

// planEigenvalues finds the extreme eigenvalues of Σ at each degree, beside their bounds.
func planEigenvalues(v link.Values) (lab.Plan, error) {
	law, err := ortho.ParseLaw(v.Text("law"))
	if err != nil {
		return lab.Plan{}, err
	}
	d := v.Int("dim")
	return lab.Plan{Tasks: v.Int("degree"), Run: func(t *lab.Task) (table.Result, error) {
		return Eigenvalues(law, d, t.Index+1)
	}}, ortho.CheckSize(law, d, v.Int("degree"))
}

// Eigenvalues returns the rows of the tables spectrum and bounds for d inputs and degree k.
func Eigenvalues(law ortho.Law, d, k int) (table.Result, error) {
	sigma := ortho.NewCovariance(law, d, k)
	low, err := sigma.LambdaMin()
	if err != nil {
		return table.Result{}, err
	}
	high := max(sigma.LambdaMax(), low) // rounding can cross them when Σ is the identity
	spectrum := spectrumTable.New().
		Add(k, len(sigma.Monomials), low, high, high/low)

	limits := boundsTable.New()
	// side is 1 for an upper bound and −1 for a lower one. A tie holds.
	add := func(quantity string, side, value, printed, corrected float64) {
		log := math.Log10(value)
		limits.Add(k, quantity, log, printed, corrected, side*(printed-log) > -1e-9, side*(corrected-log) > -1e-9)
	}
	printed, corrected := bounds.Printed.Spectrum(law, d, k), bounds.Corrected.Spectrum(law, d, k)
	add("lambda_min", -1, low, printed.LambdaMin, corrected.LambdaMin)
	add("lambda_max", 1, high, printed.LambdaMax, corrected.LambdaMax)
	add("condition", 1, high/low, printed.Condition, corrected.Condition)
	add("singular_v", -1, sigma.SigmaMinSquaredV(), printed.SigmaMinSquaredV, corrected.SigmaMinSquaredV)
	return table.Of(spectrum, limits), nil
}

// planLaw traces the law and its first orthonormal polynomials, where the law
// has its mass, and lists its moments and Hankel determinants.
func planLaw(v link.Values) (lab.Plan, error) {
	law, err := ortho.ParseLaw(v.Text("law"))
	return lab.Plan{Tasks: 1, Run: func(*lab.Task) (table.Result, error) {
		shape, discrete := lawTable.New(), law.Support() != poly.Infinite
		x, height := law.Shape()
		low, high := 1.0, -1.0
		for i := range x {
			shape.Add(x[i], height[i], discrete)
			if discrete || height[i] > 0.003 {
				low, high = min(low, x[i]), max(high, x[i])
			}
		}

		family, polynomials := ortho.Orthonormal(law, min(v.Int("degree"), 4)), polynomialsTable.New()
		values := make([]float64, family.Omega()+1)
		for n := range values {
			for _, x := range floats.Span(make([]float64, 101), low, high) {
				family.Values(x, values)
				polynomials.Add(n, x, math.Pow(x, float64(n)), values[n])
			}
		}

		moments, hankel := momentsTable.New(), ortho.LogHankel(law, v.Int("degree"))
		for n, c := range ortho.Moments(law, v.Int("degree")) {
			moments.Add(n, c, hankel[n])
		}
		return table.Of(shape, polynomials, moments), nil
	}}, err
}

// planSigma lists the entries of Σ in both bases, and of V and D in Σ = VDVᵀ,
// for as many whole degrees as a picture can show. It leaves out inputs sooner
// than degree 2, where monomials start to overlap under a symmetric law. The
// cosine of two monomials says how alike they are, whatever their sizes.
func planSigma(v link.Values) (lab.Plan, error) {
	const side = 36
	law, err := ortho.ParseLaw(v.Text("law"))
	return lab.Plan{Tasks: 1, Run: func(*lab.Task) (table.Result, error) {
		d := min(v.Int("dim"), side-1)
		for ortho.Count(law, d, min(v.Int("degree"), 2)) > side {
			d--
		}
		k := ortho.HighestDegree(law, d, v.Int("degree"), side)
		sigma := ortho.NewCovariance(law, d, k)
		plain := ortho.Gram(law, sigma.Monomials, poly.Powers)
		orthonormal := ortho.Gram(law, sigma.Monomials, ortho.Orthonormal(law, k).Values)
		lower, diagonal := sigma.Decompose()
		entries := sigmaTable.New()
		for i, alpha := range sigma.Monomials {
			for j, beta := range sigma.Monomials {
				entry := 0.0
				if i == j {
					entry = diagonal[i]
				}
				cosine := plain.At(i, j) / math.Sqrt(plain.At(i, i)) / math.Sqrt(plain.At(j, j))
				entries.Add(alpha.Name(), beta.Name(), plain.At(i, j), cosine, orthonormal.At(i, j), lower.At(i, j), entry)
			}
		}
		whole := float64(len(sigma.Monomials)) == ortho.Count(law, v.Int("dim"), v.Int("degree"))
		return table.Of(entries, shownTable.New().Add(d, k, whole)), nil
	}}, err
}
