package modelfile

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
	"example.com/polylab/core/training"
)

// This file is the contract that every kind of model keeps.

// bars returns n noisy images, each of a bar in the top, middle or bottom third.
func bars(seed, n int) dataset.Set {
	rng := seeded.New(seed)
	set := dataset.Set{Images: make([]uint8, n*dataset.Pixels), Classes: []string{"top", `"middle", <b>`, "нижний"}}
	for i := range n {
		set.Labels = append(set.Labels, uint8(i%3))
		top := i%3*9 + rng.IntN(3)
		for p := range dataset.Pixels {
			set.Image(i)[p] = uint8(rng.IntN(60))
			if row := p / dataset.Side; top <= row && row < top+5 {
				set.Image(i)[p] += 190
			}
		}
	}
	return set
}

var trained = map[string]model.Classifier{}

// eachKind runs a test on a trained model of each kind, with images that it has not seen.
func eachKind(t *testing.T, test func(t *testing.T, m model.Classifier, set dataset.Set)) {
	images := 60
	if testing.Short() {
		images = 12
	}
	for _, kind := range training.Names() {
		t.Run(kind, func(t *testing.T) {
			if trained[kind] == nil {
				m, err := training.Train(kind, bars(1, images), 1, nil)
				if err != nil || m.Kind() != kind {
					t.Fatal("no model of that kind: ", err)
				}
				trained[kind] = m
			}
			test(t, trained[kind], bars(2, 12))
		})
	}
}

// near reports whether two lists agree within a tolerance, scaled by the largest wanted value above 1.
func near(got, want []float32, tolerance float32) bool {
	tolerance *= max(1, slices.Max(want), -slices.Min(want))
	return slices.EqualFunc(got, want, func(a, b float32) bool { return max(a-b, b-a) <= tolerance })
}

func TestModelsLearn(t *testing.T) {
	eachKind(t, func(t *testing.T, m model.Classifier, set dataset.Set) {
		if accuracy := model.Accuracy(m, set); accuracy < 1 || !slices.Equal(m.Classes(), set.Classes) {
			t.Errorf("accuracy %v on classes %q", accuracy, m.Classes())
		}
	})
}

func TestScoresDoNotDependOnTheBatchOrOnOtherCallers(t *testing.T) {
	eachKind(t, func(t *testing.T, m model.Classifier, set dataset.Set) {
		if len(m.Scores(nil)) != 0 {
			t.Error("scores for no images")
		}
		all := m.Scores(set.Images)
		var callers sync.WaitGroup
		for i := range set.Len() {
			callers.Go(func() {
				fromGradient, _ := m.Gradient(dataset.Unit(set.Image(i)), []float32{1, 0, 0})
				if want := all[3*i : 3*i+3]; !near(m.Scores(set.Image(i)), want, 1e-4) || !near(fromGradient, want, 1e-4) {
					t.Errorf("image %d gets different scores", i)
				}
			})
		}
		callers.Wait()
	})
}

func TestOddImagesGetFiniteScores(t *testing.T) {
	dot := make([]uint8, dataset.Pixels)
	dot[400] = 255
	images := slices.Concat(make([]uint8, dataset.Pixels), dot,
		slices.Repeat([]uint8{255}, dataset.Pixels), slices.Repeat([]uint8{0, 255}, dataset.Pixels/2))
	eachKind(t, func(t *testing.T, m model.Classifier, _ dataset.Set) {
		if err := checkFinite(model.Tensor{Name: "scores", Data: m.Scores(images)}); err != nil {
			t.Error(err)
		}
	})
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	weights := []float32{1, -2, 0.5}
	eachKind(t, func(t *testing.T, m model.Classifier, set dataset.Set) {
		rng := seeded.New(3)
		x := dataset.Unit(set.Image(0))
		_, gradient := m.Gradient(x, weights)
		for trial := range 8 {
			// A random half of the pixels moves uphill.
			direction, want := make([]float32, len(x)), 0.0
			for i, g := range gradient {
				direction[i] = float32(rng.IntN(2)) * float32(math.Copysign(1, float64(g)))
				want += float64(direction[i] * g)
			}
			at := func(h float32) float64 {
				moved := slices.Clone(x)
				for i, d := range direction {
					moved[i] += h * d
				}
				s, _ := m.Gradient(moved, weights)
				return float64(s[0]*weights[0] + s[1]*weights[1] + s[2]*weights[2])
			}
			const h = 3e-4
			if got := (at(h) - at(-h)) / (2 * h); !(math.Abs(got/want-1) < 0.01) {
				t.Errorf("trial %d: slope %v, but the gradient gives %v", trial, got, want)
			}
		}
	})
}

func TestPartsSumToTheScoreLessTheBlank(t *testing.T) {
	eachKind(t, func(t *testing.T, m model.Classifier, set dataset.Set) {
		tolerance := float32(1e-4)
		if m.Degree() == 0 {
			tolerance = 0.02
		}
		scores, blank := m.Scores(set.Image(1)), m.Scores(make([]uint8, dataset.Pixels))
		for rival, want := range map[int]float32{
			model.NoRival: scores[1] - blank[1],
			2:             scores[1] - scores[2] - blank[1] + blank[2],
		} {
			e := model.Explain(m, set.Image(1), 1, rival)
			var sum float32
			for _, part := range e.Parts {
				sum += part
			}
			if !near([]float32{sum, e.Score - e.Blank}, []float32{want, want}, tolerance) {
				t.Errorf("rival %d: parts sum to %v and claim %v, want %v", rival, sum, e.Score-e.Blank, want)
			}
		}
	})
}

func TestAttacksHurtWithinTheirBudget(t *testing.T) {
	eachKind(t, func(t *testing.T, m model.Classifier, set dataset.Set) {
		const budget = 120
		attacked := model.Attack(m, set, budget)
		for i, p := range attacked.Images {
			if change := int(p) - int(set.Images[i]); max(change, -change) > budget {
				t.Fatalf("pixel %d moved by %d", i, change)
			}
		}
		if before, after := model.Accuracy(m, set), model.Accuracy(m, attacked); before < 1 || after > 0.25 {
			t.Errorf("accuracy went from %v to %v", before, after)
		}
	})
}

func TestModelsSurviveAFile(t *testing.T) {
	origin := Origin{Data: "my bars.csv", Images: 60, Seed: -1, Noisy: true, Command: "polylab train"}
	eachKind(t, func(t *testing.T, m model.Classifier, set dataset.Set) {
		for precision, tolerance := range map[Precision]float32{Float32: 0, Float16: 5e-3} {
			data := bytesOf(t, File{Model: m, Origin: origin}, precision)
			f, err := Read(bytes.NewReader(data))
			if err != nil {
				t.Fatal(err)
			}
			if f.Origin != origin || !reflect.DeepEqual(f.Model.Classes(), m.Classes()) ||
				!near(f.Model.Scores(set.Images), m.Scores(set.Images), tolerance) {
				t.Errorf("precision %d: the model changed", precision)
			}
			if !bytes.Equal(bytesOf(t, f, precision), data) {
				t.Errorf("precision %d: saving again gives other bytes", precision)
			}
		}
	})
}

func TestEveryTensorIsChecked(t *testing.T) {
	eachKind(t, func(t *testing.T, m model.Classifier, _ dataset.Set) {
		for i, tensor := range m.Tensors() {
			reshaped := slices.Clone(m.Tensors())
			reshaped[i].Shape = append([]int{1}, tensor.Shape...)
			refuse(t, bytesOf(t, File{Model: altered{m, reshaped}}, Float16), tensor.Name, "shape")
			missing := slices.Delete(slices.Clone(m.Tensors()), i, i+1)
			refuse(t, bytesOf(t, File{Model: altered{m, missing}}, Float16), tensor.Name, "missing")
		}
		extra := append(slices.Clone(m.Tensors()), model.Tensor{Name: "stray", Shape: []int{1}, Data: []float32{1}})
		refuse(t, bytesOf(t, File{Model: altered{m, extra}}, Float16), "stray")
	})
}
