package collapse

import (
	"math"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/internal/components"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// painter shows each class's polynomial as a picture. A score is c + (b + Q·x)·x, so b + Q·x weighs the
// coordinates of the image x. The picture is those weights for the class's mean image, taken back to the pixels.
type painter struct {
	axes, means linalg.Matrix
	// limits holds most of the largest weight in each of T-OLS's pictures, which sets the scale of all.
	limits []float64
}

func newPainter(p components.Projection, tols linalg.Matrix) painter {
	art := painter{axes: widen(p.Axes), means: linalg.New(tols.Cols, p.Axes.Rows)}
	counts := make([]float64, tols.Cols)
	for _, label := range p.Train.Labels {
		counts[label]++
	}
	for i, label := range p.Train.Labels {
		kernel.Axpy(1/counts[label], convert[float64](p.Train.X.Row(i)), art.means.Row(int(label)))
	}
	for class := range tols.Cols {
		weights := art.weights(tols, class)
		art.limits = append(art.limits, 0.75*max(slices.Max(weights), -slices.Min(weights), 1e-6))
	}
	return art
}

func (p painter) weights(q linalg.Matrix, class int) []float64 {
	mean := p.means.Row(class)
	w, term := make([]float64, len(mean)), 1+len(mean)
	for a := range mean {
		w[a] += q.At(1+a, class)
		for b := a; b < len(mean); b++ {
			w[a] += q.At(term, class) * mean[b] / 2
			w[b] += q.At(term, class) * mean[a] / 2
			term++
		}
	}
	pixels := make([]float64, dataset.Pixels)
	kernel.Gemv(1, p.axes.T(), w, pixels)
	return pixels
}

// paint returns an image for each class, in which 128 is a weight of 0, and 1 and 255 are the limits or beyond.
func (p painter) paint(q linalg.Matrix) (images []byte) {
	for class, limit := range p.limits {
		weights := p.weights(q, class)
		kernel.Clamp(weights, -limit, limit)
		for _, weight := range weights {
			if math.IsNaN(weight) {
				weight = 0
			}
			images = append(images, byte(128.5+127*weight/limit))
		}
	}
	return images
}
