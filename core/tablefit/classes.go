package tablefit

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/progress"
	"example.com/polylab/internal/twofold"
)

// leader is the class with the highest score so far.
type leader struct {
	score float32
	class uint8
}

// validateClasses is [Problem.CrossValidate] for a target of classes.
func (p *Problem) validateClasses(degree, seed int, report progress.Func) ([]Score, error) {
	dealt, scores := p.deal(seed), make([]Score, degree)
	// Each has a leader for every row of the table and every degree.
	fitted, unseen := make([]leader, len(p.lines)*degree), make([]leader, len(p.lines)*degree)
	for class := range p.Classes {
		b, stage := newBasis(p.output(class), degree), p.stage(report, class)
		folds, err := b.factorizeFolds(seed, stage.Stage(0, 0.6))
		if err != nil {
			return nil, err
		}
		for out := -1; out < len(folds); out++ { // first with no fold left out
			s, rows, leaders := b.without(folds, out), p.rows, fitted
			if out >= 0 {
				rows, leaders = dealt[out], unseen
			}
			solutions := make([][]float64, degree)
			for i := range solutions {
				terms := int(p.Monomials(i + 1))
				solutions[i] = s.solve(terms)
				if out < 0 {
					scores[i] = Score{Degree: i + 1, Monomials: terms, Rank: s.rank(terms)}
				}
			}
			from := 0.6 + 0.4*float64(out+1)/(Folds+1)
			if err := b.challenge(leaders, uint8(class), rows, solutions, stage.Stage(from, from+0.4/(Folds+1))); err != nil {
				return nil, err
			}
		}
	}
	for i := range scores {
		wrong := func(leaders []leader) func(int32) float64 {
			return func(row int32) float64 { return p.miss(row, int(leaders[int(row)*degree+i].class)) }
		}
		scores[i].Train, _ = overFolds(dealt, wrong(fitted))
		scores[i].Validated, scores[i].Spread = overFolds(dealt, wrong(unseen))
	}
	return scores, nil
}

// challenge makes a class the leader of the rows where it scores higher, for the solution of each degree.
func (b *basis) challenge(leaders []leader, class uint8, rows []int32, solutions [][]float64, report progress.Func) error {
	rounded := make([]float64, len(b.monomials))
	return b.each(rows, report, func(i int, xi []twofold.Float, _ twofold.Float) {
		for k, value := range xi {
			rounded[k] = value.Hi
		}
		for d, q := range solutions {
			score := float32(floats.Dot(q, rounded[:len(q)]) + b.origin().Hi)
			if l := &leaders[int(rows[i])*len(solutions)+d]; class == 0 || score > l.score {
				*l = leader{score, class}
			}
		}
	})
}

// miss is 1 if a row is not of some class, and otherwise 0.
func (p *Problem) miss(row int32, class int) float64 {
	if p.classOf(row) == class {
		return 0
	}
	return 1
}

// overFolds returns the mean of the rows' errors, and its standard error over the folds.
func overFolds(folds [][]int32, errorOf func(row int32) float64) (mean, spread float64) {
	rows, squares := 0.0, 0.0
	for _, fold := range folds {
		sum := 0.0
		for _, row := range fold {
			sum += errorOf(row)
		}
		mean, squares, rows = mean+sum, squares+sum*sum/float64(len(fold)), rows+float64(len(fold))
	}
	mean /= rows
	return mean, math.Sqrt(max(0, squares/rows-mean*mean) / float64(len(folds)-1))
}
