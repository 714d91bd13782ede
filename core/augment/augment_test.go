package augment_test

import (
	"bytes"
	"testing"

	"example.com/polylab/core/augment"
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/seeded"
)

// bars returns images of an upright bar, labelled 0, and of a level one, labelled 1.
func bars(n int) dataset.Set {
	set := dataset.Set{Classes: []string{"upright", "level"}}
	for i := range n {
		stroke := [][2]float64{{0, 0}, {float64(i % 2), float64(1 - i%2)}}
		image, _ := dataset.Drawing{stroke}.Image()
		set.Images, set.Labels = append(set.Images, image...), append(set.Labels, uint8(i%2))
	}
	return set
}

func TestCopiesDifferAndKeepTheirLabels(t *testing.T) {
	given := bars(30)
	all := augment.WithCopies(given, 1)
	unchanged, agreeing := 0, 0
	for i, label := range all.Labels {
		if bytes.Equal(all.Image(i), given.Image(int(label))) {
			unchanged++
		}
		if box := dataset.Extent(all.Image(i), 100); box.Dx() > box.Dy() == (label == 1) {
			agreeing++
		}
	}
	// A coarse copy of a level bar is stretched to the full height, as a scanner would.
	if all.Len() != 100 || unchanged < 30 || unchanged > 35 || agreeing < 95 {
		t.Errorf("of %d images %d are unchanged, and %d lie as their labels say", all.Len(), unchanged, agreeing)
	}
	if !bytes.Equal(all.Images, augment.WithCopies(given, 1).Images) || bytes.Equal(all.Images, augment.WithCopies(given, 2).Images) {
		t.Error("the copies do not follow the seed")
	}
}

func TestAScanFillsItsHeight(t *testing.T) {
	digits := dataset.Handwritten(50)
	for i := range digits.Len() {
		raster := augment.Scanned(digits.Image(i), 8, seeded.New(i))
		if bytes.Count(raster[:8], []byte{0}) == 8 || bytes.Count(raster[56:], []byte{0}) == 8 {
			t.Errorf("digit %d became %v", i, raster)
		}
	}
}

func TestABlankStaysBlank(t *testing.T) {
	blank := make([]uint8, dataset.Pixels)
	if !bytes.Equal(augment.Coarse(blank, seeded.New(1)), blank) || !bytes.Equal(augment.Warped(blank, seeded.New(1)), blank) {
		t.Error("a copy has ink")
	}
}
