//go:build !js

package draw_test

import (
	"math"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/experiments/draw"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
	"example.com/polylab/core/zoo"
	"example.com/polylab/internal/labtest"
)

// The published MNIST test set begins 7, 2, 1, 0, 4, 1, 4, 9.
func TestImagesAreNumberedAsPublished(t *testing.T) {
	for link, want := range map[string]string{"draw?data=mnist": "7", "draw?data=mnist&image=3": "0", "draw?data=mnist&image=7": "9", "draw?data=fashion": "ankle-boot"} {
		result, err := labtest.Try(t, link, "verdict")
		if err != nil || result.Table("verdict").Texts("truth")[0] != want || result.Table("answers").Where("prediction", want).Len() != 3 {
			t.Errorf("%s gave %v, %v", link, result.Table("answers"), err)
		}
	}
}

func TestAPolynomialsPartsMakeItsScore(t *testing.T) {
	sums := labtest.Run(t, "draw?data=mnist&why=7&not=1", "sums")
	for i, name := range sums.Texts("model")[:2] {
		if gap := sums.Numbers("score")[i] - sums.Numbers("blank")[i] - sums.Numbers("sum")[i]; math.Abs(gap) > 1e-3 || sums.Texts("rival")[i] != "1" {
			t.Errorf("%s: the parts miss by %g", name, gap)
		}
	}
	if _, err := labtest.Try(t, "draw?data=mnist&why=cat", "sums"); err == nil {
		t.Error("an unknown class was explained")
	}
}

func TestTeaching(t *testing.T) {
	pupil, err := assets.Model(labtest.Library(), zoo.Reader)
	if err != nil {
		t.Fatal(err)
	}
	write := func(digit, n int) dataset.Drawing { return dataset.Handwrite(digit, seeded.New(digit, n)) }
	answer := func(m model.Classifier, d dataset.Drawing) string {
		image, _ := d.Image()
		return m.Classes()[model.Best(m.Scores(image))]
	}
	corrected, err := draw.Teach(pupil.Model, []draw.Example{{"1", write(7, 0)}})
	if err != nil || answer(corrected.Model, write(7, 0)) != "1" || answer(corrected.Model, write(3, 0)) != "3" {
		t.Errorf("the correction did not take, or spread: %v", err)
	}
	symbols := []draw.Example{{"ring", write(0, 0)}, {"ring", write(0, 1)}, {"stick", write(1, 0)}, {"stick", write(1, 1)}}
	if _, err := draw.Teach(pupil.Model, symbols[:2]); err == nil {
		t.Error("one symbol made a model")
	}
	if taught, err := draw.Teach(pupil.Model, symbols); err != nil || answer(taught.Model, write(0, 2)) != "ring" {
		t.Errorf("the symbols were not learnt: %v", err)
	}
}
