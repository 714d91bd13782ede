package modelfile

import (
	"compress/gzip"
	"os"
	"testing"

	"example.com/polylab/core/dataset"
)

// The fixtures' weights repeat a pattern, so that they pack small. They were
// written, and their scores found in float64, by a separate program that
// followed docs/model-files.md. Never remake them to suit the code.
func TestVersion1KeepsItsMeaning(t *testing.T) {
	image := make([]uint8, dataset.Pixels)
	for p := range image {
		image[p] = uint8(p * p / 7)
	}
	for kind, want := range map[string][]float32{
		"poly2": {3.0676814, -6.1101118, 0.7596455},
		"poly4": {-1.3794924, -0.6017366, -0.1023692},
		"cnn":   {-0.8802345, 1.6982200, 1.3325549},
	} {
		packed, err := os.Open("testdata/" + kind + "-v1.safetensors.gz")
		if err != nil {
			t.Fatal(err)
		}
		defer packed.Close()
		r, err := gzip.NewReader(packed)
		if err != nil {
			t.Fatal(err)
		}
		f, err := Read(r)
		if err != nil {
			t.Fatalf("%s: %v", kind, err)
		}
		if got := f.Model.Scores(image); f.Model.Kind() != kind || f.Origin != (Origin{Data: "a pattern", Seed: 1}) || !near(got, want, 1e-4) {
			t.Errorf("%s: got %v from a %s of %+v, want %v", kind, got, f.Model.Kind(), f.Origin, want)
		}
	}
}
