package picture

import (
	"slices"

	"example.com/polylab/core/dataset"
)

// Polarity says which way the ink of a 28×28 image differs from its paper.
type Polarity int

// The polarities. A photograph that has no even background has none, nor has a blank.
const (
	NoPaper Polarity = iota
	LightInk
	DarkInk
)

// Paper describes the tones of a 28×28 image.
type Paper struct {
	Polarity Polarity
	// Level is the grey of the paper, and Darkest and Lightest are the extremes.
	Level, Darkest, Lightest int
}

// leastContrast is the least that ink differs from paper, in greys.
const leastContrast = 24

// FindPaper takes the paper from the border of a 28×28 image, which even a
// garment that fills the frame leaves mostly bare. There is ink if the border
// is even, and the rest strays from it far more one way than the other.
func FindPaper(pixels []uint8) Paper {
	const side, last = dataset.Side, dataset.Side - 1
	border := make([]uint8, 0, 4*last)
	for k := range last {
		border = append(border, pixels[k], pixels[k*side+last], pixels[last*side+k+1], pixels[(k+1)*side])
	}
	slices.Sort(border)
	low, middle, high := int(border[last]), int(border[2*last]), int(border[3*last])
	p := Paper{Level: middle, Darkest: int(slices.Min(pixels)), Lightest: int(slices.Max(pixels))}
	switch {
	case low == 0 && high < 255:
		p.Level = 0
	case high == 255 && low > 0:
		p.Level = 255
	}
	below, above := p.Level-p.Darkest, p.Lightest-p.Level
	switch contrast := max(below, above); {
	case contrast < leastContrast:
	case below > 2*above && 4*(high-middle) < contrast:
		p.Polarity = DarkInk
	case above > 2*below && 4*(middle-low) < contrast:
		p.Polarity = LightInk
	}
	return p
}

// Lift makes the image light ink on black, in place, given which way its ink
// goes. Faint ink is strengthened; black on white is exactly inverted.
func (p Paper) Lift(pixels []uint8, ink Polarity) {
	sign, contrast := 1, p.Lightest-p.Level
	if ink == DarkInk {
		sign, contrast = -1, p.Level-p.Darkest
	}
	if contrast < leastContrast || contrast > 240 {
		contrast = 255
	}
	for i, v := range pixels {
		pixels[i] = uint8((max(sign*(int(v)-p.Level), 0)*255 + contrast/2) / contrast)
	}
}
