// Package collapse finds the polynomial in networks that read real images: it trains
// quadratic networks until they are T-OLS, and replaces every bend of the bundled CNN.
package collapse

import (
	"slices"

	"example.com/polylab/core/cnn"
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/zoo"
)

// Experiment returns the chapter's computation.
func Experiment() lab.Experiment {
	const maxWidth = 4096
	sources := slices.DeleteFunc(dataset.Names(), func(data string) bool { return !cnnOf(data).Bundled() })
	_, images := dataset.Largest()
	training := []string{"data", "dim", "steps", "rate", "seed"}
	reading := []string{"data", "degree", "range", "noise", "images", "seed"}
	return lab.Experiment{
		Name:    "collapse",
		Summary: "Do real networks, on real images, turn out to be polynomials?",
		Params: []link.Param{
			link.Choice("data", "the data set", sources...),
			link.Int("dim", "principal components that the quadratic networks see", 10, 1, 30),
			link.Int("samples", "training images", 660, 5, 20000).At(10, 20, 40, 66, 80, 132, 200, 330, 660, 1000, 2000, 4000),
			link.Int("widths", "neurons of each quadratic network", 0, 1, maxWidth).List("4,16,256", 8),
			link.Int("width", "neurons of the network that is given more and more images", 128, 1, maxWidth).
				At(4, 16, 32, 64, 128, 256, 512, 1024),
			link.Int("steps", "steps of gradient descent", 600, 10, 20000).At(10, 30, 100, 300, 600, 1000, 3000, 10000),
			link.Float("rate", "the highest learning rate", 0.05, 1e-4, 100).At(1e-4, 0.001, 0.01, 0.05, 0.2, 1, 10, 100),
			link.Int("pause", "milliseconds to wait after each early picture of the training", 100, 0, 1000).
				At(0, 50, 100, 250, 500, 1000),
			link.Int("replay", "how far through the pictures of the training to look, in percent", 100, 0, 100),
			link.Int("degree", "degree of the polynomial that replaces the CNN's ReLUs", 20, 1, 30),
			link.Float("range", "range of each polynomial, over the largest input that training images give it", 1.3, 0.2, 10).
				At(0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 1, 1.3, 2, 3, 5, 10),
			link.Float("noise", "standard deviation of Gaussian noise on what the CNN and its twin read", 0, 0, 1).
				At(0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1),
			link.Int("images", "test images that the CNN and its twin read", 500, 100, images).
				At(100, 500, 1000, 2000, float64(images)),
			link.Seed(),
		},
		Studies: []lab.Study{
			{
				Name: "widths", Uses: slices.Concat(training, []string{"samples", "widths", "pause"}), Plan: planWidths,
				Tables: []table.Shape{widthsTable, stepsTable, tolsTable, coefficientsTable},
			},
			{
				Name: "samples", Uses: slices.Concat(training, []string{"width"}), Plan: planSamples,
				Tables: []table.Shape{samplesTable},
			},
			{
				Name: "readings", Uses: reading, Plan: planReadings,
				Tables: []table.Shape{readingsTable, scoresTable, bendTable, degreeTable},
			},
			{Name: "cnn", Uses: reading, Tables: []table.Shape{cnnTable, twinsTable}, Plan: planCNN},
		},
	}
}

func cnnOf(data string) zoo.ID { return zoo.ID{Data: data, Kind: cnn.Name} }
