package picture

import (
	"image"
	"image/draw"
)

// reduce averages a part of a picture over squares of factor×factor pixels.
func reduce(picture image.Image, part image.Rectangle, factor int) colours {
	c := colours{w: (part.Dx() + factor - 1) / factor, h: (part.Dy() + factor - 1) / factor}
	c.v = make([][4]float32, c.w*c.h)
	if photo, ok := picture.(*image.YCbCr); ok && factor > 2 {
		c.averageYCbCr(photo, part, factor)
		return c
	}
	// Package draw is quick to make 8-bit rows, but would lose a dim 16-bit picture.
	row8 := image.NewRGBA(image.Rect(0, 0, part.Dx(), 1))
	deepPicture, _ := picture.(image.RGBA64Image)
	isDeep := deep(picture.ColorModel())
	for y := range part.Dy() {
		if !isDeep {
			draw.Draw(row8, row8.Rect, picture, part.Min.Add(image.Pt(0, y)), draw.Src)
		}
		height := min(factor, part.Dy()-y/factor*factor)
		for col := range c.w {
			from, to := col*factor, min((col+1)*factor, part.Dx())
			var sum [4]uint32
			if isDeep {
				sum = sum16(deepPicture, part.Min.X+from, part.Min.X+to, part.Min.Y+y)
			} else {
				sum = sum8(row8.Pix[4*from : 4*to])
			}
			cell, scale := &c.v[y/factor*c.w+col], 1/(0xffff*float32(height*(to-from)))
			for k, s := range sum {
				cell[k] += scale * float32(s)
			}
		}
	}
	return c
}

func sum8(rgba []uint8) [4]uint32 {
	var r, g, b, a uint32
	for ; len(rgba) >= 4; rgba = rgba[4:] {
		r, g, b, a = r+uint32(rgba[0]), g+uint32(rgba[1]), b+uint32(rgba[2]), a+uint32(rgba[3])
	}
	return [4]uint32{r * 0x101, g * 0x101, b * 0x101, a * 0x101}
}

func sum16(picture image.RGBA64Image, from, to, y int) [4]uint32 {
	var r, g, b, a uint32
	for x := from; x < to; x++ {
		p := picture.RGBA64At(x, y)
		r, g, b, a = r+uint32(p.R), g+uint32(p.G), b+uint32(p.B), a+uint32(p.A)
	}
	return [4]uint32{r, g, b, a}
}

// averageYCbCr averages a photograph's own channels, and converts only the means, as JFIF defines.
func (c colours) averageYCbCr(photo *image.YCbCr, part image.Rectangle, factor int) {
	left, right := part.Min.X, part.Max.X-1
	chromaAt := make([]int, part.Dx()) // neighbouring columns may share a sample of colour
	for x := range chromaAt {
		chromaAt[x] = photo.COffset(left+x, part.Min.Y) - photo.COffset(left, part.Min.Y)
	}
	luma, blue, red := make([]uint32, part.Dx()), make([]uint32, part.Dx()), make([]uint32, part.Dx())
	for row := range c.h {
		top := part.Min.Y + row*factor
		bottom := min(top+factor, part.Max.Y)
		clear(luma)
		clear(blue)
		clear(red)
		for y := top; y < bottom; y++ {
			from, to := photo.COffset(left, y), photo.COffset(right, y)+1
			accumulate(luma, photo.Y[photo.YOffset(left, y):photo.YOffset(right, y)+1])
			accumulate(blue, photo.Cb[from:to])
			accumulate(red, photo.Cr[from:to])
		}
		for col := range c.w {
			from, to := col*factor, min((col+1)*factor, part.Dx())
			var lumas, blues, reds uint32
			for x := from; x < to; x++ {
				lumas, blues, reds = lumas+luma[x], blues+blue[chromaAt[x]], reds+red[chromaAt[x]]
			}
			n := float32((to - from) * (bottom - top))
			y, cb, cr := float32(lumas)/n, float32(blues)/n-128, float32(reds)/n-128
			c.v[row*c.w+col] = [4]float32{unit(y + 1.402*cr), unit(y - 0.34414*cb - 0.71414*cr), unit(y + 1.772*cb), 1}
		}
	}
}

func accumulate(sums []uint32, samples []uint8) {
	sums = sums[:len(samples)]
	for i, v := range samples {
		sums[i] += uint32(v)
	}
}

// unit takes a level from 0 to 255 into [0, 1].
func unit(level float32) float32 {
	switch {
	case level < 0:
		return 0
	case level > 255:
		return 1
	}
	return level / 255
}
