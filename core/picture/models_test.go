//go:build !js

package picture_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/picture"
	"example.com/polylab/core/seeded"
	"example.com/polylab/public"
)

func bundled(t testing.TB, name string) model.Classifier {
	r, err := public.Open("models/" + name)
	if err != nil {
		t.Fatal(err)
	}
	file, err := modelfile.Read(r)
	if err != nil {
		t.Fatal(err)
	}
	return file.Model
}

// answer is -1 for a picture that was refused.
func answer(m model.Classifier, pixels []uint8) int {
	if pixels == nil {
		return -1
	}
	scores := m.Scores(pixels)
	return slices.Index(scores, slices.Max(scores))
}

func TestPenModelsReadTheSamples(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	names, _ := filepath.Glob("../../testdata/inputs/[0-9]-*")
	if len(names) == 0 {
		t.Fatal("no samples")
	}
	models := []model.Classifier{bundled(t, "pen-poly2"), bundled(t, "pen-poly4"), bundled(t, "pen-cnn")}
	for _, name := range names {
		file, _ := os.ReadFile(name)
		pixels, err := read(file)
		for _, m := range models {
			if got := answer(m, pixels); got != int(filepath.Base(name)[0]-'0') {
				t.Errorf("%s reads %s as %d (%v)", m.Kind(), name, got, err)
			}
		}
	}
}

// BenchmarkScans reports pen-poly4's accuracy on MNIST's test images as pictures.
func BenchmarkScans(b *testing.B) {
	m := bundled(b, "pen-poly4")
	set, err := public.Images("mnist", dataset.Test, dataset.Test.Len())
	if err != nil {
		b.Fatal(err)
	}
	for _, c := range []struct {
		name          string
		stretch, gain float64
	}{{"28×28", 0, 0}, {"16×16", 1, 1}, {"bold", 1.3, 1.5}, {"boldest", 1.5, 3}} {
		b.Run(c.name, func(b *testing.B) {
			right := 0
			for k := range b.N {
				i := k % set.Len()
				scan, side := set.Image(i), dataset.Side
				if c.gain > 0 {
					scan, side = postal(scan, c.stretch, c.gain), 16
				}
				if i%2 == 0 {
					scan = inverted(scan)
				}
				if pixels, _ := picture.Normalize(scan, side, side); answer(m, pixels) == int(set.Labels[i]) {
					right++
				}
			}
			b.ReportMetric(100*float64(right)/float64(b.N), "%right")
		})
	}
}

// BenchmarkScenes reports how often pen-poly4 gives a synthetic picture the
// answer that it gives the drawing in it, and how often a blank is refused.
func BenchmarkScenes(b *testing.B) {
	m, names := bundled(b, "pen-poly4"), slices.Sorted(maps.Keys(kinds))
	var same, refused float64
	for i := range b.N {
		r, name := seeded.New(7, i), names[i%len(names)]
		d, s := dataset.Handwrite(i%10, r), kinds[name](r)
		drawn, _ := d.Image()
		if pixels, err := read(s.file(d, r)); answer(m, pixels) == answer(m, drawn) {
			same++
		} else {
			b.Logf("%s %d is misread (%v)", name, i, err)
		}
		if _, err := read(s.file(nil, r)); err != nil {
			refused++
		} else {
			b.Logf("blank %s %d is not refused", name, i)
		}
	}
	b.ReportMetric(100*same/float64(b.N), "%same")
	b.ReportMetric(100*refused/float64(b.N), "%refused")
}
