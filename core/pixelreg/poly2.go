package pixelreg

import (
	"sync"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/parallel"
)

// Poly2 scores class c by bias[c] + Σ weights[c][f]·f(x) over the [Features] f.
type Poly2 struct {
	*stencil
	classes []string
	weights kernel.Matrix[float32]
	bias    []float32
	tables  func() [][]float32 // the weights as kernel.PairDot reads them
}

func newPoly2(s *stencil, classes []string, weights, bias []float32) *Poly2 {
	m := &Poly2{stencil: s, classes: classes, weights: kernel.View(len(classes), len(s.features), weights), bias: bias}
	m.tables = sync.OnceValue(m.tabulate)
	return m
}

// Poly2FromTensors is the inverse of [Poly2.Tensors]. The number of weights
// tells the size of the filter.
func Poly2FromTensors(classes []string, tensors []model.Tensor) (*Poly2, error) {
	s := stencilOf(PaperRecipe().Filter)
	for _, t := range tensors {
		for filter := 1; t.Name == "weights" && filter <= MaxFilter; filter++ {
			if wide := stencilOf(filter); len(t.Data) == len(classes)*len(wide.features) {
				s = wide
				break
			}
		}
	}
	m := newPoly2(s, classes, make([]float32, len(classes)*len(s.features)), make([]float32, len(classes)))
	if err := model.Fill(m.Tensors(), tensors); err != nil {
		return nil, err
	}
	return m, nil
}

// Kind returns [Poly2Name].
func (m *Poly2) Kind() string { return Poly2Name }

// Classes names the scores.
func (m *Poly2) Classes() []string { return m.classes }

// Degree returns 2.
func (m *Poly2) Degree() int { return 2 }

// Tensors returns "weights", a row for each class in the order of [Features], and "bias".
func (m *Poly2) Tensors() []model.Tensor {
	return []model.Tensor{
		{Name: "weights", Shape: []int{m.weights.Rows, m.weights.Cols}, Data: m.weights.Data},
		{Name: "bias", Shape: []int{len(m.bias)}, Data: m.bias},
	}
}

// tabulate lays out the weights in one table for every kernel.PairLanes classes.
func (m *Poly2) tabulate() (tables [][]float32) {
	for c := range m.classes {
		lane := c % kernel.PairLanes
		if lane == 0 {
			tables = append(tables, make([]float32, m.termCount()*kernel.PairLanes))
		}
		table := tables[len(tables)-1]
		for f, w := range m.weights.Row(c) {
			table[m.terms[f]*kernel.PairLanes+lane] = w * float32(m.features[f].scale())
		}
	}
	return tables
}

// Scores returns a row of scores for each image.
func (m *Poly2) Scores(pixels []uint8) []float32 {
	const chunk = 128
	set, classes, tables := dataset.Set{Images: pixels}, len(m.classes), m.tables()
	scores := make([]float32, set.Len()*classes)
	parallel.For((set.Len()+chunk-1)/chunk, func(_, k int) {
		terms := kernel.NewPairs[float32](dataset.Pixels, m.steps)
		var sum [kernel.PairLanes]float32
		for i := k * chunk; i < min(set.Len(), (k+1)*chunk); i++ {
			terms.Load(set.Image(i))
			row := scores[i*classes : (i+1)*classes]
			for t, table := range tables {
				kernel.PairDot(terms, table, &sum)
				copy(row[t*kernel.PairLanes:], sum[:])
			}
			kernel.Axpy(1, m.bias, row)
		}
	})
	return scores
}

// Gradient returns the scores at x and the gradient of Σ weights[c]·score[c].
func (m *Poly2) Gradient(x, weights []float32) (scores, gradient []float32) {
	values := mixRows(m.weights, weights) // each coefficient gives way to its feature's value
	gradient = make([]float32, dataset.Pixels)
	for i, f := range m.features {
		if f.B == Alone {
			gradient[f.A] += values[i]
			values[i] = x[f.A]
			continue
		}
		if x[f.A] == 0 && x[f.B] == 0 {
			values[i] = 0
			continue
		}
		scale := float32(f.scale())
		gradient[f.A] += scale * values[i] * x[f.B]
		gradient[f.B] += scale * values[i] * x[f.A]
		values[i] = scale * x[f.A] * x[f.B]
	}
	return affine(m.weights, m.bias, values), gradient
}

// mixRows returns Σ weights[c]·(row c of a).
func mixRows(a kernel.Matrix[float32], weights []float32) []float32 {
	sum := make([]float32, a.Cols)
	for c, w := range weights {
		if w != 0 {
			kernel.Axpy(w, a.Row(c), sum)
		}
	}
	return sum
}

// affine returns A·x + b.
func affine(a kernel.Matrix[float32], b, x []float32) []float32 {
	y := make([]float32, a.Rows)
	for c := range y {
		y[c] = b[c] + kernel.Dot(a.Row(c), x)
	}
	return y
}
