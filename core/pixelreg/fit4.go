package pixelreg

import (
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/parallel"
)

const (
	ridge     = 0.05      // on standardized terms, whose mean squared norm is 1
	constant  = 0.3       // the square of the constant term, on the same scale
	batchSize = 512       // images that matter
	glance    = 4 * group // images that are scored before the batch is counted again
	maxSweeps = 30
	tolerance = 1e-3 // a batch is solved when no score moves more in a sweep
)

// refit minimizes, for each class, Σ r² + ridge·‖w‖² over the images of a set.
// The residual r is how far the score falls short of 1 on an image of the
// class, or exceeds 0 on another: a score that is already right costs nothing.
//
// As in [FitBatch], the weights are a combination w = Σ α[i]·terms[i] of the
// images. refit gathers a batch of images that matter, solves for their α with
// all others held fixed, and moves on. Images that are right and have α = 0 do
// not matter, and soon they are most.
type refit struct {
	model *Poly4
	set   dataset.Set
	alpha kernel.Matrix[float32] // a row for each image of the set

	batch  []int                  // indices into the set
	terms  kernel.Matrix[float32] // a row for each image of the batch
	scores kernel.Matrix[float32] // a column for each
	gram   []float32
}

// newRefit starts from m, and penalizes the distance from its weights.
func newRefit(m *Poly4, set dataset.Set) *refit {
	rows := min(set.Len(), batchSize+glance)
	return &refit{
		model: m, set: set, alpha: kernel.New[float32](set.Len(), len(m.classes)),
		terms: kernel.New[float32](rows, len(m.mean)), scores: kernel.New[float32](len(m.classes), rows),
		gram: make([]float32, rows*rows),
	}
}

// gather scores some images and adds those that matter to the batch. It returns
// each one's slack: how far its scores can move before it matters.
func (r *refit) gather(images []int) (slack []float32) {
	free := r.terms.Slice(len(r.batch), len(r.batch)+len(images), 0, r.terms.Cols)
	scores := r.model.evaluate(r.set.Pick(images), &free)
	for k, i := range images {
		least := scores.At(k, int(r.set.Labels[i])) - 1
		for c, s := range scores.Row(k) {
			if c != int(r.set.Labels[i]) {
				least = min(least, -s)
			}
			if r.alpha.At(i, c) != 0 {
				least = min(least, 0)
			}
			r.scores.Set(c, len(r.batch), s)
		}
		if slack = append(slack, least); least <= 0 {
			copy(r.terms.Row(len(r.batch)), free.Row(k))
			r.batch = append(r.batch, i)
		}
	}
	return slack
}

// solve fits the batch and empties it.
func (r *refit) solve() {
	n := len(r.batch)
	terms, gram := r.terms.Slice(0, n, 0, r.terms.Cols), kernel.View(n, n, r.gram)
	r.model.standardGram(gram, terms)
	change := kernel.New[float32](len(r.model.classes), n)
	parallel.For(change.Rows, func(_, c int) { r.solveClass(c, gram, change.Row(c)) })
	r.model, r.batch = r.model.plus(change, terms), r.batch[:0]
}

// solveClass finds the change in α that brings about ridge·α = target − score
// on the batch, which are the normal equations, by Gauss–Seidel sweeps. An α
// that would pull a score back from beyond its target stays at 0.
func (r *refit) solveClass(c int, gram kernel.Matrix[float32], change []float32) {
	scores, alpha := r.scores.Row(c), make([]float32, len(r.batch))
	targets := slices.Clone(alpha)
	for k, i := range r.batch {
		if alpha[k] = r.alpha.At(i, c); int(r.set.Labels[i]) == c {
			targets[k] = 1
		}
	}
	for sweep, moving := 0, true; moving && sweep < maxSweeps; sweep++ {
		moving = false
		for k, target := range targets {
			diagonal := gram.Data[k*gram.Stride+k] + ridge
			a := alpha[k] + (target-scores[k]-ridge*alpha[k])/diagonal
			if (a > 0) != (target == 1) {
				a = 0
			}
			if step := a - alpha[k]; step != 0 {
				kernel.Axpy(step, gram.Row(k), scores)
				alpha[k], moving = a, moving || max(step, -step)*diagonal > tolerance
			}
		}
	}
	for k, i := range r.batch {
		change[k] = alpha[k] - r.alpha.At(i, c)
		r.alpha.Set(i, c, alpha[k])
	}
}

// standardGram standardizes the terms of some images, and sets gram to their
// inner products, the constant term included.
func (b *basis) standardGram(gram, terms kernel.Matrix[float32]) {
	parallel.For(terms.Rows, func(_, i int) {
		row := terms.Row(i)
		mean, scale := b.mean[:len(row)], b.scale[:len(row)]
		for t, v := range row {
			row[t] = (v - mean[t]) * scale[t]
		}
	})
	kernel.GramRounded(terms, gram)
	for i := range gram.Data[:gram.Rows*gram.Cols] {
		gram.Data[i] += constant
	}
}

// plus returns m with change·terms added to its weights on standardized terms.
// change has a row for each class, and terms one for each image.
func (m *Poly4) plus(change, terms kernel.Matrix[float32]) *Poly4 {
	sum := newPoly4(m.basis, m.classes)
	kernel.Gemm(1, change, terms, 0, sum.weights)
	for c := range sum.classes {
		w := sum.weights.Row(c)
		for t, s := range m.scale {
			w[t] *= s
		}
		sum.bias[c] = m.bias[c] - kernel.Dot(w, m.mean)
		for _, d := range change.Row(c) {
			sum.bias[c] += constant * d
		}
		kernel.Axpy(1, m.weights.Row(c), w)
	}
	return sum
}
