package capacity

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/contour"
	"example.com/polylab/internal/fault"
)

const (
	// inputs counts the two coordinates of a point and a constant 1, whose weights act as biases.
	inputs       = 3
	teacherWidth = 10
	freshPoints  = 400
	studentSteps = 600
	// exact is the largest training error that counts as an exact fit.
	exact = 1e-20
	// mapLines is the number of lines, in each direction, of the grid on which maps are traced.
	mapLines = 49
)

// planStart trains students that differ only in the size of their first weights. Their errors
// are mean squares over the variance of the teacher's labels.
func planStart(v link.Values) (lab.Plan, error) {
	sigma, err := network.ParseActivation(v.Text("activation"))
	scales, trials := slices.Sorted(slices.Values(v.Floats("scales"))), v.Int("trials")
	points, width, seed := v.Int("points"), v.Int("students"), v.Int("seed")
	run := func(t *lab.Task) (table.Result, error) {
		scale, trial := scales[t.Index/trials], t.Index%trials+1
		rng := seeded.New(seed, trial)
		teacher := network.Teacher(network.Rectangle(inputs, teacherWidth, 1, sigma), rng)
		test, train := teacher.Label(scatter(freshPoints, rng)), teacher.Label(scatter(points, rng))
		mean, variance := stat.MeanVariance(test.Y, nil)
		if !(variance > 1e-24*mean*mean && variance < 1e50) {
			return table.Result{}, fault.Errorf("with this activation the teacher's labels are all alike, or overflow: choose another")
		}
		first := seeded.New(seed, trial, width)
		fit, _ := network.Train(func() network.Training {
			if t.Stopped() != nil {
				return nil
			}
			student := network.Student(network.Rectangle(inputs, width, 1, sigma), scale, first)
			return network.LevenbergMarquardt(student, train, network.Free)
		}, exact*variance/100, studentSteps)
		if err := t.Stopped(); err != nil {
			return table.Result{}, err
		}
		if fit.Diverged {
			return table.Result{}, errOverflow
		}
		maps, unit := mapsTable.New(), math.Sqrt(variance)
		if t.Index == 0 {
			var dots []byte
			for i := range points {
				dots = contour.AppendDot(dots, train.X.At(i, 0), train.X.At(i, 1))
			}
			shade(maps.Add(0, "dots", string(dots)), 0, teacher, mean, unit)
		}
		if trial == 1 {
			shade(maps, scale, fit.Network, mean, unit)
		}
		return table.Of(startsTable.New().Add(scale, trial, fit.Error/variance, fit.Loss(test)/variance, fit.Norm()), maps), nil
	}
	step := 1e-9 * float64(points) * float64(points+100) * float64(width+points) / 2
	tasks := len(scales) * trials
	return lab.Plan{Tasks: tasks, Seconds: step * studentSteps * float64(tasks), Run: run, Merge: lab.Summarize(withScales)}, err
}

// scatter draws inputs whose points are uniform on the square.
func scatter(n int, rng *rand.Rand) *mat.Dense {
	x := mat.NewDense(n, inputs, nil)
	for i := range n {
		x.SetRow(i, []float64{2*rng.Float64() - 1, 2*rng.Float64() - 1, 1})
	}
	return x
}

// shade outlines where a network is above or below a mean, by several multiples of a unit.
func shade(maps *table.Table, scale float64, n network.Network, mean, unit float64) {
	lines := floats.Span(make([]float64, mapLines), -1, 1)
	grid := mat.NewDense(mapLines*mapLines, inputs, nil)
	for i := range mapLines * mapLines {
		grid.SetRow(i, []float64{lines[i%mapLines], lines[i/mapLines], 1})
	}
	var above, below []float32
	for _, y := range n.Predict(grid) {
		height := float32(min(max((y-mean)/unit, -1e6), 1e6))
		above, below = append(above, height), append(below, -height)
	}
	tracer := contour.New(lines)
	for _, level := range []float32{0, 0.4, 0.8, 1.2, 1.6, 2, 3, 6} {
		maps.Add(scale, "above", tracer.Above(above, level)).Add(scale, "below", tracer.Above(below, level))
	}
}

func withScales(joined table.Result, _ bool) table.Result {
	scales := scalesTable.New()
	for _, trials := range joined.Table("starts").Groups("scale") {
		unfitted := 0
		for _, trainError := range trials.Numbers("train_error") {
			if trainError > exact {
				unfitted++
			}
		}
		scales.Add(append([]any{trials.Numbers("scale")[0], unfitted}, spread(trials)...)...)
	}
	return table.Result{Tables: append(slices.Clip(joined.Tables), scales)}
}
