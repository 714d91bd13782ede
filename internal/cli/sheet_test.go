package cli

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/seeded"
)

// sheetOf writes a picture with a row of some length for each digit.
func sheetOf(t *testing.T, seed, length int, digits ...int) string {
	const pitch = 40
	sheet := image.NewGray(image.Rect(0, 0, pitch*(length+1), pitch*(len(digits)+1)))
	for row, digit := range digits {
		for column := range length {
			pixels, _ := dataset.Handwrite(digit, seeded.New(seed, row, column)).Image()
			for y := range dataset.Side {
				copy(sheet.Pix[sheet.PixOffset(pitch*column+pitch/2, pitch*row+pitch/2+y):], pixels[y*dataset.Side:][:dataset.Side])
			}
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		t.Fatal(err)
	}
	return writeNamed(t, "sheet.png", file.String())
}

func TestEachSymbolOfAPictureHasALineAndABox(t *testing.T) {
	o := call("classify", "--model", "pen-poly4", "--boxes", ordinaryImages+"several-digits.jpg", ordinaryImages+"form-box-edge.jpg")
	for column, want := range map[string]string{"prediction": "4,0,7,1", "index": "0,1,2,0", "row": "0,0,0,"} {
		if got := strings.Join(o.column(t, column), ","); got != want {
			t.Errorf("%s is %s, not %s", column, got, want)
		}
	}
}

func TestTheRowsOfASheetAreLearnt(t *testing.T) {
	_, saved := trainPoly2(t, "--data", sheetOf(t, 1, 12, 0, 7, 3))
	right := 0
	for i, answer := range call("classify", "--model", saved, sheetOf(t, 2, 10, 3, 0, 7)).column(t, "prediction") {
		if answer == []string{"#3", "#1", "#2"}[i/10] {
			right++
		}
	}
	if right < 21 { // chance gives 10, and each row is in many styles
		t.Errorf("%d of 30 symbols on another sheet are read rightly", right)
	}
}
