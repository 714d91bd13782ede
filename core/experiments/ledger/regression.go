package ledger

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/bounds"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
)

// regressionClaims checks Proposition 2.3 and Theorems 3.1 and 3.2.
func regressionClaims() []claim {
	const quadratic = "tols?activation=poly:1,1,1&dim=4&teacher=1000&degree=2"
	return []claim{{
		ID:      "proposition-2.3",
		Claim:   "ReLU and the sigmoid are admissible: a polynomial of least degree for each accuracy stays between 0 and 1",
		Measure: "lowest value of the only line within 1/4 of ReLU",
		Scale:   plain, Link: "approx?activation=relu&degree=1&figure=curve", Judge: judgeAdmissible,
	}, {
		ID:      "theorem-3.1a",
		Claim:   "With enough samples from any admissible law, T-OLS equals a polynomial teacher at every point of space",
		Measure: "test error inside the cube after training on its corners",
		Scale:   plain, Link: "tols?figure=cube&draws=100", Table: "off_cube",
		Judge: func(r table.Result) (finding, error) {
			// At full rank, more samples would not change the fit.
			fit := r.Table("off_cube")
			inside, corners := fit.Numbers("inside_error")[0], fit.Numbers("corner_error")[0]
			return finding{0, inside, verdict(inside < 1e-20, corners < 1e-20)}, nil
		},
	}, {
		ID:      "theorem-3.1b",
		Claim:   "With continuous inputs, as many samples as monomials give T-OLS a polynomial teacher exactly, whatever its width",
		Measure: "samples that recover a quadratic teacher with 4 inputs and 1000 neurons",
		Scale:   plain, Link: quadratic + "&figure=samples", Table: "samples",
		Judge: func(r table.Result) (finding, error) {
			count, needed := poly.Count(4, 2, 2), samplesThatRecover(r)
			return finding{count, needed, verdict(needed <= count, false)}, nil
		},
	}, {
		ID:      "equation-11",
		Claim:   "N1* samples are enough for T-OLS to recover a polynomial teacher",
		Measure: "samples for a quadratic teacher with 4 uniform inputs: asked for as printed, and needed",
		Scale:   samples, Link: quadratic + "&figure=sizes", Table: "samples",
		Judge: func(r table.Result) (finding, error) {
			asked, err := bounds.Printed.N1(ortho.Uniform(), 4, 2, 1)
			return judgeSamples(asked, samplesThatRecover(r)), err
		},
	}, {
		ID:      "theorem-3.2",
		Claim:   "At a degree set by the accuracy and the depth alone, T-OLS learns a ReLU teacher of any width",
		Measure: "mean squared test error at degree 4: promised, and the worst median of widths 2 to 1000 on 2000 samples",
		Scale:   plain, Link: "tols?activation=relu&dim=3&samples=2000&degree=4&unit=unscaled&figure=teachers", Table: "teachers",
		Judge: func(r table.Result) (finding, error) {
			const epsilon = 0.01
			degree, err := poly.Order(poly.Minimax, network.ReLU{}.At, math.Sqrt(epsilon/4))
			errors := r.Table("teachers").Where("degree", degree).Numbers("unscaled_error")
			worst := slices.Max(errors[:len(errors)-1]) // the last teacher is deeper
			return finding{epsilon, worst, verdict(worst <= epsilon, false)}, err
		},
	}}
}

// samplesThatRecover returns the size from which every fit of degree 2 in the sweep is exact.
func samplesThatRecover(r table.Result) float64 {
	sweep, needed := r.Table("samples").Where("degree", 2), math.Inf(1)
	for i, e := range slices.Backward(sweep.Numbers("test_error")) {
		if e > 1e-12 {
			break
		}
		needed = sweep.Numbers("samples")[i]
	}
	return needed
}

// judgeAdmissible looks at ε = 1/4, which only the minimax line attains, and
// then at the repaired polynomials: they must stay in range, and keep the
// orders O(1/ε) for ReLU and O(log 1/ε) for the sigmoid.
func judgeAdmissible(table.Result) (finding, error) {
	relu, sigmoid := network.ReLU{}.At, network.Sigmoid{}.At
	lowest, repaired := poly.Minimax(relu, 1).P.At(-1), true
	for degree := 1; degree <= 16; degree++ {
		q, p := poly.UnitRange(relu, degree), poly.Minimax(sigmoid, degree)
		repaired = repaired && q.Error <= 0.4/float64(degree) && p.Error <= math.Pow(4, -float64(degree))
		for _, x := range floats.Span(make([]float64, 201), -1, 1) {
			repaired = repaired && max(math.Abs(q.P.At(x)-0.5), math.Abs(p.P.At(x)-0.5)) <= 0.5+1e-12
		}
	}
	return finding{0, lowest, verdict(lowest >= 0, repaired)}, nil
}
