package lab

import (
	"iter"
	"slices"
	"time"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/link"
	"example.com/polylab/core/network"
	"example.com/polylab/core/seeded"
	"example.com/polylab/core/table"
)

// studentMapSide is the number of cells along each side of a map.
const studentMapSide = 32

// studentMaps trains two students in two dimensions, side by side. They are as
// wide as any in the link, and differ only in that the second has one sample more.
type studentMaps struct {
	studentSetting
	trainer       studentTrainer
	width, points int
	pause         time.Duration
}

func planStudentMaps(v link.Values) (Plan, error) {
	s, err := newStudentSetting(v, 2)
	if err != nil {
		return Plan{}, err
	}
	m := studentMaps{s, newStudentTrainer(v), slices.Max(v.Ints("widths")), v.Int("points"), time.Duration(v.Int("pause")) * time.Millisecond}
	return Plan{Tasks: 1, Seconds: m.seconds(), Run: m.run}, s.checkMemory(m.width, m.points+1)
}

func (m studentMaps) run(t *Task) (table.Result, error) {
	trial, err := m.trial(1, m.points+1)
	if err != nil {
		return table.Result{}, err
	}
	points := table.New("points", "x1", "x2", "label")
	for i, y := range trial.train.Y {
		points.Add(trial.train.X.At(i, 0), trial.train.X.At(i, 1), y)
	}
	t.Emit(table.Of(points))
	plane := trial.teacher.Label(studentPlane())

	var fits [2]network.Fit
	var next [2]func() (network.Fit, bool)
	for i := range fits {
		pull, stop := iter.Pull(m.trainer.start(m.shape(m.width), trial.train.First(m.points+i), seeded.New(m.seed, 1, m.width)))
		defer stop()
		next[i] = pull
		fits[i], _ = pull()
	}
	for step, due, moving := 0, 0, true; moving; step++ {
		shown := fits
		moving = false
		for i := range fits {
			if step < m.trainer.steps && trial.relative(fits[i].Error) > studentGoal {
				if fit, ok := next[i](); ok {
					fits[i], moving = fit, true
				}
			}
		}
		if step == due || !moving {
			t.Emit(m.frame(step, shown, trial, plane))
			due = studentNextFrame(step)
			time.Sleep(m.pause)
		}
		if err := t.Progress(float64(step) / float64(step+8)); err != nil {
			return table.Result{}, err
		}
	}
	return table.Result{}, nil
}

// studentNextFrame gives a frame to each early step, and to fewer and fewer of the later ones.
func studentNextFrame(step int) int { return max(step+1, 2*step-8) }

// studentPlane returns the middles of a map's cells, row by row from the top left.
func studentPlane() *mat.Dense {
	var x []float64
	for row := range studentMapSide {
		for column := range studentMapSide {
			x = append(x, float64(2*column+1)/studentMapSide-1, 1-float64(2*row+1)/studentMapSide)
		}
	}
	return mat.NewDense(len(x)/2, 2, x)
}

func (m studentMaps) frame(step int, fits [2]network.Fit, trial studentTrial, plane network.Data) table.Result {
	frames := table.New("frames", "step", "weights", "monomials", "samples", "train_error", "test_error", "outcome")
	for i, fit := range fits {
		trainError := trial.relative(fit.Error)
		frames.Add(step, m.shape(m.width).Parameters(), m.monomials, m.points+i,
			trainError, trial.relative(fit.Loss(trial.test)), studentOutcome(trainError, fit.Diverged))
	}
	maps := table.New("maps", "step", "x1", "x2", "teacher", "first", "second")
	first, second := fits[0].Predict(plane.X), fits[1].Predict(plane.X)
	for i, y := range plane.Y {
		maps.Add(step, plane.X.At(i, 0), plane.X.At(i, 1), y, first[i], second[i])
	}
	return table.Of(frames, maps, m.coefficients(step, trial.teacher, fits))
}

// coefficients multiplies the three networks out, if they are polynomials that are short enough to read.
func (m studentMaps) coefficients(step int, teacher network.Network, fits [2]network.Fit) *table.Table {
	const maxMonomials, maxWeights = 15, 20000
	coefficients := table.New("coefficients", "step", "term", "teacher", "first", "second")
	if m.monomials <= maxMonomials && m.shape(max(m.width, m.teacherWidth)).Parameters() <= maxWeights {
		truth, first, second := teacher.Expand(), fits[0].Expand(), fits[1].Expand()
		for i, alpha := range truth.Monomials {
			if truth.Coefficients[i] != 0 {
				coefficients.Add(step, alpha.Name(), truth.Coefficients[i], first.Coefficient(alpha), second.Coefficient(alpha))
			}
		}
	}
	return coefficients
}
