package student

import (
	"iter"
	"slices"
	"time"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/seeded"
)

// mapSide is the number of cells along each side of a map.
const mapSide = 32

// pair trains two students in two dimensions, side by side. They are as
// wide as any in the link, and differ only in that the second has one sample more.
type pair struct {
	setting
	trainer       trainer
	width, points int
	pause         time.Duration
}

func planMaps(v link.Values) (lab.Plan, error) {
	s, err := newSetting(v, 2)
	if err != nil {
		return lab.Plan{}, err
	}
	p := pair{s, newTrainer(v), slices.Max(v.Ints("widths")), v.Int("points"), time.Duration(v.Int("pause")) * time.Millisecond}
	return lab.Plan{Tasks: 1, Seconds: p.seconds(), Run: p.run}, s.checkMemory(p.width, p.points+1)
}

func (p pair) run(t *lab.Task) (table.Result, error) {
	trial, err := p.trial(1, p.points+1)
	if err != nil {
		return table.Result{}, err
	}
	points := pointsTable.New()
	for i, y := range trial.train.Y {
		points.Add(trial.train.X.At(i, 0), trial.train.X.At(i, 1), y)
	}
	t.Emit(table.Of(points))
	plane := trial.teacher.Label(plane())

	var fits [2]network.Fit
	var next [2]func() (network.Fit, bool)
	for i := range fits {
		pull, stop := iter.Pull(p.trainer.start(p.shape(p.width), trial.train.First(p.points+i), seeded.New(p.seed, 1, p.width)))
		defer stop()
		next[i] = pull
		fits[i], _ = pull()
	}
	for step, due, moving := 0, 0, true; moving; step++ {
		shown := fits
		moving = false
		for i := range fits {
			if step < p.trainer.steps && trial.relative(fits[i].Error) > goal {
				if fit, ok := next[i](); ok {
					fits[i], moving = fit, true
				}
			}
		}
		if step == due || !moving {
			t.Emit(p.frame(step, shown, trial, plane))
			due = nextFrame(step)
			time.Sleep(p.pause)
		}
		if err := t.Progress(float64(step) / float64(step+8)); err != nil {
			return table.Result{}, err
		}
	}
	return table.Result{}, nil
}

// nextFrame gives a frame to each early step, and to fewer and fewer of the later ones.
func nextFrame(step int) int { return max(step+1, 2*step-8) }

// plane returns the middles of a map's cells, row by row from the top left.
func plane() *mat.Dense {
	var x []float64
	for row := range mapSide {
		for column := range mapSide {
			x = append(x, float64(2*column+1)/mapSide-1, 1-float64(2*row+1)/mapSide)
		}
	}
	return mat.NewDense(len(x)/2, 2, x)
}

func (p pair) frame(step int, fits [2]network.Fit, trial trial, plane network.Data) table.Result {
	frames := framesTable.New()
	for i, fit := range fits {
		trainError := trial.relative(fit.Error)
		frames.Add(step, p.shape(p.width).Parameters(), p.threshold(), p.points+i,
			trainError, trial.relative(fit.Loss(trial.test)), outcome(trainError, fit.Diverged), p.support())
	}
	maps := mapsTable.New()
	first, second := fits[0].Predict(plane.X), fits[1].Predict(plane.X)
	for i, y := range plane.Y {
		maps.Add(step, plane.X.At(i, 0), plane.X.At(i, 1), y, first[i], second[i])
	}
	return table.Of(frames, maps, p.coefficients(step, trial.teacher, fits))
}

// coefficients multiplies the three networks out, if they are polynomials that are short enough to read.
func (p pair) coefficients(step int, teacher network.Network, fits [2]network.Fit) *table.Table {
	const maxMonomials, maxWeights = 15, 20000
	coefficients := coefficientsTable.New()
	if p.monomials <= maxMonomials && p.shape(max(p.width, p.teacherWidth)).Parameters() <= maxWeights {
		truth, first, second := teacher.Expand(), fits[0].Expand(), fits[1].Expand()
		for i, alpha := range truth.Monomials {
			if truth.Coefficients[i] != 0 {
				coefficients.Add(step, alpha.Name(), truth.Coefficients[i], first.Coefficient(alpha), second.Coefficient(alpha))
			}
		}
	}
	return coefficients
}
