// Package dataset holds sets of 28×28 images: the bundled ones, those made
// from pen strokes, and their corruption by noise.
//
// [Sources] lists the bundled sets, and [Split.Read] loads one. [Drawing.Image]
// makes an image of strokes. A [Corruption], such as [Gaussian] or [Patch],
// spoils one image. docs/data.md gives the formats and the methods.
package dataset

import "example.com/polylab/internal/fault"

// The size of every image that a model sees.
const (
	Side   = 28
	Pixels = Side * Side
)

// MaxClasses is the largest number of classes that a set or a model can have.
const MaxClasses = 256

// Set is a list of grey images, light ink on black, with or without labels.
type Set struct {
	// Images holds the pixels, image after image and row after row. 255 stands for 1.
	Images []uint8
	// Labels holds an index into Classes for each image, or is nil.
	Labels []uint8
	// Classes names the labels.
	Classes []string
}

// Len returns the number of images.
func (s Set) Len() int { return len(s.Images) / Pixels }

// Image returns the pixels of image i, without copying them.
func (s Set) Image(i int) []uint8 { return s.Images[i*Pixels : (i+1)*Pixels : (i+1)*Pixels] }

// Slice returns images from to to-1, without copying them.
func (s Set) Slice(from, to int) Set {
	s.Images = s.Images[from*Pixels : to*Pixels : to*Pixels]
	if s.Labels != nil {
		s.Labels = s.Labels[from:to:to]
	}
	return s
}

// Pick returns a copy of the images at the given indices.
func (s Set) Pick(indices []int) Set {
	picked := Set{Images: make([]uint8, 0, len(indices)*Pixels), Classes: s.Classes}
	for _, i := range indices {
		picked.Images = append(picked.Images, s.Image(i)...)
		if s.Labels != nil {
			picked.Labels = append(picked.Labels, s.Labels[i])
		}
	}
	return picked
}

// CheckTrainable refuses a set from which no classifier can be learnt.
func (s Set) CheckTrainable() error {
	if s.Len() == 0 || len(s.Labels) != s.Len() {
		return fault.Errorf("training needs images with labels")
	}
	if len(s.Classes) < 2 {
		return fault.Errorf("training needs at least 2 classes, but the images have %d", len(s.Classes))
	}
	if len(s.Classes) > MaxClasses {
		return fault.Errorf("training takes at most %d classes, but the images have %d", MaxClasses, len(s.Classes))
	}
	return nil
}

// Unit returns pixels scaled to [0, 1].
func Unit(pixels []uint8) []float32 {
	x := make([]float32, len(pixels))
	for i, p := range pixels {
		x[i] = float32(p) / 255
	}
	return x
}
