package dataset_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/seeded"
)

var corruptions = map[string]dataset.Corruption{
	"gaussian": dataset.Gaussian, "patch": dataset.Patch, "shift": dataset.Shift, "rotate": dataset.Rotate,
}

func grey(level uint8) []uint8 { return bytes.Repeat([]uint8{level}, dataset.Pixels) }

func corrupted(corrupt dataset.Corruption, src []uint8, level float64, seed int) []uint8 {
	dst := grey(77)
	corrupt(dst, src, level, seeded.New(seed))
	return dst
}

func TestLevelZeroIsACopy(t *testing.T) {
	src := corrupted(dataset.Gaussian, grey(128), 0.3, 0)
	for name, corrupt := range corruptions {
		if !bytes.Equal(corrupted(corrupt, src, 0, 1), src) {
			t.Errorf("%s changed the image", name)
		}
	}
}

func TestGaussianFollowsTheClippedNormalLaw(t *testing.T) {
	const images, sigma, level = 200, 0.3, 100
	var count [256]float64
	var neighbours float64
	for seed := range images {
		dst := corrupted(dataset.Gaussian, grey(level), sigma, seed)
		for i, p := range dst {
			count[p]++
			if (p > level) == (dst[(i+1)%len(dst)] > level) {
				neighbours++
			}
		}
	}
	const n = images * dataset.Pixels
	var below float64
	for p := range 255 {
		below += count[p] / n
		if want := math.Erfc(-(float64(p)+0.5-level)/(255*sigma*math.Sqrt2)) / 2; math.Abs(below-want) > 0.005 {
			t.Fatalf("P(pixel ≤ %d) = %.4f, want %.4f", p, below, want)
		}
	}
	if math.Abs(neighbours/n-0.5) > 0.005 {
		t.Errorf("the noise of neighbours has the same sign %.3f of the time", neighbours/n)
	}
}

func TestPatchIsThePapersRectangle(t *testing.T) {
	widths, centres := map[int]bool{}, map[int]bool{}
	for seed := range 1000 {
		dst := corrupted(dataset.Patch, grey(255), 25, seed)
		first, last := bytes.IndexByte(dst, 0), bytes.LastIndexByte(dst, 0)
		width, height := (last-first)%dataset.Side+1, (last-first)/dataset.Side+1
		// Some D must have width ≤ 5D < width + 1 and height ≤ 5/D < height + 1.
		if bytes.Count(dst, []byte{0}) != width*height || width*height > 25 || (width+1)*(height+1) <= 25 {
			t.Fatalf("seed %d: a patch of %d×%d", seed, width, height)
		}
		widths[width], centres[first%dataset.Side+(width-1)/2+1] = true, true
	}
	if len(widths) != 8 || !widths[2] || !widths[9] || len(centres) != 17 || !centres[6] || !centres[22] {
		t.Errorf("the widths are %v and the centres %v", widths, centres)
	}
	if mass(corrupted(dataset.Patch, grey(255), 1e4, 1)) != 0 {
		t.Error("a huge patch left some of the image")
	}
}

func TestShiftAndRotateMoveInkByTheirLevel(t *testing.T) {
	src := grey(0)
	src[14*dataset.Side+14] = 255
	for seed := range 50 {
		dst := corrupted(dataset.Shift, src, 5, seed)
		if off := dataset.Centring(dst); mass(dst) != 1 || math.Abs(math.Hypot(off[0], off[1])-5) > 0.71 {
			t.Fatalf("a shift of 5 moved the ink by %v", off)
		}
	}
	src = grey(0)
	src[3*dataset.Side+5] = 255
	places := map[int]bool{}
	for seed := range 20 {
		places[bytes.IndexByte(corrupted(dataset.Rotate, src, 90, seed), 255)] = true
	}
	if len(places) != 2 || !places[5*dataset.Side+24] || !places[22*dataset.Side+3] {
		t.Errorf("quarter turns took the ink to %v", places)
	}
}

func TestNoisyKeepsAboutHalfCleanAndRepeats(t *testing.T) {
	image := corrupted(dataset.Gaussian, grey(128), 0.1, 0)
	clean := dataset.Set{Images: slices.Repeat(image, 1000), Labels: make([]uint8, 1000)}
	noisy, same := dataset.Noisy(clean, 1), 0
	for i := range clean.Len() {
		if bytes.Equal(noisy.Image(i), image) {
			same++
		}
	}
	if same < 470 || same > 570 || len(noisy.Labels) != 1000 {
		t.Errorf("%d of 1000 images are clean", same)
	}
	if !bytes.Equal(noisy.Images, dataset.Noisy(clean, 1).Images) || bytes.Equal(noisy.Images, dataset.Noisy(clean, 2).Images) {
		t.Error("the result does not follow the seed")
	}
}

func BenchmarkCorruption(b *testing.B) {
	src, dst, rng := grey(100), grey(0), seeded.New(1)
	for name, corrupt := range corruptions {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				corrupt(dst, src, 0.3, rng)
			}
		})
	}
}
