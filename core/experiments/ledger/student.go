package ledger

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/bounds"
	"example.com/polylab/core/experiments/student"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/seeded"
)

// studentClaims checks Theorems 3.3 to 3.7.
func studentClaims() []claim {
	const positive = "student?figure=positive"
	// Labels lie in [−1, 1], so an error below ε times their variance is below ε.
	relu := func(dim int) bounds.Problem {
		return bounds.Problem{Law: ortho.Uniform(), Dim: dim, Depth: 1, Activation: network.ReLU{}.At, Epsilon: 0.1}
	}
	return []claim{{
		ID:      "theorem-3.3a",
		Claim:   "With enough samples from any admissible law, a polynomial student that fits them equals its teacher at every point of space",
		Measure: "gap at (1, 0) between two networks that agree on all four corners of the square",
		Scale:   plain, Link: "ledger?rows=theorem-3.3a&figure=recheck", Judge: judgeStudentOnCorners,
	}, {
		ID:      "theorem-3.3b",
		Claim:   "With continuous inputs, a polynomial student that fits as many samples as there are monomials equals its teacher, whatever its width",
		Measure: "samples that students of width 8 to 1024 need, for a quadratic teacher with 4 inputs and 1000 neurons",
		Scale:   plain, Link: "student?teacher=1000&figure=cliff", Table: "widths",
		Judge: func(r table.Result) (finding, error) {
			count, needed := r.Table("widths").Numbers("monomials")[0], slices.Max(r.Table("widths").Numbers("samples_needed"))
			return finding{count, needed, verdict(needed <= count, false)}, nil
		},
	}, {
		ID:      "theorem-3.4",
		Claim:   "A ReLU student within the norm limits that fits enough samples predicts well, whatever its width",
		Measure: "samples for an error of 0.1 with 4 inputs: asked for as printed, and enough at widths 64 to 1024",
		Scale:   samples, Table: "medians",
		Link: "student?activation=relu&norms=unit&teacher=64&widths=64,256,1024&samples=3,6,10,15,30,50&figure=cliff",
		Judge: func(r table.Result) (finding, error) {
			asked, err := bounds.Printed.N4(relu(4))
			found := judgeSamples(asked, samplesForError(r.Table("medians"), relu(4).Epsilon))
			if slices.Max(r.Table("students").Numbers("norm")) > 1+1e-12 { // the students are not the theorem's
				found.Verdict = verdict(false, false)
			}
			return found, err
		},
	}, {
		ID:      "theorem-3.5",
		Claim:   "A ReLU student with non-negative outer weights that fits enough samples has small weights, whatever its width",
		Measure: "sum of the outer weights, for inputs that fill the square: the bound, and the largest at widths 7 to 1005",
		Scale:   plain, Link: positive, Table: "norms", Judge: judgeSelfRegularization,
	}, {
		ID:      "theorem-3.7",
		Claim:   "Such a student also predicts well, with no limit set on its weights",
		Measure: "samples for an error of 0.1 with 2 inputs: asked for as printed, and enough at width 205",
		Scale:   samples, Link: positive, Table: "norms",
		Judge: func(r table.Result) (finding, error) {
			asked, err := bounds.Printed.N6(relu(student.PositiveDim), 1)
			return judgeSamples(asked, samplesForError(r.Table("learning"), relu(student.PositiveDim).Epsilon)), err
		},
	}}
}

// samplesForError returns the size from which, at every width in a table of
// medians, most students fit and their median error is at most epsilon.
func samplesForError(medians *table.Table, epsilon float64) float64 {
	needed := math.Inf(1)
	for _, size := range slices.Backward(medians.Groups("samples")) {
		if !(slices.Max(size.Numbers("median")) <= epsilon) || 2*slices.Min(size.Numbers("fits")) <= size.Numbers("trials")[0] {
			break
		}
		needed = size.Numbers("samples")[0]
	}
	return needed
}

// judgeStudentOnCorners sets the network x₁² beside x₂², which no sample of
// signs can tell apart. The corrected claim, that a student equals its teacher
// wherever samples can fall, is tried on the corners of a cube in 8 dimensions,
// of which the student sees at most 60 of 256.
func judgeStudentOnCorners(table.Result) (finding, error) {
	square := func(w ...float64) network.Network {
		return network.Network{Layers: []network.Layer{{W: mat.NewDense(1, 2, w), Sigma: network.Polynomial{0, 0, 1}}}, A: []float64{1}}
	}
	gap := func(x ...float64) float64 {
		return math.Sqrt(square(1, 0).Loss(square(0, 1).Label(mat.NewDense(len(x)/2, 2, x))))
	}
	fits, inside := gap(1, 1, 1, -1, -1, 1, -1, -1) == 0, gap(1, 0)

	rng, sigma := seeded.New(1), network.Polynomial{1, 1, 1}
	teacher := network.Teacher(network.Rectangle(8, 10, 1, sigma), rng)
	corners := func(n int) network.Data { return teacher.Label(ortho.Sample(ortho.Rademacher(), rng, n, 8)) }
	student := network.Student(network.Rectangle(8, 256, 1, sigma), 1, rng).FitOuter(corners(60))
	return finding{0, inside, verdict(!fits || inside == 0, student.Loss(corners(2000)) < 1e-20)}, nil
}

// judgeSelfRegularization tries the theorem as printed on inputs uniform on
// [0, 1], where a neuron with negative weights never fires and so can carry any
// outer weight. The corrected claim wants inputs that fill [−1, 1], as the experiment's do.
func judgeSelfRegularization(r table.Result) (finding, error) {
	neuron := func(a, w float64) network.Network {
		return network.Network{Layers: []network.Layer{{W: mat.NewDense(1, 2, []float64{w, w}), Sigma: network.ReLU{}}}, A: []float64{a}}
	}
	teacher := neuron(1, 0.5)
	student, x := teacher.Join(neuron(1000, -0.5)), ortho.Sample(ortho.Uniform(), seeded.New(1), 1000, 2)
	x.Apply(func(_, _ int, value float64) float64 { return math.Abs(value) }, x)
	refuted := student.Loss(teacher.Label(x)) == 0 && floats.Norm(student.A, 1) > teacher.NormBound()

	norms := r.Table("norms")
	largest, bound := slices.Max(norms.Numbers("high")), norms.Numbers("bound")[0]
	within := largest <= bound && slices.Equal(norms.Numbers("fits"), norms.Numbers("trials"))
	return finding{bound, largest, verdict(within && !refuted, within)}, nil
}
