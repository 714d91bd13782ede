//go:build !js

package picture_test

import (
	"bytes"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/picture"
	"example.com/polylab/core/seeded"
)

type writer func(r *rand.Rand) dataset.Drawing

func synthetic(r *rand.Rand) dataset.Drawing { return dataset.Handwrite(r.IntN(10), r) }

// write draws d with its centre at (x, y).
func write(ink *image.Alpha, d dataset.Drawing, x, y, size, pen float64) {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, p := range slices.Concat(d...) {
		left, top, right, bottom = min(left, p[0]), min(top, p[1]), max(right, p[0]), max(bottom, p[1])
	}
	scale := size / max(right-left, bottom-top)
	for _, stroke := range d {
		for i, p := range stroke {
			q := stroke[max(i-1, 0)]
			for t := 0.0; t < 1; t += 0.4 / (scale * math.Hypot(p[0]-q[0], p[1]-q[1])) {
				dot(ink, x+scale*(p[0]+t*(q[0]-p[0])-(left+right)/2), y+scale*(p[1]+t*(q[1]-p[1])-(top+bottom)/2), pen/2)
			}
		}
	}
}

var sheetKinds = []string{"shadow", "grid", "ruled", "desk", "squared", "boxes", "tight grid", "field", "tight boxes", "table"}

// hardSheet returns a photograph of sloping rows of small, thin symbols, and the centre of each.
func hardSheet(kind string, hand writer, r *rand.Rand) (file []byte, want []picture.Place) {
	s := scene{width: 1200, height: 900, paper: cream, ink: blue, photo: true, shadow: between(r, 0.2, 0.55), desk: kind == "desk"}
	if kind == "ruled" || kind == "squared" {
		s.rules, s.squared, s.bend = between(r, 0.1, 0.3), kind == "squared", between(r, 0, 10)
	}
	if kind == "table" {
		s.desk, s.veins = true, 0.15
	}
	const size = 30
	ink, pen := image.NewAlpha(image.Rect(0, 0, s.width, s.height)), between(r, 1.4, 2.8)
	rows, columns, pitch := 2+r.IntN(5), 5+r.IntN(6), size*between(r, 1.7, 2.3)
	sin, cos := math.Sincos(between(r, -0.15, 0.15))
	at := func(u, v float64) (x, y float64) { return 300 + u*cos - v*sin, 270 + u*sin + v*cos }
	box := func(u, v, half float64) {
		for t := -half; t < half; t += 0.4 {
			for _, p := range [][2]float64{{t, -half}, {t, half}, {-half, t}, {half, t}} {
				x, y := at(u+p[0], v+p[1])
				dot(ink, x, y, 0.7)
			}
		}
	}
	printed := 0.0 // half the side of a box
	switch kind {
	case "grid":
		printed = pitch / 2
	case "field": // one row of cells
		rows, printed = 1, pitch/2
	case "boxes":
		printed = pitch/2 - 3
	case "tight grid": // which the symbols touch
		pitch = 1.35 * size
		printed = pitch / 2
	case "tight boxes":
		printed = 0.66 * size
	}
	for row := range rows {
		u, v := 0.0, float64(row)*pitch
		for range columns {
			x, y := at(u+between(r, -2, 2), v+between(r, -4, 4))
			write(ink, hand(r), x, y, size*between(r, 0.85, 1.15), pen)
			want = append(want, picture.Place{Row: row, Box: image.Rect(int(x)-1, int(y)-1, int(x)+1, int(y)+1)})
			if box(u, v, printed); printed > 0 {
				u += pitch
			} else {
				u += size * between(r, 1.2, 2.4)
			}
		}
	}
	if kind == "shadow" { // an underline, too short to be taken for a ruled line
		x, y := at(60, float64(rows)*pitch)
		write(ink, dataset.Drawing{{{0, 0}, {1, 0}}}, x, y, 3.1*size, pen)
	}
	return asJPEG(s.paint(ink, r)), want
}

func cutRightly(file []byte, want []picture.Place, tallest int) (right bool, found int) {
	sheet, _ := picture.ReadSheet(bytes.NewReader(file))
	return slices.EqualFunc(sheet.Places, want, func(got, want picture.Place) bool {
		return got.Row == want.Row && got.Box.Overlaps(want.Box) && got.Box.Dy() < tallest
	}), len(sheet.Places)
}

func TestHardSheetsAreCutInReadingOrder(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for k, kind := range sheetKinds {
		file, want := hardSheet(kind, synthetic, seeded.New(2, k))
		tallest := 50
		if kind == "tight boxes" {
			tallest = 40 // or it is the box
		}
		right, found := cutRightly(file, want, tallest)
		if !right {
			t.Errorf("%s: %d symbols are not the %d that were written, in order", kind, found, len(want))
		}
	}
}

// A shadow leaves a lit part of the sheet, which is shaped like a bold, light C.
func TestTheLitPartOfASheetIsNoSymbol(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	m := bundled(t, "pen-poly4")
	for _, digits := range [][]int{{3}, {4, 0, 7}} {
		ink, r := image.NewAlpha(image.Rect(0, 0, 1200, 900)), seeded.New(4)
		for k, digit := range digits {
			write(ink, dataset.Handwrite(digit, r), 520+80*float64(k), 450, 50, 2.5)
		}
		photo := image.NewGray(ink.Rect)
		for i, cover := range ink.Pix {
			at, grey := image.Pt(i%1200, i/1200), 230-0.7*float64(cover)
			if !at.In(image.Rect(120, 130, 1080, 770)) {
				grey = 70
			}
			shade := 0.5 * unit((330-math.Hypot(float64(at.X-620), float64(at.Y-640)))/8)
			photo.Pix[i] = uint8(grey*(1-shade) + 2*r.NormFloat64())
		}
		sheet, err := picture.ReadSheet(bytes.NewReader(asJPEG(photo)))
		var got []int
		for pixels := range slices.Chunk(sheet.Views[dataset.Pen], dataset.Pixels) {
			got = append(got, answer(m, pixels))
		}
		if !slices.Equal(got, digits) {
			t.Errorf("%v reads as %v (%v)", digits, got, err)
		}
	}
}

func TestOneSymbolIsNotCut(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for k, name := range slices.Sorted(maps.Keys(kinds)) {
		r := seeded.New(3, k)
		file := kinds[name](r).file(dataset.Handwrite(4+k%2, r), r)
		want, _ := read(file)
		sheet, _ := picture.ReadSheet(bytes.NewReader(file))
		if !bytes.Equal(sheet.Views[dataset.Pen], want) {
			t.Errorf("%s: the image has changed, and has %d places", name, len(sheet.Places))
		}
	}
}

func TestOrdinarySheetsAreRead(t *testing.T) {
	m := bundled(t, "pen-poly4")
	for name, want := range map[string]string{"several-digits.jpg": "407", "form-box-edge.jpg": "1", "full-sheet.png": strings.Repeat("3", 280)} {
		file, err := os.ReadFile("../../testdata/ordinary/" + name)
		if err != nil {
			t.Fatal(err)
		}
		sheet, err := picture.ReadSheet(bytes.NewReader(file))
		for _, place := range sheet.Places {
			if !place.Box.In(sheet.Written) {
				t.Errorf("%s: the preview of %v leaves out %v", name, sheet.Written, place.Box)
			}
		}
		var got []byte
		for pixels := range slices.Chunk(sheet.Views[dataset.Pen], dataset.Pixels) {
			got = append(got, byte('0'+answer(m, pixels)))
		}
		if string(got) != want {
			t.Errorf("%s reads as %s (%v)", name, got, err)
		}
	}
}

func TestTooManySymbolsAreRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	const across, pitch = 56, 20
	s := scene{width: (across + 1) * pitch, height: (across + 1) * pitch, paper: white, ink: black}
	ink := image.NewAlpha(image.Rect(0, 0, s.width, s.height))
	for i := range across * across {
		write(ink, dataset.Drawing{{{0, 0}, {6, 0}, {2, 9}}}, float64(i%across+1)*pitch, float64(i/across+1)*pitch, 11, 1.5)
	}
	_, err := picture.ReadSheet(bytes.NewReader(asPNG(s.paint(ink, seeded.New(1)))))
	mustRefuse(t, "a crowded sheet", err, "limit of 3000 symbols")
}
