package dataset_test

import (
	"math"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/seeded"
)

func seven(scale, offset float64) dataset.Drawing {
	d := dataset.Drawing{{{-0.6, -1}, {0.6, -1}, {-0.2, 1}}, {{-0.3, 0}, {0.6, 0}}}
	for _, stroke := range d {
		for i, p := range stroke {
			stroke[i] = [2]float64{p[0]*scale + offset, p[1]*scale - offset}
		}
	}
	return d
}

func scribble(points int) dataset.Drawing {
	rng, stroke := seeded.New(1), make([][2]float64, points)
	var p [2]float64
	for i := range stroke {
		p = [2]float64{0.99*p[0] + rng.NormFloat64(), 0.99*p[1] + rng.NormFloat64()}
		stroke[i] = p
	}
	return dataset.Drawing{stroke}
}

func mass(pixels []uint8) (sum float64) {
	for _, p := range pixels {
		sum += float64(p) / 255
	}
	return sum
}

func TestUnitsAndPlaceDoNotMatter(t *testing.T) {
	want, _ := seven(1, 0).Image()
	for _, c := range [][2]float64{{300, 5000}, {1e-9, 0}, {1e-310, 0}, {math.MaxFloat64, 0}, {1, 1e9}} {
		got, _ := seven(c[0], c[1]).Image()
		for i := range want {
			if math.Abs(float64(got[i])-float64(want[i])) > 1 {
				t.Fatalf("scale %g, offset %g: pixel %d is %d, want %d", c[0], c[1], i, got[i], want[i])
			}
		}
	}
}

func TestInkHasThePensAreaAndIsCentred(t *testing.T) {
	const dot = math.Pi * dataset.PenWidth * dataset.PenWidth / 4
	const line = dot + (dataset.Box-dataset.PenWidth)*dataset.PenWidth
	for name, c := range map[string]struct {
		drawing dataset.Drawing
		area    float64
	}{
		"dot":          {dataset.Drawing{{{3, 4}}}, dot},
		"repeated dot": {dataset.Drawing{{{3, 4}, {3, 4}}, {}, {{3, 4}}}, dot},
		"upright":      {dataset.Drawing{{{3, 4}, {3, 90}}}, line},
		"flat":         {dataset.Drawing{{{3, 4}, {math.NaN(), 0}, {0, math.Inf(1)}, {-7, 4}}}, line},
	} {
		pixels, _ := c.drawing.Image()
		if got := mass(pixels); math.Abs(got-c.area) > 0.7 {
			t.Errorf("%s: the ink covers %.1f pixels, want %.1f", name, got, c.area)
		}
	}
	for _, d := range []dataset.Drawing{seven(1, 0), scribble(3000), {{{1, 1}}}} {
		pixels, _ := d.Image()
		if off := dataset.Centring(pixels); !(math.Hypot(off[0], off[1]) < 0.1) {
			t.Errorf("the centre of mass is off by %v", off)
		}
	}
}

func TestLopsidedInkIsNotCutOff(t *testing.T) {
	d := scribble(500)
	pixels, _ := append(d, [][2]float64{{100, 0}}).Image()
	var edge []uint8
	for row := range dataset.Side {
		edge = append(edge, pixels[row*dataset.Side+24:][:4]...)
	}
	if mass(edge) < 4 {
		t.Errorf("the far dot has %.1f pixels of ink", mass(edge))
	}
}

func TestEmptyDrawingGivesNoImage(t *testing.T) {
	for _, d := range []dataset.Drawing{nil, {{}}, {{{math.NaN(), 1}}}} {
		if pixels, ok := d.Image(); ok || pixels != nil {
			t.Errorf("%v gave an image", d)
		}
	}
}

func BenchmarkDrawingImage(b *testing.B) {
	d := scribble(1000)
	for b.Loop() {
		d.Image()
	}
}
