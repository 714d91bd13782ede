package modelfile

import (
	"math"
	"slices"
	"sort"

	"example.com/polylab/core/cnn"
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/pixelreg"
)

// A file without the key "form" learnt from a user's images as they were
// stored, which may have been dark ink on light paper. Its weights tell.

// asStored is the model of such a file.
type asStored struct {
	model model.Classifier
	grey  float32 // of its training images: from that of their paper to their mean
}

// lightData names the data of such files that were light ink on black. No new name can join them.
var lightData = []string{"mnist", "fashion", "pen", Examples}

// lightPaper is the grey above which images are taken for dark ink, when there are none to compare.
const lightPaper = 0.55

// inkShare is about how much of an image a handwritten symbol covers.
const inkShare = 0.13

// unmarked returns the File for a model whose file has no "form".
func unmarked(m model.Classifier, origin Origin) File {
	if origin.Images == 0 || slices.Contains(lightData, origin.Data) {
		return File{Model: m, Origin: origin}
	}
	grey, paper := greyOf(m)
	f := File{Model: m, Origin: origin, stored: &asStored{m, grey}}
	if grey > lightPaper {
		f.Model = model.Retone(m, min(paper, 1), 0)
	}
	return f
}

// For returns the model as it should read the images of a file that had some
// tones. That is f.Model, unless it learnt from such a file as it was stored:
// then it gets the file's very tones back.
func (f File) For(tones dataset.Tones) model.Classifier {
	if f.stored == nil || tones == (dataset.Tones{}) {
		return f.Model
	}
	grey := f.stored.grey
	gap := func(paper, mean float32) float32 { return max(0, grey-max(paper, mean), min(paper, mean)-grey) }
	fromStored := gap(tones.Paper, tones.Mean)
	fromLifted := gap(0, (tones.Mean-tones.Paper)/(tones.Ink-tones.Paper))
	if fromStored > 0.2 || fromStored > fromLifted+0.03 {
		return f.Model
	}
	return model.Retone(f.stored.model, tones.Paper, tones.Ink)
}

// greyOf estimates a typical grey of a model's training images and, if they
// were dark symbols, that of their paper.
func greyOf(m model.Classifier) (grey, paper float32) {
	tensors := map[string][]float32{}
	for _, t := range m.Tensors() {
		tensors[t.Name] = t.Data
	}
	switch m.Kind() {
	case pixelreg.Poly2Name:
		paper = outerLevel(tensors["weights"], len(m.Classes()))
		return paper, paper
	case pixelreg.Poly4Name:
		const patch = 4
		grey = centredOn(tensors["stage1.weights"], tensors["stage1.bias"], func(i int) int { return i / patch })
	case cnn.Name:
		bias := tensors["conv1.bias"]
		grey = centredOn(tensors["conv1.weight"], bias, func(i int) int { return i % len(bias) })
	}
	const unpadded = 0.93 // the share of a patch that is not the border of zeros, on average
	grey /= unpadded
	return grey, grey / (1 - inkShare)
}

// centredOn returns the even grey to which some filters respond least. Those of
// a first layer are centred on the training images: by the principal
// components in poly4, and by batch normalization in the CNN.
func centredOn(weights, bias []float32, filterOf func(weight int) int) float32 {
	sums := make([]float32, len(bias))
	for i, w := range weights {
		sums[filterOf(i)] += w
	}
	var along, norm float32
	for k, sum := range sums {
		along, norm = along-sum*bias[k], norm+sum*sum
	}
	return along / max(norm, math.SmallestNonzeroFloat32)
}

// outerLevel returns the grey of the paper that a poly2 learnt from. Its weights
// are Σ α·features with Σ α = 0, so where pixels a and b stay near a grey g, the
// weight of √2·a·b is √2·g times the sum of theirs. The outermost pairs vote.
func outerLevel(weights []float32, classes int) float32 {
	var features []pixelreg.Feature
	for filter := 1; len(features)*classes < len(weights); filter++ {
		features = pixelreg.Features(filter)
	}
	var alone [dataset.Pixels]int
	for i, f := range features {
		if f.B == pixelreg.Alone {
			alone[f.A] = i
		}
	}
	least := 1e-4 * float64(slices.Max(weights)) // below it, a pixel never changed
	type vote struct{ radius, level float64 }
	var votes []vote
	for i, f := range features {
		if f.B == pixelreg.Alone || f.B == f.A {
			continue
		}
		var along, norm float64
		for row := range slices.Chunk(weights, len(features)) {
			sum := float64(row[alone[f.A]] + row[alone[f.B]])
			along, norm = along+sum*float64(row[i]), norm+sum*sum
		}
		if norm > least*least {
			votes = append(votes, vote{max(radius(f.A), radius(f.B)), along / norm / math.Sqrt2})
		}
	}
	if votes == nil {
		return 0
	}
	sort.SliceStable(votes, func(i, j int) bool { return votes[i].radius > votes[j].radius })
	votes = votes[:len(votes)/20+1]
	sort.Slice(votes, func(i, j int) bool { return votes[i].level < votes[j].level })
	return float32(votes[len(votes)/2].level)
}

// radius returns a pixel's distance from the middle of the image.
func radius(pixel int) float64 {
	const middle = (dataset.Side - 1) / 2.0
	return math.Hypot(float64(pixel%dataset.Side)-middle, float64(pixel/dataset.Side)-middle)
}
