package pixelreg

import (
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
)

func TestTeachLearnsFromThreeExamplesOfEach(t *testing.T) {
	set := load(t, "mnist", dataset.Train, 600)
	var few []int
	var seen [10]int
	for i, label := range set.Labels[:200] {
		if seen[label]++; seen[label] <= 3 {
			few = append(few, i)
		}
	}
	examples, others := set.Pick(few), set.Slice(200, 600)
	m, err := Teach(examples)
	if err != nil {
		t.Fatal(err)
	}
	taught, plain := model.Accuracy(m, others), model.Accuracy(FitBatch(examples, 3), others)
	if model.Accuracy(m, examples) != 1 || taught < 0.7 || taught < plain+0.1 {
		t.Errorf("accuracy %v, against %v for one batch of degree 2", taught, plain)
	}
}

func TestCorrectMendsMistakesAndKeepsTheRest(t *testing.T) {
	set := load(t, "mnist", dataset.Train, 1500)
	pool, others := set.Slice(500, 1000), set.Slice(1000, 1500)
	eachTrainer(t, func(t *testing.T, train trainer) {
		m, _ := train(set.Slice(0, 500), nil)
		scores := m.Scores(pool.Images)
		var wrong []int
		for i, label := range pool.Labels {
			if model.Best(scores[10*i:10*i+10]) != int(label) {
				wrong = append(wrong, i)
			}
		}
		mistakes := pool.Pick(wrong[:5])

		// The examples list the same classes in another order.
		reversed := dataset.Set{Images: mistakes.Images, Classes: slices.Clone(mistakes.Classes)}
		slices.Reverse(reversed.Classes)
		for _, label := range mistakes.Labels {
			reversed.Labels = append(reversed.Labels, 9-label)
		}
		mended, err := Correct(m, reversed)
		if err != nil {
			t.Fatal(err)
		}
		if model.Accuracy(mended, mistakes) != 1 || model.Accuracy(m, mistakes) != 0 {
			t.Error("the new model must get the examples right, and the old one stay as it was")
		}
		if before, after := model.Accuracy(m, others), model.Accuracy(mended, others); after < before-0.01 {
			t.Errorf("accuracy fell from %v to %v", before, after)
		}
	})
}

func TestTheLaterLabelWins(t *testing.T) {
	set := speckles(3, 3)
	examples := set.Pick([]int{0, 1, 0, 0})
	examples.Labels[3] = 2
	taught, _ := Teach(examples)
	corrected, _ := Correct(FitBatch(set, 3), examples)
	for _, m := range []model.Classifier{taught, corrected} {
		if got := model.Best(m.Scores(set.Image(0))); got != 2 {
			t.Errorf("%s answers %d", m.Kind(), got)
		}
	}
}

func TestCorrectRefusesWhatItCannotDo(t *testing.T) {
	m := FitBatch(speckles(2, 2), 3)
	_, unknownClass := Correct(m, speckles(3, 3))
	_, notLinear := Correct(struct{ model.Classifier }{m}, speckles(2, 2))
	_, tooMany := Correct(m, speckles(maxCorrections+1, 2))
	for want, err := range map[string]error{`no class "2"`: unknownClass, "only a polynomial": notLinear, "limit": tooMany} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
