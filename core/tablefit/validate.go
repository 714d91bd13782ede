package tablefit

import (
	"math"

	"example.com/polylab/core/progress"
	"example.com/polylab/core/seeded"
)

// Folds is the number of parts into which cross-validation deals the rows.
const Folds = 5

// Score says how well one degree does. Errors are mean squares over the
// target's variance or, for classes, the share of rows that get the wrong one.
type Score struct {
	Degree, Monomials, Rank int
	// Train is the error on the fitted rows.
	Train float64
	// Validated is the error on each row when its fold is left out of the fit,
	// and Spread its standard error over the folds. They are NaN for one row.
	Validated, Spread float64
}

// CrossValidate scores each degree from 1 up. One factorization of each fold
// serves them all, because lower degrees' terms come first.
func (p *Problem) CrossValidate(degree, seed int, report progress.Func) ([]Score, error) {
	if err := p.checkDegree(degree); err != nil {
		return nil, err
	}
	if p.Classes != nil {
		return p.validateClasses(degree, seed, report)
	}
	b := newBasis(p, degree)
	folds, err := b.factorizeFolds(seed, report.Stage(0, 0.7))
	if err != nil {
		return nil, err
	}
	scores, variance, n := make([]Score, degree), b.variance(), float64(len(folds))
	squares := make([]float64, degree)
	for out := -1; out < len(folds); out++ { // first with no fold left out
		if err := report.Tell(0.7 + 0.3*float64(out+1)/(n+1)); err != nil {
			return nil, err
		}
		s := b.without(folds, out)
		for i := range scores {
			terms := int(p.Monomials(i + 1))
			q := s.solve(terms)
			if out >= 0 {
				e := folds[out].squaredError(q) / variance
				scores[i].Validated += e / float64(p.Rows())
				squares[i] += e * e / float64(folds[out].rows) / float64(p.Rows())
				continue
			}
			scores[i] = Score{Degree: i + 1, Monomials: terms, Rank: s.rank(terms)}
			for _, fold := range folds {
				scores[i].Train += fold.squaredError(q) / variance / float64(p.Rows())
			}
		}
	}
	for i, s := range scores {
		scores[i].Spread = math.Sqrt(max(0, squares[i]-s.Validated*s.Validated) / (n - 1))
	}
	return scores, nil
}

// without returns the solver of all folds but one.
func (b *basis) without(folds []*triangle, out int) solver {
	rest := newTriangle(len(b.monomials))
	for f, fold := range folds {
		if f != out {
			rest.merge(fold)
		}
	}
	return rest.reduce(b)
}

// deal deals the rows into folds at random.
func (p *Problem) deal(seed int) [][]int32 {
	folds := make([][]int32, min(Folds, p.Rows()))
	for i, place := range seeded.New(seed).Perm(p.Rows()) {
		folds[place%len(folds)] = append(folds[place%len(folds)], p.rows[i])
	}
	return folds
}

func (b *basis) factorizeFolds(seed int, report progress.Func) (folds []*triangle, err error) {
	rows := b.deal(seed)
	folds = make([]*triangle, len(rows))
	for f := 0; f < len(folds) && err == nil; f++ {
		folds[f], err = b.factorize(rows[f], report.Stage(float64(f)/Folds, float64(f+1)/Folds))
	}
	return folds, err
}
