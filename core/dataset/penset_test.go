package dataset_test

import (
	"bytes"
	"math"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/seeded"
)

func TestHandwritingIsFiniteAndAboutTheRightSize(t *testing.T) {
	rng := seeded.New(1)
	for i := range 10_000 {
		top, bottom := math.Inf(1), math.Inf(-1)
		for _, stroke := range dataset.Handwrite(i%10, rng) {
			for _, p := range stroke {
				if !(math.Abs(p[0]) < 200) {
					t.Fatalf("drawing %d has the point %v", i, p)
				}
				top, bottom = min(top, p[1]), max(bottom, p[1])
			}
		}
		if height := bottom - top; !(height > 40 && height < 200) {
			t.Fatalf("drawing %d is %g high", i, height)
		}
	}
}

func TestPenSetMixesItsImagesWithDrawings(t *testing.T) {
	const n = 600
	given := dataset.Set{Classes: dataset.MNIST.Classes}
	for i := range n {
		given.Images, given.Labels = append(given.Images, grey(uint8(1+i%10))...), append(given.Labels, uint8(i%10))
	}
	set := dataset.PenSet(given, 1)
	var drawn [10]int
	early := 0
	for i, label := range set.Labels {
		if image := set.Image(i); image[0] == 0 && mass(image) > 20 {
			drawn[label]++
			if i < 220 {
				early++
			}
		} else if !bytes.Equal(image, grey(1+label)) {
			t.Fatalf("image %d is blank or has lost its label", i)
		}
	}
	if set.Len() != 1100 || drawn != [10]int{50, 50, 50, 50, 50, 50, 50, 50, 50, 50} || early < 80 || early > 120 {
		t.Errorf("%d images, with the drawings %v, of which %d are in the first fifth", set.Len(), drawn, early)
	}
	if !bytes.Equal(set.Images, dataset.PenSet(given, 1).Images) || bytes.Equal(set.Images, dataset.PenSet(given, 2).Images) {
		t.Error("the result does not follow the seed")
	}
}
