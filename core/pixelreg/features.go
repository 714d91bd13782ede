// Package pixelreg classifies images by polynomial regression on their pixels.
//
// [Poly2] is the model of the paper's Section 4: one polynomial of degree 2 for
// each class, fitted by least squares on random batches and averaged. [Poly4]
// composes two stages of degree 2, and reads about as well as a CNN.
package pixelreg

import (
	"math"
	"sync"

	"example.com/polylab/core/dataset"
)

// MaxFilter is the side of the widest filter.
const MaxFilter = 7

// Feature is the product of pixels A ≤ B, or pixel A alone if B is [Alone].
// A product of two different pixels is scaled by √2. The paper lists it twice
// instead, as x[A]·x[B] and x[B]·x[A], which gives the same minimum-norm fit.
type Feature struct{ A, B int }

// Alone stands for the second pixel of a feature of degree 1.
const Alone = -1

// Of returns the feature's value on an image in which 255 stands for 1.
func (f Feature) Of(image []uint8) float64 {
	value := float64(image[f.A]) / 255
	if f.B == Alone {
		return value
	}
	return f.scale() * value * float64(image[f.B]) / 255
}

func (f Feature) scale() float64 {
	if f.B > f.A {
		return math.Sqrt2
	}
	return 1
}

// Features lists the pixels, their squares, and the products of two pixels
// that one filter×filter window can cover, for 1 ≤ filter ≤ [MaxFilter]. This
// is the paper's modification (a). The caller must not change the list.
func Features(filter int) []Feature { return stencilOf(filter).features }

// stencil says which pixels a filter multiplies.
type stencil struct {
	filter   int
	features []Feature
	steps    []int // B − A for the products, in the order of kernel.Pairs
	terms    []int // the place of each feature among the terms of kernel.Pairs
}

var stencils [MaxFilter]struct {
	once sync.Once
	stencil
}

func stencilOf(filter int) *stencil {
	s := &stencils[filter-1]
	s.once.Do(func() { s.stencil = newStencil(filter) })
	return &s.stencil
}

func newStencil(filter int) stencil {
	s := stencil{filter: filter}
	var across []int
	for dy := range filter {
		for dx := 1 - filter; dx < filter; dx++ {
			if step := dy*dataset.Side + dx; step >= 0 {
				s.steps, across = append(s.steps, step), append(across, dx)
			}
		}
	}
	for a := range dataset.Pixels {
		first := a * (1 + len(s.steps))
		s.features, s.terms = append(s.features, Feature{a, Alone}), append(s.terms, first)
		for k, step := range s.steps {
			if x := a%dataset.Side + across[k]; 0 <= x && x < dataset.Side && a+step < dataset.Pixels {
				s.features, s.terms = append(s.features, Feature{a, a + step}), append(s.terms, first+1+k)
			}
		}
	}
	return s
}

// termCount includes the products that wrap around an edge, which are no features.
func (s *stencil) termCount() int { return dataset.Pixels * (1 + len(s.steps)) }
