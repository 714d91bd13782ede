package pixelreg

import (
	"math"
	"slices"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/linalg"
)

func fitPoly4(t testing.TB, set dataset.Set) *Poly4 {
	t.Helper()
	m, err := TrainPoly4(set, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestPoly4HasDegreeFour(t *testing.T) {
	set, rng := load(t, "fashion", dataset.Train, 40), seeded.New(4)
	m := fitPoly4(t, set)
	for line := range 5 {
		// The line starts at an image and leaves the unit cube on both sides.
		x, step := dataset.Unit(set.Image(line)), make([]float32, dataset.Pixels)
		for i := range step {
			step[i] = float32(rng.NormFloat64() / 4)
		}
		var fourth, fifth [10]float64
		for k := range 6 {
			scores, _ := m.Gradient(x, nil)
			for c, s := range scores {
				fourth[c] += []float64{1, -4, 6, -4, 1, 0}[k] * float64(s)
				fifth[c] += []float64{-1, 5, -10, 10, -5, 1}[k] * float64(s)
			}
			for i, d := range step {
				x[i] += d
			}
		}
		size := max(slices.Max(fourth[:]), -slices.Min(fourth[:]))
		if size < 0.1 {
			t.Errorf("line %d: the fourth differences %v vanish", line, fourth)
		}
		for _, d := range fifth {
			near(t, "fifth difference", d, 0, 1e-3*size) // float32 rounding
		}
	}
}

// plainStage is a stage written straight from its definition.
func plainStage(shape stageShape, s stage, x []float64) []float64 {
	out, pool := make([]float64, shape.outLen()), shape.pooling()
	for p := range shape.across() * shape.across() {
		py, px := p/shape.across(), p%shape.across()
		var z []float64
		for k, bias := range s.bias {
			sum := float64(bias)
			for j, w := range s.weights.Row(k) {
				row, col := py-1+j/shape.channels/shape.patch, px-1+j/shape.channels%shape.patch
				if min(row, col) >= 0 && max(row, col) < shape.side {
					sum += float64(w) * x[(row*shape.side+col)*shape.channels+j%shape.channels]
				}
			}
			z = append(z, sum)
		}
		for a := range shape.filters {
			for b := range a + 1 {
				z = append(z, z[a]*z[b])
			}
		}
		for cell := range shape.pooled * shape.pooled {
			if w := float64(pool.At(cell/shape.pooled, py) * pool.At(cell%shape.pooled, px)); w != 0 {
				for t, term := range z {
					out[cell*len(z)+t] += w * term
				}
			}
		}
	}
	return out
}

func plainTerms(b *basis, image []uint8) []float64 {
	x := make([]float64, len(image))
	for i, p := range image {
		x[i] = float64(p) / 255
	}
	return plainStage(second, b.stages[1], plainStage(first, b.stages[0], x))
}

// At the minimum, a class's weights are the ridge fit of just those images
// whose scores miss their targets.
func TestPoly4MinimizesItsOneSidedSquares(t *testing.T) {
	set := load(t, "mnist", dataset.Train, 40)
	m := fitPoly4(t, set)
	design, scores := linalg.New(set.Len(), len(m.mean)+1), m.Scores(set.Images)
	for i := range set.Len() {
		for j, term := range plainTerms(m.basis, set.Image(i)) {
			design.Set(i, j, (term-float64(m.mean[j]))*float64(m.scale[j]))
		}
		design.Set(i, len(m.mean), math.Sqrt(constant))
	}
	free := 0
	for c := range 3 {
		var rows, targets []float64
		for i, label := range set.Labels {
			if s := scores[10*i+c]; int(label) == c && s < 1 {
				rows, targets = append(rows, design.Row(i)...), append(targets, 1)
			} else if int(label) != c && s > 0 {
				rows, targets = append(rows, design.Row(i)...), append(targets, 0)
			} else {
				free++
			}
		}
		missed := linalg.Matrix{Rows: len(targets), Cols: design.Cols, Stride: design.Cols, Data: rows}
		weights, _ := linalg.LeastSquares(missed, linalg.Column(targets), ridge)
		for i := range set.Len() {
			want := 0.0
			for j, v := range design.Row(i) {
				want += v * weights.At(j, 0)
			}
			near(t, "score", float64(scores[10*i+c]), want, 0.01)
		}
	}
	if free == 0 {
		t.Error("no score went beyond its target")
	}
}

func TestPoly4LearnsAcrossBatches(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	m := fitPoly4(t, load(t, "mnist", dataset.Train, 1000))
	if got := model.Accuracy(m, load(t, "mnist", dataset.Test, 500)); got < 0.96 {
		t.Errorf("accuracy %v from 1,000 images", got)
	}
}

// The sample that the terms are made from can miss all the ink in a set.
func TestPoly4SurvivesASampleOfBlanks(t *testing.T) {
	b, err := learnBasis(dataset.Set{Images: make([]uint8, dataset.Pixels)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	set := load(t, "fashion", dataset.Train, 4)
	fit := newRefit(newPoly4(b, set.Classes), set)
	fit.gather([]int{0, 1, 2, 3})
	fit.solve()
	if got := model.Accuracy(fit.model, set); got != 1 {
		t.Errorf("accuracy %v, with scores %v", got, fit.model.Scores(set.Images))
	}
}

func TestPoly4GradientMatchesFiniteDifferences(t *testing.T) {
	set := load(t, "fashion", dataset.Train, 20)
	m, x := fitPoly4(t, set), dataset.Unit(set.Image(0))
	weights := []float32{2: 1, 5: -2, 9: 0}
	_, gradient := m.Gradient(x, weights)
	for _, pixel := range []int{0, 27, 28, 100, 391, 406, 756, 783} {
		// This rule is exact for degree 4, so its steps can be long.
		slope := 0.0
		for step, factor := range map[float32]float64{-2: 1, -1: -8, 1: 8, 2: -1} {
			moved := slices.Clone(x)
			moved[pixel] += step
			scores, _ := m.Gradient(moved, nil)
			slope += factor / 12 * float64(scores[2]-2*scores[5])
		}
		near(t, "slope", float64(gradient[pixel]), slope, 1e-5)
	}
}
