package lab

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/link"
	"example.com/polylab/core/network"
	"example.com/polylab/core/seeded"
	"example.com/polylab/core/table"
)

// The setting of Theorems 3.5 and 3.7: ReLU in two dimensions, where N₅* is 64.
const (
	positiveDim     = 2
	positiveTeacher = 5   // the teacher's width
	positiveSamples = 100 // while the width varies
	positiveWidth   = 205 // while the sample size varies
)

// studentPositive fits non-negative outer weights on frozen neurons, and sets
// their norm beside that of a student whose weights cancel.
type studentPositive struct {
	included bool
	nu       float64
	seed     int
}

func planStudentPositive(v link.Values) (Plan, error) {
	p := studentPositive{v.Text("directions") == "included", v.Float("nu"), v.Int("seed")}
	return Plan{Tasks: v.Int("trials"), Run: p.run, Merge: Summarize(summarizeStudentPositive)}, nil
}

func (p studentPositive) run(t *Task) (table.Result, error) {
	number := t.Index + 1
	rng := seeded.New(p.seed, number)
	teacher := network.Teacher(network.Rectangle(positiveDim, positiveTeacher, 1, network.ReLU{}), rng)
	for j, a := range teacher.A {
		teacher.A[j] = math.Abs(a)
	}
	trial, err := newStudentTrial(teacher, positiveDim, positiveSamples, rng)
	if err != nil {
		return table.Result{}, err
	}
	rows := table.New("positives", "width", "samples", "trial", "train_error", "test_error", "outcome", "norm", "bound", "cancelling_norm")
	add := func(width, samples int) {
		data := trial.train.First(samples)
		student := p.frozen(teacher, width, seeded.New(p.seed, number, width)).FitNonNegative(data)
		cancelling := teacher.Cancelling((width-positiveTeacher)/2, p.nu, teacher.Layers[0].W.RawRowView(0))
		trainError := trial.relative(student.Loss(data))
		rows.Add(width, samples, number, trainError, trial.relative(student.Loss(trial.test)), studentOutcome(trainError, false),
			floats.Norm(student.A, 1), teacher.NormBound(), floats.Norm(cancelling.A, 1))
	}
	for _, samples := range []int{2, 5, 10, 20, 35, 50, 70} {
		add(positiveWidth, samples)
	}
	for _, width := range []int{7, 15, 35, 85, positiveWidth, 505, 1005} {
		add(width, positiveSamples)
	}
	return table.Of(rows), nil
}

// frozen returns a student whose rows point in random directions, and perhaps
// the teacher's, with the Euclidean norm 1/√d that the theorem asks for.
func (p studentPositive) frozen(teacher network.Network, width int, rng *rand.Rand) network.Network {
	student := network.Student(network.Rectangle(positiveDim, width, 1, network.ReLU{}), 1, rng)
	w := student.Layers[0].W
	if p.included {
		w.Slice(width-positiveTeacher, width, 0, positiveDim).(*mat.Dense).Copy(teacher.Layers[0].W)
	}
	for j := range width {
		floats.Scale(1/(math.Sqrt(positiveDim)*floats.Norm(w.RawRowView(j), 2)), w.RawRowView(j))
	}
	return student
}

func summarizeStudentPositive(joined table.Result, _ bool) table.Result {
	norms := table.New("norms", "width", "trials", "fits", "median", "low", "high", "bound", "cancelling")
	for _, group := range joined.Table("positives").Where("samples", positiveSamples).Groups("width") {
		median, low, high := medianAndRange(group.Numbers("norm"))
		norms.Add(group.Numbers("width")[0], group.Len(), group.Where("outcome", "fits").Len(), median, low, high,
			medianOf(group.Numbers("bound")), medianOf(group.Numbers("cancelling_norm")))
	}
	learning := table.New("learning", "samples", "width", "trials", "fits", "median", "low", "high")
	for _, group := range joined.Table("positives").Where("width", positiveWidth).Groups("samples") {
		fits := group.Where("outcome", "fits")
		median, low, high := medianAndRange(fits.Numbers("test_error"))
		learning.Add(group.Numbers("samples")[0], positiveWidth, group.Len(), fits.Len(), median, low, high)
	}
	joined.Tables = append(joined.Tables, norms, learning)
	return joined
}
