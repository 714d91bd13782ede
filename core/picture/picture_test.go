package picture_test

import (
	"bytes"
	"image"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/picture"
	"example.com/polylab/core/seeded"
)

func read(file []byte) ([]uint8, error) { return picture.Read(bytes.NewReader(file)) }

func mustMatch(t *testing.T, name string, got []uint8, err error, want []uint8) {
	t.Helper()
	if err != nil {
		t.Errorf("%s: %v", name, err)
	} else if l := likeness(got, want); !(l > 0.88) {
		t.Errorf("%s: the likeness to the pad's image is %.2f", name, l)
	}
}

func mustRefuse(t *testing.T, name string, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") {
		t.Errorf("%s: want %q, got %v", name, cause, err)
	}
}

func TestEveryKindGivesThePadsImageAndItsBlankIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for k, name := range slices.Sorted(maps.Keys(kinds)) {
		r := seeded.New(1, k)
		d, s := dataset.Handwrite(k%10, r), kinds[name](r)
		want, _ := d.Image()
		got, err := read(s.file(d, r))
		mustMatch(t, name, got, err, want)
		_, err = read(s.file(nil, r))
		mustRefuse(t, name, err, "blank")
	}
}

// postal crops an image to its ink and scales it to 16×16, where a narrow
// symbol is widened by stretch. A gain above 1 makes it bolder.
func postal(pixels []uint8, stretch, gain float64) []uint8 {
	source := &image.Gray{Pix: pixels, Stride: dataset.Side, Rect: image.Rect(0, 0, dataset.Side, dataset.Side)}
	var box image.Rectangle
	for i, p := range pixels {
		if x, y := i%dataset.Side, i/dataset.Side; p > 64 {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	margin := max(int(8.5-8*stretch*float64(box.Dx())/float64(box.Dy())), 0)
	scan := image.NewGray(image.Rect(0, 0, 16, 16))
	draw.BiLinear.Scale(scan, image.Rect(min(margin, 7), 0, 16-min(margin, 7), 16), source, box, draw.Src, nil)
	for i, p := range scan.Pix {
		scan.Pix[i] = uint8(min(gain*float64(p), 255))
	}
	return scan.Pix
}

func inverted(pixels []uint8) []uint8 {
	out := make([]uint8, len(pixels))
	for i, p := range pixels {
		out[i] = 255 - p
	}
	return out
}

func TestTinyScansReadInEitherPolarity(t *testing.T) {
	r := seeded.New(2)
	for i := range 40 {
		want, _ := dataset.Handwrite(i%10, r).Image()
		got, err := picture.Normalize(want, dataset.Side, dataset.Side)
		mustMatch(t, "28×28", got, err, want)
		scan := postal(want, 1.3, 2)
		light, err := picture.Normalize(scan, 16, 16)
		if err != nil {
			t.Fatal(err)
		}
		if l := likeness(postal(light, 1, 2), scan); l < 0.8 {
			t.Errorf("scan %d has a likeness of %.2f", i, l)
		}
		dark, err := picture.Normalize(inverted(scan), 16, 16)
		mustMatch(t, "dark on light", dark, err, light)
	}
}

func TestTinyBlanksAreRefused(t *testing.T) {
	r := seeded.New(3)
	for name, tone := range map[string]func(x, y int) float64{
		"black":  func(_, _ int) float64 { return 0 },
		"noise":  func(_, _ int) float64 { return 200 + 10*r.NormFloat64() },
		"slope":  func(x, y int) float64 { return float64(100 + 5*x + 2*y) },
		"shadow": func(x, _ int) float64 { return float64(100 + 100*min(x/7, 1)) },
		"speck":  func(x, y int) float64 { return float64(255 * min((x-5)*(x-5)+(y-5)*(y-5), 1)) },
	} {
		pixels := make([]uint8, 16*16)
		for i := range pixels {
			pixels[i] = uint8(tone(i%16, i/16))
		}
		_, err := picture.Normalize(pixels, 16, 16)
		mustRefuse(t, name, err, "blank")
	}
}

func TestBlankSampleIsRefused(t *testing.T) {
	file, _ := os.ReadFile("../../testdata/inputs/bad-blank.png")
	_, err := read(file)
	mustRefuse(t, "bad-blank.png", err, "blank")
}

func FuzzNormalize(f *testing.F) {
	want, _ := dataset.Handwrite(3, seeded.New(1)).Image()
	f.Add(postal(want, 1, 1), uint8(15))
	f.Add(want, uint8(13))
	f.Add([]byte{0, 0, 9, 9, 9, 9, 9, 9, 0, 0}, uint8(0))
	f.Fuzz(func(t *testing.T, pixels []byte, columns uint8) {
		width := int(columns) + 1
		height := len(pixels) / width
		if height == 0 {
			return
		}
		if got, err := picture.Normalize(pixels[:width*height], width, height); err == nil && slices.Max(got) != 255 {
			t.Errorf("the image has no full ink")
		}
	})
}
