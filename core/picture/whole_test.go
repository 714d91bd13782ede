//go:build !js

package picture_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/image/draw"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/picture"
	"example.com/polylab/public"
)

func viewsOf(t *testing.T, pixels []uint8, side int, scaler draw.Scaler) picture.Views {
	t.Helper()
	source := &image.Gray{Pix: pixels, Stride: dataset.Side, Rect: image.Rect(0, 0, dataset.Side, dataset.Side)}
	enlarged := image.NewGray(image.Rect(0, 0, side, side))
	scaler.Scale(enlarged, enlarged.Rect, source, source.Rect, draw.Src, nil)
	var file bytes.Buffer
	if err := png.Encode(&file, enlarged); err != nil {
		t.Fatal(err)
	}
	views, err := picture.ReadViews(&file)
	if err != nil {
		t.Fatal(err)
	}
	return views
}

func TestAPictureInAModelsFormIsReadAsItIs(t *testing.T) {
	for data, form := range map[string]dataset.Form{"mnist": dataset.Symbol, "fashion": dataset.Whole} {
		set, err := public.Images(data, dataset.Test, 18)
		if err != nil {
			t.Fatal(err)
		}
		for i := range 18 {
			want, side := set.Image(i), []int{28, 56, 100}[i%3]
			shown := [][]uint8{want, inverted(want)}[i%2]
			if !bytes.Equal(viewsOf(t, shown, side, draw.NearestNeighbor)[form], want) {
				t.Errorf("%s %d changes at a side of %d", data, i, side)
			}
			if form == dataset.Whole {
				mustMatch(t, "smoothed", viewsOf(t, shown, 112, draw.CatmullRom)[form], nil, want)
			}
		}
	}
}

func TestOtherPicturesAreStillFramed(t *testing.T) {
	digit := dataset.Handwritten(4).Image(3)
	aside := append(bytes.Clone(digit[3*dataset.Side+3:]), make([]uint8, 3*dataset.Side+3)...)
	mustMatch(t, "off centre", viewsOf(t, aside, 28, draw.NearestNeighbor)[dataset.Symbol], nil, digit)
	if testing.Short() {
		return
	}
	names, _ := filepath.Glob("../../testdata/inputs/[0-9]-*")
	for _, name := range names {
		file, _ := os.ReadFile(name)
		if views, err := picture.ReadViews(bytes.NewReader(file)); err != nil || !bytes.Equal(views[dataset.Whole], views[dataset.Pen]) {
			t.Errorf("%s is taken for an enlarged image (%v)", name, err)
		}
	}
}
