package tols

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/dense"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
	"example.com/polylab/internal/stats"
)

// planTeachers fits teachers of one layer and several widths, and one of mixed
// layers, on the same inputs. Every trial draws new teachers.
func planTeachers(v link.Values) (lab.Plan, error) {
	s, err := readSetting(v)
	if err != nil {
		return lab.Plan{}, err
	}
	mixed, err := parseLayers(s.dim, v.Text("layers"))
	if err != nil {
		return lab.Plan{}, err
	}
	var shapes []network.Shape
	var names []string
	for _, width := range []int{2, 10, 100, 1000} {
		shapes, names = append(shapes, network.Rectangle(s.dim, width, 1, s.sigma)), append(names, strconv.Itoa(width))
	}
	shapes, names = append(shapes, mixed), append(names, "mixed")

	trials, top := v.Int("trials"), ortho.HighestDegree(s.law, s.dim, s.degree, sweepMonomials)
	if top == 0 {
		return emptyPlan(), nil
	}
	seconds := s.sweepSeconds(v.Int("samples"), top)
	for _, shape := range shapes {
		seconds += float64(trials) * labelSeconds(shape, v.Int("samples"))
	}
	return lab.Plan{Tasks: top, Seconds: seconds, Run: func(t *lab.Task) (table.Result, error) {
		lessons, err := lab.Remember(t.Library, "tols teachers", fmt.Sprint(v), nil, func() ([]lesson, error) {
			return s.lessons(t, shapes, trials, v.Int("samples"))
		})
		if err != nil {
			return table.Result{}, err
		}
		degree := t.Index + 1
		result := teachersTable.New()
		errors := s.testErrors(lessons, degree)
		for i, shape := range shapes {
			var unscaled []float64 // the error (4), which Theorem 3.2 bounds
			for j := i * trials; j < (i+1)*trials; j++ {
				unscaled = append(unscaled, errors[j]*lessons[j].variance)
			}
			plainLow, plain, plainHigh := stats.Quartiles(unscaled)
			low, middle, high := stats.Quartiles(errors[i*trials : (i+1)*trials])
			result.Add(names[i], shape.Parameters(), degree, middle, low, high, plain, plainLow, plainHigh)
		}
		return table.Of(result), nil
	}}, poly.CheckSize(v.Int("samples"), s.dim, top, s.law.Support(), megabytes)
}

// lessons has several teachers of each shape label the same n inputs.
func (s setting) lessons(t *lab.Task, shapes []network.Shape, trials, n int) ([]lesson, error) {
	train, test := s.inputs(n)
	all := make([]lesson, len(shapes)*trials)
	for i := range all {
		l, err := s.newLesson(shapes[i/trials], seeded.New(s.seed, 3, i/trials, i%trials), train, test)
		if err == nil {
			err = t.Progress(float64(i) / float64(len(all)))
		}
		if err != nil {
			return nil, err
		}
		l.teacher = network.Network{} // its labels are all that is needed
		all[i] = l
	}
	return all, nil
}

// testErrors runs T-OLS on lessons that share their inputs. Ξ does not depend
// on the labels, so one factorization serves them all.
func (s setting) testErrors(lessons []lesson, degree int) []float64 {
	monomials := poly.Monomials(s.dim, degree, poly.Omega(s.law.Support(), degree))
	labels := linalg.New(len(lessons[0].train.Y), len(lessons))
	for j, l := range lessons {
		for i, y := range l.train.Y {
			labels.Set(i, j, y)
		}
	}
	train := dense.View(poly.Tensorize(lessons[0].train.X, monomials, s.options.Basis))
	q, _ := linalg.LeastSquares(train, labels, s.options.Ridge)
	predictions := linalg.New(len(lessons), testPoints)
	test := dense.View(poly.Tensorize(lessons[0].test.X, monomials, s.options.Basis))
	kernel.Gemm(1, q.T(), test.T(), 0, predictions)
	errors := make([]float64, len(lessons))
	for j, l := range lessons {
		errors[j] = l.relativeError(predictions.Row(j), l.test)
	}
	return errors
}

// parseLayers reads a shape such as 40:relu/6:poly:1,0,1.
func parseLayers(dim int, text string) (network.Shape, error) {
	shape := network.Shape{Dim: dim}
	for layer := range strings.SplitSeq(text, "/") {
		number, activation, _ := strings.Cut(layer, ":")
		width, err := strconv.Atoi(strings.TrimSpace(number))
		if err != nil || width < 1 || width > maxWidth || len(shape.Widths) == maxDepth {
			return shape, fault.Errorf("layers cannot be %.60q; it must list up to %d layers of 1 to %d neurons, as in 40:relu/6:sigmoid", text, maxDepth, maxWidth)
		}
		sigma, err := network.ParseActivation(activation)
		if err != nil {
			return shape, err
		}
		shape.Widths, shape.Activations = append(shape.Widths, width), append(shape.Activations, sigma)
	}
	return shape, nil
}
