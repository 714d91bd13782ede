package network

import (
	"errors"
	"maps"
	"slices"
	"strconv"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/internal/fault"
)

// planRun returns the plan of a study that trains a link's network, and gives some of the tables about it.
func planRun(tables []table.Shape) func(link.Values) (lab.Plan, error) {
	return func(v link.Values) (lab.Plan, error) {
		r, err := readRecipe(v)
		if err != nil {
			return lab.Plan{}, err
		}
		return lab.Plan{Needs: needs(v), Tasks: 1, Seconds: r.seconds(), Run: func(t *lab.Task) (table.Result, error) {
			s, trained, err := train(t, r)
			if err != nil {
				return table.Result{}, err
			}
			result := s.frame(trained, true)
			result.Tables = slices.DeleteFunc(result.Tables, func(t *table.Table) bool {
				return !slices.ContainsFunc(tables, func(shape table.Shape) bool { return shape.Name == t.Name })
			})
			if trained.diverged {
				result = result.WithProblems("training", fault.Errorf("training diverged after step %d: lower the rate", trained.steps))
			}
			return result, nil
		}}, nil
	}
}

func train(t *lab.Task, r recipe) (*studio, *run, error) {
	d, err := loadData(r.values, t.Library)
	if err != nil {
		return nil, nil, err
	}
	start, err := r.start(d)
	if err != nil {
		return nil, nil, err
	}
	s, trained, steps := newStudio(newCourse(r, d)), newRun(start), r.values.Int("steps")
	trained.advance(s.course, steps, func() bool { return t.Progress(float64(trained.steps)/float64(steps)) != nil })
	trained.prepare(s.course)
	return s, trained, t.Stopped()
}

// comparedWidths are those of the networks whose twins are compared. Each has one layer of ReLUs.
var comparedWidths = []int{64, 256, 1024}

// planWidths trains networks of several widths alike, and judges the twins of each.
func planWidths(v link.Values) (lab.Plan, error) {
	return lab.Plan{Needs: needs(v), Tasks: len(comparedWidths), Run: func(t *lab.Task) (table.Result, error) {
		width := comparedWidths[t.Index]
		values := Experiment().Spec().Defaults().Values
		maps.Copy(values, v)
		maps.Copy(values, link.Values{"layers": strconv.Itoa(width), "activation": "relu", "rate": "0.05", "steps": "1500"})
		r, _ := readRecipe(values) // these values are right
		s, trained, err := train(t, r)
		if errors.Is(err, sandbox.ErrNoPoints) || errors.Is(err, lab.ErrNoFiles) {
			return table.Result{}, nil // the sandbox asks for them
		} else if err != nil {
			return table.Result{}, err
		}
		e := s.easel(fineLines)
		twins := twinOf(r, trained.net, e.grid, trained.pass.Predict(nil, e.x), sandbox.MostDegree)
		verdicts := judge(s.data, s.probes, twins, widened(trained.pass.Predict(nil, s.probeX)), sandbox.MostDegree)
		rows := widthsTable.New()
		for i := range verdicts.Len() {
			rows.Add(width, len(trained.net.Parameters), i+1, monomials(i+1), verdicts.Numbers("error")[i], verdicts.Numbers("agreement")[i])
		}
		return table.Of(rows), nil
	}}, nil
}

// planExpansion multiplies two quadratic neurons out.
func planExpansion(v link.Values) (lab.Plan, error) {
	weights := v.Floats("weights")
	if len(weights) != len(sandbox.Pair{}) {
		return lab.Plan{}, fault.Errorf("weights lists %d numbers, and two neurons have %d", len(weights), len(sandbox.Pair{}))
	}
	return lab.Plan{Tasks: 1, Run: func(*lab.Task) (table.Result, error) {
		pair, rows := sandbox.Pair(weights), expansionTable.New()
		for _, term := range sandbox.Terms {
			rows.Add(term.Name, pair.Share(0, term), pair.Share(1, term), pair.Coefficient(term))
		}
		return table.Of(rows), nil
	}}, nil
}
