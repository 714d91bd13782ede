package imageset

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/seeded"
)

// scanOf crops a drawing to its box and scales it to a side.
func scanOf(pixels []uint8, side int) []uint8 {
	scan := image.NewGray(image.Rect(0, 0, side, side))
	source := &image.Gray{Pix: pixels, Stride: dataset.Side, Rect: image.Rect(0, 0, dataset.Side, dataset.Side)}
	draw.BiLinear.Scale(scan, scan.Rect, source, source.Rect.Inset(4), draw.Src, nil)
	return scan.Pix
}

// squareSheet has a column for each cell of a square, named by a format unless that is "", and perhaps one more.
func squareSheet(rows, side int, name string, more bool, cell func(row, i int) float64) string {
	var text []byte
	for row := -1; row < rows; row++ {
		for i := range side * side {
			if row >= 0 {
				text = fmt.Appendf(text, "%.5g,", cell(row, i))
			} else if name != "" {
				text = fmt.Appendf(text, name+",", i+1)
			}
		}
		if more && row >= 0 {
			text = fmt.Append(text, 1+row%9)
		} else if more && name != "" {
			text = append(text, "result"...)
		}
		text = append(text, '\n')
	}
	return string(text)
}

func TestSquareTablesAndSmallImagesAreToldApart(t *testing.T) {
	digits, random := dataset.Handwritten(10), seeded.New(1)
	for _, side := range []int{8, 9, 10, 12, 16} {
		var scans [][]uint8
		for i := range digits.Len() {
			scans = append(scans, scanOf(digits.Image(i), side))
		}
		for what, c := range map[string]struct {
			kind Kind
			cell func(row, i int) float64
		}{
			"digits":      {CSV, func(row, i int) float64 { return float64(scans[row][i]) }},
			"dark digits": {CSV, func(row, i int) float64 { return 0.9 - float64(scans[row][i])/300 + 0.02*random.Float64() }},
			"bits":        {CSV, func(row, i int) float64 { return float64(min(scans[row][i]/100, 1)) }},
			"a survey":    {Table, func(row, _ int) float64 { return float64(1 + row%3 + random.IntN(3)) }},
			"ticks":       {Table, func(_, _ int) float64 { return float64(random.IntN(6) / 5) }},
			"units":       {Table, func(_, i int) float64 { return float64(1+i*i*i%97) * (1 + random.Float64()) }},
			"spectra":     {Table, func(row, i int) float64 { return 2 + math.Sin(float64(row)+5*float64(i)/float64(side*side)) }},
			"prices":      {Table, func(row, i int) float64 { return 1000 + 10*float64(scans[row][i]) }},
		} {
			for k, name := range []string{"", "", "V%d", "Question %d"} {
				text := squareSheet(len(scans), side, name, k%2 == 1, c.cell)
				if kind, err := Recognize(userfile.InMemory("f", []byte(text))); kind != c.kind {
					t.Errorf("%s, side %d, header %d: %s, %v", what, side, k, kind, err)
				}
			}
		}
	}
	named := squareSheet(5, 8, "pixel_%d", true, func(_, _ int) float64 { return float64(random.IntN(256)) })
	if kind, _ := Recognize(userfile.InMemory("f", []byte(named))); kind != CSV {
		t.Error("columns that are called pixels make a table")
	}
}

func TestBadImagesAreSkippedAndNamed(t *testing.T) {
	digits := dataset.Handwritten(4)
	scans := [][]uint8{make([]uint8, 256), scanOf(digits.Image(2), 16), make([]uint8, 256), make([]uint8, 256), scanOf(digits.Image(3), 16)}
	header := []byte{0, 0, 8, 3, 0, 0, 0, 5, 0, 0, 0, 16, 0, 0, 0, 16}
	labels := userfile.InMemory("labels", []byte{0, 0, 8, 1, 0, 0, 0, 5, 1, 2, 3, 4, 5})
	idx := userfile.InMemory("f", slices.Concat(header, slices.Concat(scans...)))
	const stroke = `"strokes":[[[0,0],[9,9]]]}` + "\n"
	for want, part := range map[string]Part{
		"f: image 3: the picture is blank": slices.Collect(Read([]userfile.File{idx}, Options{Labels: &labels}))[0],
		"f: line 5: the picture is blank":  readText(squareSheet(5, 16, "p%d", true, func(row, i int) float64 { return float64(scans[row][i]) })),
		"f: line 4: point 1 of stroke 1":   readText(`{"strokes":[]}` + "\n" + `{"label":2,` + stroke + "{\n" + `{"strokes":[[[1,null]]]}` + "\n" + `{"label":5,` + stroke),
	} {
		if part.Err != nil || len(part.Skipped) != 3 || !strings.HasPrefix(part.Skipped[2].Error(), want) {
			t.Fatalf("want %q: %v, %v", want, part.Skipped, part.Err)
		}
		if !slices.Equal(labelsOf(part.Set), []string{"2", "5"}) || part.Index(0) != 1 || part.Index(1) != 4 {
			t.Errorf("%s: labels %v at %d and %d", part.Kind, labelsOf(part.Set), part.Index(0), part.Index(1))
		}
	}
	many := readText("{" + stroke + strings.Repeat("{\n", 500)).Skipped
	if len(many) != mostFaults+1 || !strings.Contains(many[mostFaults].Error(), "500 of its 501") {
		t.Errorf("%v", many)
	}
}
