package pixelreg

import (
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// linear is a model whose scores are linear in some features of the image.
type linear interface {
	model.Classifier
	// dual returns the Gram matrix of the features of some images, and a function
	// that makes the model with Σ α[i]·features[i] added to its weights.
	dual(set dataset.Set) (gram linalg.Matrix, add func(alpha linalg.Matrix) model.Classifier)
}

// maxCorrections is the most examples that [Correct] takes.
const maxCorrections = 2000

const (
	anchorCount   = 300
	anchorRidge   = 0.03 // like the next, a share of the Gram matrix's mean diagonal
	exampleRidge  = 1e-4
	correctedLead = 0.3 // of an example's class over every other
)

// Correct returns a polynomial like m, which is unchanged, that gives each of
// some examples its label. Their classes are matched with m's by name, and
// an image that is given twice takes its later label.
//
// The change is the least-squares one that moves the examples' scores no
// further than they must go and those of some synthetic drawings not at all.
// Without these anchors it would spill over onto every image that shares ink
// with an example.
func Correct(m model.Classifier, examples dataset.Set) (model.Classifier, error) {
	polynomial, ok := m.(linear)
	if !ok {
		return nil, fault.Errorf("only a polynomial can be corrected, and this model is a %s", m.Kind())
	}
	if len(examples.Labels) > maxCorrections {
		return nil, fault.Errorf("there are %d corrections, but the limit is %d", len(examples.Labels), maxCorrections)
	}
	if len(examples.Labels) == 0 {
		return m, nil
	}
	examples = latest(examples)
	set := dataset.Set{Images: slices.Concat(examples.Images, dataset.Handwritten(anchorCount).Images)}
	moves := linalg.New(set.Len(), len(m.Classes()))
	scores := kernel.View(examples.Len(), moves.Cols, m.Scores(examples.Images))
	for i, label := range examples.Labels {
		class := slices.Index(m.Classes(), examples.Classes[label])
		if class < 0 {
			return nil, fault.Errorf("the model has no class %q", examples.Classes[label])
		}
		moveAhead(moves.Row(i), scores.Row(i), class)
	}

	gram, add := polynomial.dual(set)
	diagonal := 0.0
	for i := range gram.Rows {
		diagonal += gram.At(i, i) / float64(gram.Rows)
	}
	for i := range gram.Rows {
		ridge := anchorRidge
		if i < examples.Len() {
			ridge = exampleRidge
		}
		gram.Set(i, i, gram.At(i, i)+ridge*diagonal)
	}
	alpha, _ := linalg.SolveSemidefinite(gram, moves)
	return add(alpha), nil
}

// moveAhead sets moves to changes of the scores that give a class its lead. It
// and its strongest rival each go half the way.
func moveAhead(moves []float64, scores []float32, class int) {
	rival := scores[model.Rival(scores, class)]
	half := max(0, correctedLead-(scores[class]-rival)) / 2
	for c, s := range scores {
		moves[c] = float64(min(0, rival-half-s))
	}
	moves[class] = float64(half)
}

func (m *Poly2) dual(set dataset.Set) (linalg.Matrix, func(linalg.Matrix) model.Classifier) {
	return kernel.WindowGram(set.Images, dataset.Side, m.filter-1), func(alpha linalg.Matrix) model.Classifier {
		weights := m.combine(set, alpha)
		kernel.Axpy(1, m.weights.Data, weights)
		return newPoly2(m.stencil, m.classes, weights, m.bias)
	}
}

func (m *Poly4) dual(set dataset.Set) (linalg.Matrix, func(linalg.Matrix) model.Classifier) {
	n := set.Len()
	terms, narrow, gram := kernel.New[float32](n, len(m.mean)), kernel.New[float32](n, n), linalg.New(n, n)
	m.evaluate(set, &terms)
	m.standardGram(narrow, terms)
	for i, g := range narrow.Data {
		gram.Data[i] = float64(g)
	}
	return gram, func(alpha linalg.Matrix) model.Classifier {
		change := kernel.New[float32](alpha.Cols, n)
		for c := range change.Rows {
			for i := range n {
				change.Set(c, i, float32(alpha.At(i, c)))
			}
		}
		return m.plus(change, terms)
	}
}
