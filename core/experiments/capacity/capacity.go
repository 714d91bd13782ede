// Package capacity runs the classic experiments on networks that have more weights than they need:
// double descent in width, random labels, the size of the first weights, and grokking.
package capacity

import (
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/params"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/zoo"
	"example.com/polylab/internal/stats"
)

// Experiment returns the chapter's computation.
func Experiment() lab.Experiment {
	const maxWidth = 8192
	images := []string{"data", "transpose", "samples", "dim", "activation", "loss", "decay", "rate", "steps", "seed"}
	return lab.Experiment{
		Name:    "capacity",
		Summary: "What do networks do with more weights than they need?",
		Params: []link.Param{
			link.Choice("data", "the data set, or your own labelled images", append(dataset.Names(), zoo.Yours)...),
			link.Switch("transpose", "swap the rows and columns of your own images").Within(link.LocalFiles),
			link.Int("samples", "training images", 300, 2, 20000).At(10, 30, 100, 200, 300, 500, 1000, 2000, 4000),
			link.Float("noise", "share of the training labels that are made wrong", 0.2, 0, 1).At(0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.6),
			link.Int("dim", "principal components that the networks see", 30, 1, 100).At(2, 5, 10, 20, 30, 40, 60, 100),
			link.Int("widths", "widths of the networks", 0, 1, maxWidth).List("2,4,8,12,16,24,32,48,64,96,128,256,1024", 24),
			link.Int("width", "the width whose curves are shown, or else the nearest", 64, 1, maxWidth).
				At(2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256, 1024),
			link.Int("trials", "runs of each setting, each with its own samples and first weights", 3, 1, 25).At(1, 3, 5, 9, 15, 25),
			params.Activation("relu", "poly:0,0,1", "poly:1,1,1"),
			link.Choice("loss", "what training on images lowers", "square", crossEntropy),
			link.Float("decay", "weight decay of training on images", 0, 0, 10).At(0, 0.03, 0.1, 0.3, 1, 3),
			link.Float("rate", "the highest learning rate of training on images", 0.02, 1e-4, 0.1).At(0.001, 0.005, 0.02, 0.05, 0.1),
			link.Int("steps", "the most steps of training on images", 2000, 1, 100000).At(10, 30, 100, 300, 1000, 2000, 5000, 20000),
			link.Int("neurons", "width of the network that is told random labels", 256, 1, maxWidth).At(2, 4, 8, 16, 32, 64, 256, 1024),
			link.Float("scales", "sizes of the students' first weights", 1, 0.001, 100).List("0.2,0.5,1,3,10", 12),
			link.Int("points", "samples that the students fit", 15, 1, 200).At(3, 5, 6, 10, 15, 30, 60, 100),
			link.Int("students", "width of the students", 256, 1, 2048).At(2, 16, 64, 256, 1024),
			link.Int("modulus", "the number at which the sums wrap round", 31, 3, 97).At(7, 13, 23, 31, 41, 53, 97),
			link.Float("share", "share of the sums that are for training", 0.5, 0.1, 0.9).At(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9),
			link.Float("grok_decay", "weight decay of training on sums", 0.3, 0, 10).At(0, 0.03, 0.1, 0.3, 1, 3),
			link.Int("grok_width", "width of the network that learns sums", 128, 1, 1024).At(16, 32, 64, 128, 256, 512),
			link.Int("grok_steps", "steps of training on sums", 1500, 1, 100000).At(100, 500, 1000, 1500, 3000, 6000, 20000),
			link.Int("replay", "how far through the training on sums to look, in percent", 100, 0, 100),
			link.Seed(),
		},
		Studies: []lab.Study{
			{
				Name: "widths", Uses: slices.Concat(images, []string{"noise", "widths", "trials"}), Plan: planWidths,
				Tables: []table.Shape{widthsTable, mediansTable, curvesTable, lessonTable},
			},
			{
				Name: "memorize", Uses: slices.Concat(images, []string{"neurons"}), Plan: planMemorize,
				Tables: []table.Shape{memorizeTable, learningTable, toldTable, pupilTable},
			},
			{
				Name: "start", Uses: []string{"activation", "scales", "points", "students", "trials", "seed"}, Plan: planStart,
				Tables: []table.Shape{startsTable, scalesTable, mapsTable},
			},
			{
				Name: "grokking", Uses: []string{"modulus", "share", "grok_decay", "grok_width", "grok_steps", "seed"}, Plan: planGrokking,
				Tables: []table.Shape{grokkingTable, wavesTable},
			},
		},
	}
}

// spread returns the median, least and greatest of the training errors of some trials, and then of their test errors.
func spread(trials *table.Table) (cells []any) {
	for _, column := range []string{"train_error", "test_error"} {
		median, low, high := stats.MedianAndRange(trials.Numbers(column))
		cells = append(cells, median, low, high)
	}
	return cells
}
