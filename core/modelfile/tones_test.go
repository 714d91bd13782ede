package modelfile

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/training"
)

func reread(t *testing.T, f File) File {
	t.Helper()
	f, err := Read(bytes.NewReader(bytesOf(t, f, Float32)))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestAModelWithoutAFormGetsTheTonesThatItLearnt(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains twelve models")
	}
	light := dataset.Handwritten(20)
	for _, tones := range []dataset.Tones{{Ink: 1}, {Paper: 1}, {Paper: 0.9, Ink: 0.5}, {Paper: 0.4, Ink: 0.05}} {
		stored := light
		stored.Images = slices.Clone(light.Images)
		for i, p := range light.Images {
			stored.Images[i] = uint8(255*tones.Paper + (tones.Ink-tones.Paper)*float32(p) + 0.5)
			tones.Mean += float32(stored.Images[i]) / 255 / float32(len(light.Images))
		}
		for _, kind := range []string{"poly2", "poly4", "cnn"} {
			m, err := training.Train(kind, stored, 1, nil)
			if err != nil {
				t.Fatal(err)
			}
			origin, want := Origin{Data: "mine.csv", Images: 20}, m.Scores(stored.Images)
			f := reread(t, reread(t, File{Model: m, Origin: origin, stored: &asStored{}})) // saving it again changes nothing
			if !near(f.For(tones).Scores(light.Images), want, 1e-4) {
				t.Errorf("%s of %v, taken for %v, gives its own images other scores", kind, tones, f.stored.grey)
			}
			if accuracy := model.Accuracy(f.Model, light); math.Abs(float64(tones.Ink-tones.Paper)) == 1 && accuracy < 1 {
				t.Errorf("%s of %v reads %v of the drawings", kind, tones, accuracy)
			}
			if marked := reread(t, File{Model: m, Origin: origin}); !near(marked.For(tones).Scores(stored.Images), want, 1e-4) {
				t.Errorf("%s of %v is retoned although its file has a form", kind, tones)
			}
		}
	}
}

func TestARetonedGradientIsThatOfItsScores(t *testing.T) {
	set := dataset.Handwritten(20)
	m, err := training.Train("poly2", set, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	// The parts come from the gradient, and the scores from whole greys.
	e := model.Explain(model.Retone(m, 1, 0), set.Image(3), 3, model.NoRival)
	sum := e.Blank
	for _, part := range e.Parts {
		sum += part
	}
	if math.Abs(float64(sum-e.Score)) > 1e-3 || e.Score == e.Blank {
		t.Errorf("the parts make %v of %v", sum, e.Score)
	}
}
