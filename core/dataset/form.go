package dataset

import (
	"image"
	"math"
)

// Tones says how a file stored its images, before they were made light ink on
// black. Each is a grey from 0 for black to 1 for white.
type Tones struct {
	Paper, Ink float32
	Mean       float32 // of all the pixels
}

// Form says what a model's training images were like, and so how it must be shown a picture.
type Form int

// The forms, from the strictest.
const (
	Pen    Form = iota // symbols in the pad's pen, so every picture is redrawn
	Symbol             // symbols that are [Framed], in any pen
	Whole              // anything else, such as garments that fill the frame
)

// Extent returns the smallest rectangle that holds an image's pixels above a level.
func Extent(pixels []uint8, level uint8) (box image.Rectangle) {
	for i, p := range pixels {
		if x, y := i%Side, i/Side; p > level {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}

// Framed reports whether an image is laid out as MNIST's and the pad's are:
// its ink fills the box one way, and its centre of mass is in the middle.
func Framed(pixels []uint8) bool {
	var mass, x, y float64
	for i, p := range pixels {
		ink := float64(p)
		mass, x, y = mass+ink, x+ink*(float64(i%Side)+0.5), y+ink*(float64(i/Side)+0.5)
	}
	box := Extent(pixels, 32)
	size := max(box.Dx(), box.Dy())
	return Box-2 <= size && size <= Box+2 && math.Abs(x/mass-Middle) < 1 && math.Abs(y/mass-Middle) < 1
}

// Framed reports whether nine in ten of the images are [Framed].
func (s Set) Framed() bool {
	framed := 0
	for i := range s.Len() {
		if Framed(s.Image(i)) {
			framed++
		}
	}
	return 10*framed >= 9*s.Len()
}
