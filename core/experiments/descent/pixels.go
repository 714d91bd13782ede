package descent

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/internal/kernel"
)

// pixelFeatures evaluates features on some images. It stores them pixel by
// pixel, so that a feature is a product of two rows, whose blanks cost nothing.
type pixelFeatures struct {
	images   int
	products []pixelProduct
}

// pixelProduct is the feature scale·a·b, for greys from 0 to 255.
type pixelProduct struct {
	a, b  *kernel.Lit
	scale float64
}

func newPixelFeatures(features []pixelreg.Feature, sets ...[]uint8) pixelFeatures {
	images := slices.Concat(sets...)
	p := pixelFeatures{images: len(images) / dataset.Pixels}
	pixels := make([]kernel.Lit, dataset.Pixels)
	for pixel := range pixels {
		greys := make([]uint8, p.images)
		for i := range greys {
			greys[i] = images[i*dataset.Pixels+pixel]
		}
		pixels[pixel] = kernel.NewLit(greys)
	}
	whitePixel, whiteImage := kernel.NewLit(slices.Repeat([]uint8{255}, p.images)), slices.Repeat([]uint8{255}, dataset.Pixels)
	for _, f := range features {
		product := pixelProduct{&pixels[f.A], &whitePixel, f.Of(whiteImage) / (255 * 255)}
		if f.B != pixelreg.Alone {
			product.b = &pixels[f.B]
		}
		p.products = append(p.products, product)
	}
	return p
}

// values writes a feature's values on the first images into row.
func (p pixelFeatures) values(feature int, row []float64) {
	f := p.products[feature]
	kernel.LitProducts(row, f.scale, *f.a, *f.b)
}

// scores returns a row for each image, from as many features as there are rows of weights.
func (p pixelFeatures) scores(w *mat.Dense) *mat.Dense {
	features, classes := w.Dims()
	scores, sums := mat.NewDense(p.images, classes, nil), make([]float64, p.images*kernel.PairLanes)
	for first := 0; first < classes; first += kernel.PairLanes {
		clear(sums)
		for feature, f := range p.products[:features] {
			var weights [kernel.PairLanes]float64
			copy(weights[:], w.RawRowView(feature)[first:])
			kernel.Scale(f.scale, weights[:])
			kernel.AddLitProducts(sums, &weights, *f.a, *f.b)
		}
		for i := range p.images {
			copy(scores.RawRowView(i)[first:], sums[i*kernel.PairLanes:][:kernel.PairLanes])
		}
	}
	return scores
}
