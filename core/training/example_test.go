//go:build !js

package training_test

import (
	"fmt"
	"log"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/training"
	"example.com/polylab/public"
)

// The paper's polynomial learns from 1,000 of MNIST's images, and then reads a drawing.
func ExampleTrain() {
	images, err := public.Images("mnist", dataset.Train, 1500)
	if err != nil {
		log.Fatal(err)
	}
	m, err := training.Train("poly2", images.Slice(0, 1000), 1, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("accuracy on other images: %.1f\n", model.Accuracy(m, images.Slice(1000, 1500)))

	seven, _ := dataset.Drawing{{{0, 0}, {60, 0}, {25, 100}}}.Image()
	fmt.Println("the drawing is a", m.Classes()[model.Best(m.Scores(seven))])
	// Output:
	// accuracy on other images: 0.9
	// the drawing is a 7
}
