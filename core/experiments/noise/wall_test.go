//go:build !js

package noise_test

import (
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/zoo"
	"example.com/polylab/internal/labtest"
)

func TestTheWholeWallTalliesWithTheCurves(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for link, level := range map[string]float64{
		"noise?tiles=2000&models=poly2&sigma=0.3":                                 0.3,
		"noise?tiles=2000&models=poly2,cnn&images=130&sigma=0&area=75&kind=patch": 75,
	} {
		curves := labtest.Run(t, link, "curves")
		for _, rows := range labtest.Run(t, link, "tiles").Groups("model") {
			tally := float64(rows.Where("right", true).Len()) / float64(rows.Len())
			if point := noiseAccuracy(curves, rows.Texts("model")[0], level); tally != point {
				t.Errorf("%s: the wall has %v, and the curve %v", link, tally, point)
			}
		}
	}
}

func TestTheCoverBlacksOutItsSquareOfTheTile(t *testing.T) {
	const link = "noise?models=poly2&tiles=120&tile=70&cover=12&left=20&top=5"
	wall, err := labtest.Try(t, link, "tiles")
	if err != nil {
		t.Fatal(err)
	}
	image := dataset.Set{Images: wall.Blobs["tiles"]}.Image(69)
	for i := range image {
		if x, y := i%dataset.Side, i/dataset.Side; x >= 20 && y >= 5 && y < 17 {
			image[i] = 0
		}
	}
	file, _ := assets.Model(labtest.Library(), zoo.Named("mnist-poly2"))
	got := labtest.Run(t, link, "covered_scores").Numbers("score")
	for class, want := range file.Model.Scores(image) {
		if float32(got[class]) != want {
			t.Errorf("class %d scores %v, want %v", class, got[class], want)
		}
	}
}
