package imageset

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/userfile"
)

var tenLabels = strings.Fields("0 1 2 8 6 4 5 3 7 9")

func sample(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("../../../testdata/inputs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func samples(t *testing.T, names ...string) (files []userfile.File) {
	for _, name := range names {
		files = append(files, userfile.InMemory(name, sample(t, name)))
	}
	return files
}

func readText(text string) Part {
	return slices.Collect(Read([]userfile.File{userfile.InMemory("f", []byte(text))}, Options{}))[0]
}

func labelsOf(set dataset.Set) (names []string) {
	for _, label := range set.Labels {
		names = append(names, set.Classes[label])
	}
	return names
}

func tenImages(t testing.TB) []byte { return sample(t, "ten-images-idx3-ubyte")[16:] }

func TestEveryFormOfTheTenImages(t *testing.T) {
	files := samples(t, "ten-images-idx3-ubyte", "ten-labels-idx1-ubyte", "ten-images.idx3-ubyte.gz", "ten-label-first.csv",
		"ten-label-last.csv", "ten-no-header.csv", "ten-no-label.csv", "ten-unit-range-semicolons.csv", "ten-strokes.jsonl")
	parts := slices.Collect(Read(files, Options{}))
	if len(parts) != len(files)-1 {
		t.Errorf("%d parts", len(parts))
	}
	for _, part := range parts {
		want := tenLabels
		if part.File.Name == "ten-no-label.csv" {
			want = nil
		}
		if got := labelsOf(part.Set); part.Err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: labels %v, %v", part.File.Name, got, part.Err)
		}
		if part.Kind != Strokes && !bytes.Equal(part.Set.Images, tenImages(t)) {
			t.Errorf("%s: other pixels", part.File.Name)
		}
	}
}

// sheetOf writes the ten images with a header, if it is not "". In the header
// and the row, * stands for the pixels, and in the row @ for the label.
func sheetOf(t testing.TB, header, row string, pixel func(p uint8) string) string {
	var names []string
	for i := range dataset.Pixels {
		names = append(names, fmt.Sprintf("%dx%d", i/dataset.Side+1, i%dataset.Side+1))
	}
	text := strings.Replace(header, "*", strings.Join(names, ","), 1) + "\n"
	for i, label := range tenLabels {
		var cells []string
		for _, p := range (dataset.Set{Images: tenImages(t)}).Image(i) {
			cells = append(cells, pixel(p))
		}
		text += strings.NewReplacer("*", strings.Join(cells, ","), "@", label, "#", fmt.Sprint(i)).Replace(row) + "\n"
	}
	return text
}

func TestLayouts(t *testing.T) {
	plain := func(p uint8) string { return fmt.Sprint(p) }
	numbered := "0"
	for i := range dataset.Pixels {
		numbered += fmt.Sprint(",", i+1)
	}
	var reversed string
	for line := range strings.Lines(sheetOf(t, "label,*", "@,*", plain)) {
		cells := strings.Split(strings.TrimSpace(line), ",")
		slices.Reverse(cells)
		reversed += strings.Join(cells, ",") + "\n"
	}
	for name, text := range map[string]string{
		"label last, no header": sheetOf(t, "", "*,@", plain),
		"any name":              sheetOf(t, "*,Ziffer", "*,@", plain),
		"more columns":          sheetOf(t, "id,CLASS,*,writer", "#,@.0,*,Ann", plain),
		"data frame":            sheetOf(t, ","+numbered, "#,*,@", plain),
		"reversed":              reversed,
		"0 to 1":                sheetOf(t, "", "@.000000e+00,*", func(p uint8) string { return fmt.Sprintf("%.18e", float64(p)/255) }),
		"−1 to 1, spaces": strings.ReplaceAll(sheetOf(t, "", "@.0000,*,",
			func(p uint8) string { return fmt.Sprintf("%.3f", float64(p)/127.5-1) }), ",", " "),
	} {
		part := readText(text)
		if got := labelsOf(part.Set); part.Err != nil || !slices.Equal(got, tenLabels) || !bytes.Equal(part.Set.Images, tenImages(t)) {
			t.Errorf("%s: labels %v, error %v, or other pixels", name, got, part.Err)
		}
	}
	if got := labelsOf(readText(sheetOf(t, "", "*,class @", plain)).Set); len(got) != 10 || got[3] != "class 8" {
		t.Errorf("words as labels: %v", got)
	}
}

func TestLabelLastInAFileSortedByLabel(t *testing.T) {
	image := strings.Repeat("0,0,0,200,200,0,0,0,", 8)
	part := readText(strings.Repeat(image+"0\n", 1200) + strings.Repeat(image+"1\n", 5))
	if part.Err != nil || !slices.Equal(part.Set.Classes, []string{"0", "1"}) || part.Set.Len() != 1205 {
		t.Errorf("%d images of classes %v, %v", part.Set.Len(), part.Set.Classes, part.Err)
	}
}

func TestASeparatorThatEndsEveryRowIsNoLabel(t *testing.T) {
	part := readText(sheetOf(t, "", "*,", func(p uint8) string { return fmt.Sprint(p) }))
	if part.Err != nil || len(part.Set.Classes) != 0 || !bytes.Equal(part.Set.Images, tenImages(t)) {
		t.Errorf("classes %q, error %v, or other pixels", part.Set.Classes, part.Err)
	}
}

func TestStrokesAsPeopleWriteThem(t *testing.T) {
	want := readText(`{"label":7,"strokes":[[[0,0],[9,0],[4,16]]]}` + "\n" + `{"strokes":[[[1,1],[1,9]]]}`)
	got := readText("\ufeffMy drawings\r\n\r\n" + `{"Strokes":[[["0",0.0,5],[9e0,0,6],[4,16,7]]],"label":"7.0"},` + "\r// next\r" + `{"label":null,"strokes":[[[1,1],[1,9]]]}`)
	if got.Err != nil || !bytes.Equal(got.Set.Images, want.Set.Images) || !slices.Equal(labelsOf(got.Set), []string{"7", ""}) {
		t.Errorf("labels %q, %v", labelsOf(got.Set), got.Err)
	}
}

func TestRefusalsNameThePlaceAndTheCause(t *testing.T) {
	good := string(sample(t, "ten-label-first.csv"))
	for want, text := range map[string]string{
		"f: line 5 has 400 cells where 785":       string(sample(t, "bad-short-row.csv")),
		"f: the header promises":                  string(sample(t, "bad-huge-count-idx3-ubyte")),
		"f: the file is truncated":                string(sample(t, "bad-truncated-idx3-ubyte")),
		"blank":                                   string(sample(t, "bad-blank.png")),
		"holds labels, not images":                string(sample(t, "ten-labels-idx1-ubyte")),
		"3 columns do not make a square":          string(sample(t, "yield.csv")),
		`line 3, column "pixel0": "300" is outsi`: strings.Replace(good, "\n1,0,", "\n1,300,", 1),
		`line 3, column "pixel0": the cell is em`: strings.Replace(good, "\n1,0,", "\n1,,", 1),
		"range of grey, 0 to 1":                   strings.Replace(string(sample(t, "ten-unit-range-semicolons.csv")), "\n1;0;", "\n1;9;", 1),
		"line 2: point 1 of stroke 1":             `{"strokes":[[[1,2]]]}` + "\n" + `{"strokes":[[[1,null]]]}`,
		"line 1: the JSON is broken":              `{"strokes":[[[1,2]]`,
		"line 1: the drawing has no points":       `{"strokes":[]}`,
		"line 1: this is a JSON array":            `[{"strokes":[[[1,2]]]}]`,
		"end its name with .zip":                  "PK\x03\x04",
		"the file is empty":                       "",
	} {
		if faults := readText(text).Faults(); len(faults) != 1 || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("got %v, want %q", faults, want)
		}
	}
}

func TestFaultyLabelsKeepTheImages(t *testing.T) {
	labels := userfile.InMemory("three", []byte{0, 0, 8, 1, 0, 0, 0, 3, 1, 2, 3})
	parts := slices.Collect(Read(samples(t, "ten-images-idx3-ubyte"), Options{Labels: &labels, Transpose: true}))
	if len(parts) != 2 || parts[0].Set.Len() != 10 || !strings.Contains(parts[1].Err.Error(), "three: it has 3 labels") {
		t.Fatalf("%d parts, the last with %v", len(parts), parts[len(parts)-1].Err)
	}
	for i, p := range tenImages(t)[:dataset.Pixels] {
		if parts[0].Set.Images[i%dataset.Side*dataset.Side+i/dataset.Side] != p {
			t.Fatalf("pixel %d is not transposed", i)
		}
	}
}

func TestPaired(t *testing.T) {
	for names, want := range map[string]bool{
		"t10k-images-idx3-ubyte.gz t10k-labels.idx1-ubyte":                                      true,
		"a/emnist-letters-test-images-idx3-ubyte.gz a/emnist-letters-test-labels-idx1-ubyte.gz": true,
		"labels/Train_Images.IDX labels/train_labels.idx":                                       true,
		"t10k-images-idx3-ubyte train-labels-idx1-ubyte":                                        false,
		"a/t10k-images-idx3-ubyte b/t10k-labels-idx1-ubyte":                                     false,
		"t10k-images-idx3-ubyte t10k-images-idx3-ubyte.gz":                                      false,
	} {
		if images, labels, _ := strings.Cut(names, " "); Paired(images, labels) != want {
			t.Errorf("%s: want %v", names, want)
		}
	}
}

func TestClassesAcrossFilesAndModels(t *testing.T) {
	part := func(labels ...string) dataset.Set {
		var l labeller
		for _, label := range labels {
			if err := l.add(label); err != nil {
				t.Fatal(err)
			}
		}
		return l.apply(make([]uint8, len(labels)*dataset.Pixels))
	}
	set, err := Labelled([]Part{{Set: part("Cat", "10", "")}, {Set: part("a", "A", "cat", "9.0")}})
	if want := strings.Fields("Cat 10 a A Cat 9"); err != nil || !slices.Equal(labelsOf(set), want) || !slices.Equal(set.Classes, strings.Fields("9 10 A Cat a")) {
		t.Errorf("labels %v of %v, %v", labelsOf(set), set.Classes, err)
	}
	if got := Match([]string{"1", "12"}, dataset.Fashion.Classes); !slices.Equal(got, []int{1, -1}) {
		t.Errorf("numbers against words: %v", got)
	}
	tally := NewTally([]string{"3", "7"})
	if correct, images := tally.Add(part("7", "0", "", "3"), []float32{0, 1, 1, 0, 1, 0, 0, 1}); correct != 1 || images != 3 || tally.Rows[2].Label != "0" {
		t.Errorf("%d of %d in %v", correct, images, tally.Rows)
	}
	set = part(strings.Split(strings.Repeat("x", 11)+strings.Repeat("y", 4), "")...)
	set.Images = dataset.Handwritten(15).Images
	train, heldOut := HoldOut(set)
	if train.Len() != 13 || !slices.Equal(labelsOf(heldOut), []string{"x", "x"}) {
		t.Errorf("%d to train on, and %v held out", train.Len(), labelsOf(heldOut))
	}
}

func fuzzRead(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		part := readText(text)
		if labels := labelsOf(part.Set); (part.Err == nil) != (part.Set.Len() > 0) || labels != nil && len(labels) != part.Set.Len() {
			t.Errorf("%d images, %d labels, error %v", part.Set.Len(), len(labels), part.Err)
		}
	})
}

func FuzzCSV(f *testing.F) {
	image := strings.Repeat("0,0,0,1,1,0,0,0,", 8)
	fuzzRead(f, image+"3\n"+image+"cat\n", "label"+strings.Repeat(",p", 64)+"\n7,"+image)
}

func FuzzStrokes(f *testing.F) {
	fuzzRead(f, `{"label":7,"strokes":[[[0,0],[9,0],[4,16]]]}`+"\n"+`{"strokes":[[[1e9,1]],[]]}`)
}

func BenchmarkCSV(b *testing.B) {
	for _, rows := range []int{6000, 60_000} {
		b.Run(fmt.Sprint(rows, "rows"), func(b *testing.B) {
			files := []userfile.File{userfile.InMemory("f", bytes.Repeat(sample(b, "ten-no-header.csv"), rows/10))}
			b.SetBytes(files[0].Size)
			for b.Loop() {
				if part := slices.Collect(Read(files, Options{}))[0]; part.Set.Len() != rows {
					b.Fatal(part.Err)
				}
			}
		})
	}
}

func TestTheOrderOfFilesDoesNotChangeWhatIsHeldOut(t *testing.T) {
	file := func(first uint8) dataset.Set {
		set := dataset.Set{Classes: []string{"0", "1"}}
		for i := range uint8(20) {
			set.Images, set.Labels = append(set.Images, bytes.Repeat([]uint8{first + i}, dataset.Pixels)...), append(set.Labels, i%2)
		}
		return set
	}
	heldOut := func(a, b dataset.Set) []uint8 {
		set, err := Labelled([]Part{{Set: a}, {Set: b}})
		if err != nil {
			t.Fatal(err)
		}
		_, set = HoldOut(set)
		return set.Images
	}
	if a, b := file(0), file(100); !bytes.Equal(heldOut(a, b), heldOut(b, a)) {
		t.Error("a model trained on one order would be tested on its own training images in the other")
	}
}
