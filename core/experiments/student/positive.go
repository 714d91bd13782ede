package student

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/stats"
)

// The setting of Theorems 3.5 and 3.7: ReLU in two dimensions, where N₅* is 64.
const (
	// PositiveDim is the number of inputs.
	PositiveDim     = 2
	positiveTeacher = 5   // the teacher's width
	positiveSamples = 100 // while the width varies
	positiveWidth   = 205 // while the sample size varies
)

// positive fits non-negative outer weights on frozen neurons, and sets
// their norm beside that of a student whose weights cancel.
type positive struct {
	source
	included bool
	nu       float64
}

func planPositive(v link.Values) (lab.Plan, error) {
	from, err := newSource(v)
	p := positive{from, v.Text("directions") == "included", v.Float("nu")}
	return lab.Plan{Tasks: v.Int("trials"), Run: p.run, Merge: lab.Summarize(summarizePositive)}, err
}

// bound returns that of Theorem 3.5, which needs exact labels and a density that is bounded below on
// all of [−1, 1]. It is NaN with noise, and for any law but the uniform one.
func (p positive) bound(teacher network.Network) float64 {
	if p.noise > 0 || p.law != ortho.Uniform() {
		return math.NaN()
	}
	return teacher.NormBound()
}

func (p positive) run(t *lab.Task) (table.Result, error) {
	number := t.Index + 1
	rng := seeded.New(p.seed, number)
	teacher := network.Teacher(network.Rectangle(PositiveDim, positiveTeacher, 1, network.ReLU{}), rng)
	for j, a := range teacher.A {
		teacher.A[j] = math.Abs(a)
	}
	trial, err := p.label(number, teacher, positiveSamples, rng)
	if err != nil {
		return table.Result{}, err
	}
	rows := positivesTable.New()
	add := func(width, samples int) {
		data := trial.train.First(samples)
		student := p.frozen(teacher, width, seeded.New(p.seed, number, width)).FitNonNegative(data)
		cancelling := teacher.Cancelling((width-positiveTeacher)/2, p.nu, teacher.Layers[0].W.RawRowView(0))
		trainError := trial.relative(student.Loss(data))
		rows.Add(width, samples, number, trainError, trial.relative(student.Loss(trial.test)), outcome(trainError, false),
			floats.Norm(student.A, 1), p.bound(teacher), floats.Norm(cancelling.A, 1))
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
func (p positive) frozen(teacher network.Network, width int, rng *rand.Rand) network.Network {
	student := network.Student(network.Rectangle(PositiveDim, width, 1, network.ReLU{}), 1, rng)
	w := student.Layers[0].W
	if p.included {
		w.Slice(width-positiveTeacher, width, 0, PositiveDim).(*mat.Dense).Copy(teacher.Layers[0].W)
	}
	for j := range width {
		floats.Scale(1/(math.Sqrt(PositiveDim)*floats.Norm(w.RawRowView(j), 2)), w.RawRowView(j))
	}
	return student
}

func summarizePositive(joined table.Result, _ bool) table.Result {
	norms := normsTable.New()
	for _, group := range joined.Table("positives").Where("samples", positiveSamples).Groups("width") {
		median, low, high := stats.MedianAndRange(group.Numbers("norm"))
		norms.Add(group.Numbers("width")[0], group.Len(), group.Where("outcome", "fits").Len(), median, low, high,
			stats.Median(group.Numbers("bound")), stats.Median(group.Numbers("cancelling_norm")))
	}
	learning := learningTable.New()
	for _, group := range joined.Table("positives").Where("width", positiveWidth).Groups("samples") {
		fits := group.Where("outcome", "fits")
		median, low, high := stats.MedianAndRange(fits.Numbers("test_error"))
		unfitTrain, unfitTest := misfits(group)
		learning.Add(group.Numbers("samples")[0], positiveWidth, group.Len(), fits.Len(), median, low, high, unfitTrain, unfitTest)
	}
	joined.Tables = append(joined.Tables, norms, learning)
	return joined
}
