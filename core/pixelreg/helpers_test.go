package pixelreg

import (
	"bytes"
	"compress/gzip"
	"io"
	"math"
	"os"
	"strconv"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/seeded"
)

// load reads the bundled images from disk, since WebAssembly does not embed them.
func load(t testing.TB, data string, split dataset.Split, n int) dataset.Set {
	t.Helper()
	split.Source = dataset.Named(data) // the two are of one size
	set, err := split.Read(n, func(asset string) (io.ReadCloser, error) {
		packed, err := os.ReadFile("../../public/" + asset + ".pack")
		if err != nil {
			return nil, err
		}
		return gzip.NewReader(bytes.NewReader(packed))
	})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// speckles returns n random images that reach every edge, with the classes in turn.
func speckles(n, classes int) dataset.Set {
	set, rng := dataset.Set{Images: make([]uint8, n*dataset.Pixels)}, seeded.New(n)
	for i := range set.Images {
		set.Images[i] = uint8(rng.IntN(256) * rng.IntN(2))
	}
	for i := range n {
		set.Labels = append(set.Labels, uint8(i%classes))
	}
	for c := range classes {
		set.Classes = append(set.Classes, strconv.Itoa(c))
	}
	return set
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}
