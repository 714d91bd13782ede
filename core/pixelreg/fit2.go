package pixelreg

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// FitBatch returns the least-squares fit of a labelled batch, which is not
// empty, to targets of 1 for an image's class and 0 for the others. Where many
// polynomials fit equally well it returns the one whose weights have the least
// norm; the constant is free.
//
// With F the centred features of the images and Y the centred targets, those
// weights are Fᵀα for α = (FFᵀ)⁺Y. So the system has one unknown for each
// image, however many features there are.
func FitBatch(batch dataset.Set, filter int) *Poly2 {
	batch = widestFirst(batch)
	gram := kernel.WindowGram(batch.Images, dataset.Side, filter-1)
	overlap := centreGram(gram)
	targets, shares := centredTargets(batch)
	alpha, _ := linalg.SolveSemidefinite(gram, targets)

	// The fit passes through the mean image's features and the mean target.
	bias := make([]float32, len(shares))
	for c, b := range shares {
		for i, o := range overlap {
			b -= o * alpha.At(i, c)
		}
		bias[c] = float32(b)
	}
	s := stencilOf(filter)
	return newPoly2(s, batch.Classes, s.combine(batch, alpha), bias)
}

// widestFirst orders images by the width of their ink, since a pair costs
// [kernel.WindowGram] as much as the later one is wide.
func widestFirst(set dataset.Set) dataset.Set {
	const word = 4
	order, widths := make([]int, set.Len()), make([]int, set.Len())
	for i := range order {
		image := set.Image(i)
		var columns [dataset.Side]uint8
		for x := 0; x < dataset.Side; x += word {
			var ink uint32
			for p := x; p < len(image); p += dataset.Side {
				ink |= binary.LittleEndian.Uint32(image[p:])
			}
			binary.LittleEndian.PutUint32(columns[x:], ink)
		}
		order[i], widths[i] = i, len(bytes.Trim(columns[:], "\x00"))
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(widths[b]-widths[a], a-b) })
	return set.Pick(order)
}

// centreGram turns the Gram matrix of some features into that of the centred
// features, plus a constant. Centring alone would send the vector of ones to
// zero; the constant undoes that, and changes no solution for centred targets.
// It returns each image's inner product with the mean of the features.
func centreGram(gram linalg.Matrix) (overlap []float64) {
	n := float64(gram.Rows)
	overlap = make([]float64, gram.Rows)
	ones := slices.Repeat([]float64{1}, gram.Rows)
	kernel.SumRows(overlap, gram)
	kernel.Scale(1/n, overlap)
	mean := kernel.Dot(overlap, ones) / n
	for i, o := range overlap {
		kernel.Axpy(-1, overlap, gram.Row(i))
		kernel.Axpy(2*mean+1-o, ones, gram.Row(i))
	}
	return overlap
}

// centredTargets returns the one-hot targets less their means, and those means.
func centredTargets(set dataset.Set) (targets linalg.Matrix, shares []float64) {
	shares = make([]float64, len(set.Classes))
	for _, label := range set.Labels {
		shares[label]++
	}
	kernel.Scale(1/float64(set.Len()), shares)
	targets = linalg.New(set.Len(), len(shares))
	for i, label := range set.Labels {
		targets.Set(i, int(label), 1)
		kernel.Axpy(-1, shares, targets.Row(i))
	}
	return targets, shares
}

// combine returns αᵀF, row after row, where F holds the features of the images.
func (s *stencil) combine(set dataset.Set, alpha linalg.Matrix) []float32 {
	weights := kernel.New[float32](alpha.Cols, len(s.features))
	terms := kernel.NewPairs[float64](dataset.Pixels, s.steps)
	table := make([]float64, s.termCount()*kernel.PairLanes)
	for first := 0; first < alpha.Cols; first += kernel.PairLanes {
		clear(table)
		var lanes [kernel.PairLanes]float64
		for i := range set.Len() {
			copy(lanes[:], alpha.Row(i)[first:])
			terms.Load(set.Image(i))
			kernel.PairAxpy(&lanes, terms, table)
		}
		for lane := range min(kernel.PairLanes, alpha.Cols-first) {
			row := weights.Row(first + lane)
			for i, f := range s.features {
				row[i] = float32(f.scale() * table[s.terms[i]*kernel.PairLanes+lane])
			}
		}
	}
	return weights.Data
}
