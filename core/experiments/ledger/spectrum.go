package ledger

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"example.com/polylab/core/experiments/approx"
	"example.com/polylab/core/experiments/params"
	"example.com/polylab/core/experiments/spectrum"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/ortho"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// spectrumClaims checks Section 5 and Theorem 6.6.
func spectrumClaims() []claim {
	const (
		biased  = "spectrum?law=discrete:-1:0.1,1:0.9&dim=1&degree=1"
		uniform = "spectrum?law=uniform&dim=4&degree=2"
		skewed  = "spectrum?law=beta:2,5&dim=2&degree=4&figure=sigma"
	)
	return []claim{{
		ID:      "theorem-5.1-min",
		Claim:   "The smallest eigenvalue of Σ is at least the bound (20)",
		Measure: "the bound and the eigenvalue, for one input that is 1 nine times in ten and otherwise -1",
		Scale:   plain, Link: biased + "&quantity=lambda_min&figure=bounds", Table: "bounds", Judge: judgeBound("lambda_min", 1),
	}, {
		ID:      "theorem-5.1-max",
		Claim:   "The largest eigenvalue of Σ is at most the bound (21)",
		Measure: "the bound and the eigenvalue, for 4 uniform inputs at degree 2",
		Scale:   plain, Link: uniform + "&quantity=lambda_max&figure=bounds", Table: "bounds", Judge: judgeBound("lambda_max", 1),
	}, {
		ID:      "corollary-5.2",
		Claim:   "From 4 inputs on, the condition number of Σ is at most the bound (22)",
		Measure: "the bound and the condition number, for 4 uniform inputs at degree 2",
		Scale:   plain, Link: uniform + "&figure=bounds", Table: "bounds", Judge: judgeBound("condition", 4),
	}, {
		ID:      "remark-5.3",
		Claim:   "Every Hankel determinant of a law that is not constant is positive",
		Measure: "the value that D_2 should exceed, and D_2 of a fair sign",
		Scale:   plain, Link: "spectrum?law=rademacher&degree=2&figure=law",
		Judge: func(table.Result) (finding, error) {
			sign := ortho.Rademacher()
			last := hankelByDefinition(sign, 2)
			return finding{0, last, verdict(last > 1e-12, hankelByDefinition(sign, 1) > 1e-12)}, nil
		},
	}, {
		ID:      "lemma-5.7",
		Claim:   "A Hankel determinant is a mean product of squared differences between draws",
		Measure: "D_2 of a law on three points: by the printed product, which includes each draw minus itself, and as a determinant",
		Scale:   plain, Link: "spectrum?law=" + threePoints + "&degree=2&figure=law", Judge: judgeHankelProduct,
	}, {
		ID:      "lemma-5.9",
		Claim:   "Products of one input's orthonormal polynomials are orthonormal",
		Measure: "largest distance of their Gram matrix from the identity",
		Scale:   plain, Link: skewed, Table: "sigma",
		Judge: func(r table.Result) (finding, error) {
			gram := squareColumn(r.Table("sigma"), "orthonormal")
			identity := linalg.New(gram.Rows, gram.Rows)
			for i := range gram.Rows {
				identity.Set(i, i, 1)
			}
			return judgeSameMatrix(gram, identity), nil
		},
	}, {
		ID:      "lemma-5.10",
		Claim:   "Σ factors as V D V^T",
		Measure: "largest distance between the two sides",
		Scale:   plain, Link: skewed, Table: "sigma",
		Judge: func(r table.Result) (finding, error) {
			sigma := r.Table("sigma")
			v, d := squareColumn(sigma, "v"), squareColumn(sigma, "d")
			return judgeSameMatrix(product(v, product(d, v.T())), squareColumn(sigma, "monomial")), nil
		},
	}, {
		ID:      "lemma-5.11",
		Claim:   "The smallest squared singular value of V is at least one over the number of monomials",
		Measure: "the bound and the value, for one input that is 1 nine times in ten and otherwise -1",
		Scale:   plain, Link: biased + "&quantity=singular_v&figure=bounds", Table: "bounds", Judge: judgeBound("singular_v", 1),
	}, {
		ID:      "theorem-6.6",
		Claim:   "Replacing each activation by a polynomial within ε/L of it moves a network of depth L by at most ε",
		Measure: "ε, and how far ReLU's best parabola, which leaves [0, 1], moves two layers of positive weights",
		Scale:   plain, Link: "approx?activation=relu&degree=2&depth=2&twin=minimax&figure=twin", Table: "twin", Judge: judgeTwin,
	}}
}

// judgeBound reports a bound and its quantity at the row's link. The verdict
// also covers every suggested law up to degree 4, in leastDim to 6 dimensions.
func judgeBound(quantity string, leastDim int) func(table.Result) (finding, error) {
	return func(r table.Result) (finding, error) {
		var all table.Result
		all.Append(r)
		for _, text := range params.Law().Choices {
			law, err := ortho.ParseLaw(text)
			for d := leastDim; d <= 6 && err == nil; d++ {
				for k := 1; k <= 4 && err == nil; k++ {
					var part table.Result
					part, err = spectrum.Eigenvalues(law, d, k)
					all.Append(part)
				}
			}
			if err != nil {
				return finding{}, err
			}
		}
		always := func(column string) bool {
			return !slices.Contains(all.Table("bounds").Where("quantity", quantity).Numbers(column), 0)
		}
		shown := r.Table("bounds").Where("quantity", quantity)
		value := func(column string) float64 { return math.Pow(10, shown.Numbers(column)[shown.Len()-1]) }
		return finding{value("log10_printed"), value("log10_true"), verdict(always("printed_holds"), always("corrected_holds"))}, nil
	}
}

// hankelByDefinition returns D_n as the determinant of equation (19).
func hankelByDefinition(law ortho.Law, n int) float64 {
	c, hankel := ortho.Moments(law, 2*n), linalg.New(n+1, n+1)
	for i := range n + 1 {
		copy(hankel.Row(i), c[i:])
	}
	return linalg.Det(hankel)
}

const threePoints = "discrete:-1:0.25,0:0.5,1:0.25"

// judgeHankelProduct takes the mean in Lemma 5.7(1) over all triples of draws,
// with the product over all pairs as printed, and over pairs m < n.
func judgeHankelProduct(table.Result) (finding, error) {
	law, err := ortho.ParseLaw(threePoints)
	if err != nil {
		return finding{}, err
	}
	x, chance := law.Shape()
	mean := func(counts func(m, n int) bool) (sum float64) {
		for _, draws := range combin.Cartesian([]int{len(x), len(x), len(x)}) {
			term := 1.0 / 6
			for m, i := range draws {
				term *= chance[i]
				for n, j := range draws {
					if counts(m, n) {
						term *= (x[i] - x[j]) * (x[i] - x[j])
					}
				}
			}
			sum += term
		}
		return sum
	}
	printed, corrected := mean(func(_, _ int) bool { return true }), mean(func(m, n int) bool { return m < n })
	truth := hankelByDefinition(law, 2)
	return finding{printed, truth, verdict(math.Abs(printed-truth) < 1e-12, math.Abs(corrected-truth) < 1e-12)}, nil
}

// squareColumn views a column that lists a square matrix row by row.
func squareColumn(t *table.Table, column string) linalg.Matrix {
	side := int(math.Sqrt(float64(t.Len())))
	return kernel.View(side, side, t.Numbers(column))
}

// product returns a·b. Gonum's Mul would add to the page's download.
func product(a, b linalg.Matrix) linalg.Matrix {
	c := linalg.New(a.Rows, b.Cols)
	kernel.Gemm(1, a, b, 0, c)
	return c
}

func judgeSameMatrix(a, b linalg.Matrix) finding {
	distance := floats.Distance(a.Data, b.Data, math.Inf(1))
	return finding{0, distance, verdict(distance < 1e-10, false)}
}

// judgeTwin reports the minimax twin at the row's link, and tries the bounded
// one on both activations at every depth.
func judgeTwin(r table.Result) (finding, error) {
	repaired := true
	for _, activation := range []string{"relu", "sigmoid"} {
		for _, degree := range []string{"2", "7"} {
			plan, err := lab.Catalog{approx.Experiment()}.PlanTable("approx?vary=depth&activation="+activation+"&degree="+degree, "twin")
			if err != nil {
				return finding{}, err
			}
			run, err := lab.Runner{Library: lab.NewLibrary(nil)}.Run(context.Background(), plan)
			if err != nil {
				return finding{}, err
			}
			repaired = repaired && !slices.Contains(run.Table("twin").Numbers("within_bound"), 0)
		}
	}
	plain := r.Table("twin").Where("degree", 2)
	return finding{plain.Numbers("bound")[0], plain.Numbers("positive_gap")[0], verdict(plain.Numbers("within_bound")[0] == 1, repaired)}, nil
}
