package collapse

import (
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/experiments/internal/components"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

const maxMegabytes = 400

// setting is what the quadratic networks of a study share.
type setting struct {
	source           *dataset.Source
	dim, steps, seed int
	rate             float64
}

func readSetting(v link.Values) setting {
	return setting{dataset.Named(v.Text("data")), v.Int("dim"), v.Int("steps"), v.Int("seed"), v.Float("rate")}
}

func (s setting) monomials() int { return int(poly.Count(s.dim, 2, 2)) }

func (s setting) needs(samples int) []string { return assets.PoolNeeds(s.source, samples) }

// seconds estimates the time of T-OLS and of training so many neurons, on one native core.
func (s setting) seconds(samples, neurons int) float64 {
	n, m, weights := float64(samples), float64(s.monomials()), float64(s.dim+len(s.source.Classes))
	step := (n+50)*float64(neurons)*(1+0.15*weights) + 100*n
	return 1e-9 * (n*m*m + float64(s.steps)*step)
}

// checkSize refuses to train so many neurons at once if their sums, outputs and slopes, and T-OLS, cannot be held.
func (s setting) checkSize(samples, neurons int) error {
	megabytes := int(float64(samples) * (12*float64(neurons) + 16*float64(s.monomials())) / 1e6)
	if megabytes > maxMegabytes {
		return fault.Errorf("%d neurons on %d images need %d MB, and the limit is %d MB: use fewer of either",
			neurons, samples, megabytes, maxMegabytes)
	}
	return nil
}

func (s setting) project(l *lab.Library, samples int) (components.Projection, error) {
	return components.Projected(l, s.source.Name, s.needs(samples), s.dim, func() (train, test dataset.Set, err error) {
		return assets.Pool(l, s.source, samples)
	})
}

// lesson is some training images, and the polynomials of degree 2 that T-OLS fits to them.
type lesson struct {
	setting
	train, test components.Points
	terms       []poly.Monomial
	// tols has a row for each monomial and a column for each class, and scores a row for each test image.
	tols   linalg.Matrix
	scores []float32
}

func (s setting) lesson(p components.Projection, samples int) lesson {
	l := lesson{setting: s, train: p.Train.Sample(samples, seeded.New(s.seed)), test: p.Test}
	l.terms = poly.Monomials(s.dim, 2, 2)
	// This is poly.TOLS, for every class at once.
	l.tols, _ = linalg.LeastSquares(l.tensorize(l.train), widen(l.train.Y), 0)
	l.scores = l.predict(l.test)
	return l
}

func widen(a kernel.Matrix[float32]) linalg.Matrix {
	return kernel.View(a.Rows, a.Cols, convert[float64](a.Data))
}

func convert[U, T kernel.Float](x []T) []U {
	y := make([]U, len(x))
	for i, v := range x {
		y[i] = U(v)
	}
	return y
}

func (l lesson) tensorize(p components.Points) linalg.Matrix {
	xi := poly.Tensorize(mat.NewDense(p.Len(), l.dim, widen(p.X).Data), l.terms, nil)
	return kernel.View(p.Len(), len(l.terms), xi.RawMatrix().Data)
}

// predict returns T-OLS's scores.
func (l lesson) predict(p components.Points) []float32 {
	scores := linalg.New(p.Len(), l.tols.Cols)
	kernel.Gemm(1, l.tensorize(p), l.tols, 0, scores)
	return convert[float32](scores.Data)
}

// gap returns the mean squared difference of some test scores from T-OLS's, over the variance of the latter.
func (l lesson) gap(scores []float32) float64 {
	var sum, squares, misses float64
	for i, score := range l.scores {
		y, miss := float64(score), float64(scores[i]-score)
		sum, squares, misses = sum+y, squares+y*y, misses+miss*miss
	}
	return misses / (squares - sum*sum/float64(len(scores)))
}

func (l lesson) accuracy(scores []float32) float64 {
	return float64(model.Correct(scores, l.test.Labels)) / float64(l.test.Len())
}
