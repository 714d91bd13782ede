package pixelreg

import (
	"sync"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/parallel"
)

// The two stages of a Poly4. The first turns an image into 14×14×14 terms of
// degree up to 2, and the second turns those into 4×4×560 of degree up to 4.
var (
	first  = stageShape{side: dataset.Side, channels: 1, patch: 2, filters: 4, pooled: 14, sigma: 1.3, whitening: 0.2, gain: 0.33}
	second = stageShape{side: 14, channels: 14, patch: 3, filters: 32, pooled: 4, sigma: 1.8, whitening: 0.25, gain: 3}
)

// Poly4 scores class c by bias[c] + Σ weights[c][t]·t(x), over terms t that
// come from two stages of degree 2, one after the other. Every step is a sum or
// a product, so each score is a polynomial of degree 4 in the pixels.
type Poly4 struct {
	*basis
	classes []string
	weights kernel.Matrix[float32]
	bias    []float32
	packed  func() *kernel.Packed[float32]
}

// basis defines the terms. Fitting works on (term − mean)·scale, and so does
// correcting a fit, which is why a model keeps them.
type basis struct {
	stages      [2]stage
	mean, scale []float32
	filters     func() [2]projection
}

func newBasis(one, two stage) *basis {
	b := &basis{stages: [2]stage{one, two}, mean: make([]float32, second.outLen()), scale: make([]float32, second.outLen())}
	b.filters = sync.OnceValue(func() [2]projection { return [2]projection{first.prepare(one), second.prepare(two)} })
	return b
}

// newPoly4 returns the zero polynomial, whose weights can be set until it is first used.
func newPoly4(b *basis, classes []string) *Poly4 {
	m := &Poly4{basis: b, classes: classes, weights: kernel.New[float32](len(classes), len(b.mean)), bias: make([]float32, len(classes))}
	m.packed = sync.OnceValue(func() *kernel.Packed[float32] {
		p := new(kernel.Packed[float32])
		p.Pack(m.weights.T())
		return p
	})
	return m
}

// Poly4FromTensors is the inverse of [Poly4.Tensors].
func Poly4FromTensors(classes []string, tensors []model.Tensor) (*Poly4, error) {
	m := newPoly4(newBasis(first.blank(), second.blank()), classes)
	if err := model.Fill(m.Tensors(), tensors); err != nil {
		return nil, err
	}
	return m, nil
}

// Kind returns [Poly4Name].
func (m *Poly4) Kind() string { return Poly4Name }

// Classes names the scores.
func (m *Poly4) Classes() []string { return m.classes }

// Degree returns 4.
func (m *Poly4) Degree() int { return 4 }

// Tensors returns each stage's filters, the terms' means and scales, and the
// weights and bias of the scores.
func (m *Poly4) Tensors() []model.Tensor {
	vector := func(name string, v []float32) model.Tensor {
		return model.Tensor{Name: name, Shape: []int{len(v)}, Data: v}
	}
	filters := func(name string, s stageShape, data []float32) model.Tensor {
		return model.Tensor{Name: name, Shape: []int{s.filters, s.patch, s.patch, s.channels}, Data: data}
	}
	return []model.Tensor{
		filters("stage1.weights", first, m.stages[0].weights.Data), vector("stage1.bias", m.stages[0].bias),
		filters("stage2.weights", second, m.stages[1].weights.Data), vector("stage2.bias", m.stages[1].bias),
		vector("terms.mean", m.mean), vector("terms.scale", m.scale),
		{Name: "weights", Shape: []int{m.weights.Rows, m.weights.Cols}, Data: m.weights.Data}, vector("bias", m.bias),
	}
}

// group is the number of images whose terms are multiplied by the weights together.
const group = 12

// workspace is the memory in which one goroutine finds terms.
type workspace struct {
	stages    [2]*stageWork
	x, middle []float32
	terms     kernel.Matrix[float32]
}

var workspaces = sync.Pool{New: func() any {
	return &workspace{
		stages: [2]*stageWork{first.newWork(), second.newWork()},
		x:      make([]float32, dataset.Pixels), middle: make([]float32, first.outLen()),
		terms: kernel.New[float32](group, second.outLen()),
	}
}}

// termsAt sets terms to their values at x.
func (b *basis) termsAt(terms, x []float32, w *workspace) {
	filters := b.filters()
	w.stages[0].forward(w.middle, x, filters[0])
	w.stages[1].forward(terms, w.middle, filters[1])
}

// Scores returns a row of scores for each image.
func (m *Poly4) Scores(pixels []uint8) []float32 {
	return m.evaluate(dataset.Set{Images: pixels}, nil).Data
}

// evaluate returns the scores of some images and, unless terms is nil, leaves
// their terms in its rows.
func (m *Poly4) evaluate(set dataset.Set, terms *kernel.Matrix[float32]) kernel.Matrix[float32] {
	scores := kernel.New[float32](set.Len(), len(m.classes))
	parallel.For((set.Len()+group-1)/group, func(_, g int) {
		w := workspaces.Get().(*workspace)
		defer workspaces.Put(w)
		from, to := g*group, min(set.Len(), (g+1)*group)
		rows := w.terms.Slice(0, to-from, 0, w.terms.Cols)
		if terms != nil {
			rows = terms.Slice(from, to, 0, terms.Cols)
		}
		for i := from; i < to; i++ {
			for p, v := range set.Image(i) {
				w.x[p] = float32(v) * (1.0 / 255)
			}
			m.termsAt(rows.Row(i-from), w.x, w)
			copy(scores.Row(i), m.bias)
		}
		kernel.GemmPacked(1, rows, m.packed(), 1, scores.Slice(from, to, 0, scores.Cols))
	})
	return scores
}

// Gradient returns the scores at x and the gradient of Σ weights[c]·score[c].
func (m *Poly4) Gradient(x, weights []float32) (scores, gradient []float32) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	m.termsAt(w.terms.Row(0), x, w)
	gradient = make([]float32, dataset.Pixels)
	w.stages[1].backward(w.middle, mixRows(m.weights, weights), m.stages[1])
	w.stages[0].backward(gradient, w.middle, m.stages[0])
	return affine(m.weights, m.bias, w.terms.Row(0)), gradient
}
