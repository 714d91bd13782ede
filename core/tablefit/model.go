package tablefit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/progress"
	"example.com/polylab/internal/twofold"
)

// Model answers a problem: with one polynomial for a quantity, or with one for
// each class, which is fitted to 1 on that class and 0 elsewhere. The highest wins.
type Model struct {
	*Problem
	Fits []Fit
}

// Solve fits the model of a degree.
func (p *Problem) Solve(degree int, report progress.Func) (Model, error) {
	m := Model{Problem: p}
	for k := range p.targets {
		h, err := p.output(k).Fit(degree, p.stage(report, k))
		if err != nil {
			return m, err
		}
		h.Lines, h.Actual = nil, nil // the problem has them, once for all classes
		m.Fits = append(m.Fits, h)
	}
	return m, nil
}

// output returns the problem of one target.
func (p *Problem) output(k int) *Problem {
	one := *p
	one.y = p.targets[k]
	return &one
}

func (p *Problem) stage(report progress.Func, k int) progress.Func {
	n := float64(len(p.targets))
	return report.Stage(float64(k)/n, float64(k+1)/n)
}

// classOf returns the index of a fitted row's class.
func (p *Problem) classOf(row int32) int {
	return slices.Index(p.target.codes, p.target.column.levels.ofRow[row])
}

// Terms returns the table "coefficients" or, with classes, "class_coefficients".
func (m Model) Terms() *table.Table {
	if m.Classes == nil {
		return m.Fits[0].Terms(m.Inputs)
	}
	t := ClassTermsTable.New()
	for k, h := range m.Fits {
		for i, term := range h.Terms(m.Inputs).Texts("term") {
			t.Add(term, h.Coefficients[i], m.Classes[k])
		}
	}
	return t
}

// scores returns each polynomial's value at some inputs. It works in the fit's own basis, where nothing cancels.
func (m Model) scores(point []twofold.Float) []float64 {
	b := *m.Fits[0].basis
	b.values = make([]twofold.Float, len(b.values))
	xi, scores := make([]twofold.Float, len(b.monomials)), make([]float64, len(m.Fits))
	b.tensorizePoint(xi, point)
	for k, h := range m.Fits {
		var sum twofold.Float
		largest := 0.0
		for j, value := range xi {
			sum, largest = sum.Add(value.Mul(h.q[j])), max(largest, math.Abs(h.q[j].Hi))
		}
		if !(math.Abs(sum.Hi) < 1e-28*largest) { // less is the rounding of a 0
			scores[k] = sum.Hi
		}
	}
	return scores
}

// Scores returns each polynomial's value, given for each source its number, its days since 1970 or the index of its level.
func (m Model) Scores(values ...float64) []float64 {
	precise := make([]twofold.Float, len(values))
	for i, x := range values {
		precise[i] = twofold.Of(x)
	}
	return m.scores(m.point(precise))
}

// point turns a value for each source into the inputs.
func (p *Problem) point(values []twofold.Float) []twofold.Float {
	point := make([]twofold.Float, len(p.x))
	for i, v := range p.x {
		value := values[v.source]
		if !v.indicates() {
			point[i] = value.Sub(twofold.Of(v.origin))
		} else if p.Sources[v.source].codes[int(value.Hi)] == v.level {
			point[i] = twofold.Of(1)
		}
	}
	return point
}

// Sample returns up to some number of the fitted rows, evenly spaced: their values as [Model.Scores] takes them, and the target or its class.
func (p *Problem) Sample(most int) (values [][]float64, targets []float64) {
	n := min(most, p.Rows())
	for i := range n {
		row := p.rows[int64(i)*int64(p.Rows())/int64(n)]
		var own []float64
		for _, s := range p.Sources {
			own = append(own, s.valueIn(s.column, int(row)).Hi)
		}
		values, targets = append(values, own), append(targets, p.target.valueIn(p.target.column, int(row)).Hi)
	}
	return values, targets
}

// answer returns the quantity, or the index of the class, that some scores give.
func (p *Problem) answer(scores []float64) float64 {
	if p.Classes == nil {
		return scores[0]
	}
	return float64(floats.MaxIdx(scores))
}
