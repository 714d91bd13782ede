package picture

import (
	"image"
	"image/draw"
	"math"
	"testing"

	"example.com/polylab/core/seeded"
)

func TestAPhotographIsReducedAsItsRGBCopyIs(t *testing.T) {
	r := seeded.New(1)
	for ratio := image.YCbCrSubsampleRatio444; ratio <= image.YCbCrSubsampleRatio410; ratio++ {
		photo := image.NewYCbCr(image.Rect(0, 0, 43, 31), ratio)
		for _, channel := range [][]uint8{photo.Y, photo.Cb, photo.Cr} {
			for i := range channel {
				channel[i] = uint8(90 + r.IntN(76)) // which stays inside the RGB cube
			}
		}
		rgb := image.NewRGBA(photo.Rect)
		draw.Draw(rgb, rgb.Rect, photo, image.Point{}, draw.Src)
		for _, part := range []image.Rectangle{photo.Rect, image.Rect(3, 5, 40, 30)} {
			got, want := reduce(photo, part, 5), reduce(rgb, part, 5)
			for i := range 4 * len(want.v) {
				if math.Abs(float64(got.v[i/4][i%4]-want.v[i/4][i%4])) > 1.0/255 {
					t.Fatalf("%v, %v: cell %d is %v, not %v", ratio, part, i/4, got.v[i/4], want.v[i/4])
				}
			}
		}
	}
}
