package cli

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/seeded"
	"example.com/polylab/public"
)

const ordinaryImages = "../../testdata/ordinary/"

// imageRows writes a set as CSV, with the label first.
func imageRows(set dataset.Set) string {
	var text []byte
	for i, label := range set.Labels {
		text = append(text, set.Classes[label]...)
		for _, p := range set.Image(i) {
			text = fmt.Appendf(text, ",%d", p)
		}
		text = append(text, '\n')
	}
	return string(text)
}

// drawnDigits returns n different drawings of each of some digits, in turn.
func drawnDigits(n int, digits ...int) dataset.Set {
	var chosen []int
	for i := range n * len(digits) {
		chosen = append(chosen, i/len(digits)*10+digits[i%len(digits)])
	}
	return dataset.Handwritten(10 * n).Pick(chosen)
}

func onWhite(set dataset.Set) dataset.Set {
	set.Images = slices.Clone(set.Images)
	for i, p := range set.Images {
		set.Images[i] = 255 - p
	}
	return set
}

func writeNamed(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func trainPoly2(t *testing.T, args ...string) (o outcome, saved string) {
	saved = filepath.Join(t.TempDir(), "m.safetensors")
	return call(append([]string{"train", "--model", "poly2", "-o", saved}, args...)...), saved
}

func TestOrdinaryImageFiles(t *testing.T) {
	for name, want := range map[string]string{"dark-on-white.csv": "0123456789", "one-unreadable-row.csv": "03175"} {
		o := call("classify", "--model", "pen-poly4", ordinaryImages+name)
		if got := strings.Join(o.column(t, "prediction"), ""); got != want || o.status != 0 {
			t.Errorf("%s: %s, status %d", name, got, o.status)
		}
	}
	survey := ordinaryImages + "survey-square-width.csv"
	if o := call("run", "yours?degree=1", "--file", survey, "--table", "fit"); o.column(t, "rows")[0] != "120" || o.status != 0 {
		t.Errorf("%+v", o)
	}
	call("classify", "--model", "pen-poly4", survey).wantRefusal(t, "table of measurements")
}

func TestABadRowIsNamedAndTheOthersKeepTheirIndex(t *testing.T) {
	data := write(t, strings.Replace(imageRows(drawnDigits(2, 3, 7)), "\n7,0,", "\n7,oops,", 1))
	for _, o := range []outcome{call("classify", "--model", "pen-poly4", data), call("run", "yours", "--file", data)} {
		got := strings.Join(append(o.column(t, "index"), o.column(t, "prediction")...), "")
		if got != "023337" || o.status != 1 || strings.Count(o.stderr, `line 2, column "column2"`) != 1 {
			t.Errorf("%+v", o)
		}
	}
	if o, _ := trainPoly2(t, "--data", data); o.column(t, "train_images")[0] != "3" || !strings.Contains(o.stderr, "line 2") {
		t.Errorf("%+v", o)
	}
}

// The fixtures were trained, by the version that took images as they were
// stored, on the two files that are written here.
func TestModelsOfDarkInkReadTheirImagesAndPictures(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	set := onWhite(drawnDigits(30, 3, 7))
	a, b := write(t, imageRows(set.Slice(0, 30))), write(t, imageRows(set.Slice(30, 60)))
	_, fresh := trainPoly2(t, "--data", a, "--data", b)
	const fixture = "../../core/modelfile/testdata/%s-dark-ink.safetensors.gz"
	for _, saved := range []string{fmt.Sprintf(fixture, "poly2"), fmt.Sprintf(fixture, "poly4"), fresh} {
		want := slices.Repeat([]string{"3", "7"}, 30)
		for _, o := range []outcome{call("classify", "--model", saved, a, b), call("run", "yours?model=yours", "--model", saved, "--file", a, "--file", b)} {
			if got := o.column(t, "prediction"); !slices.Equal(got, want) {
				t.Errorf("%s reads %v", saved, got)
			}
		}
		o := call("run", "noise?data=yours&models=poly2", "--model", saved, "--file", a, "--file", b)
		if mine := slices.IndexFunc(o.column(t, "model"), func(name string) bool { return !strings.HasPrefix(name, "mnist") }); o.column(t, "accuracy")[mine] != "1" {
			t.Errorf("%s in noise: %+v", saved, o)
		}
		o = call("classify", "--model", saved, inputs+"3-thick-marker.png", inputs+"7-chalkboard.jpg", inputs+"7-photo-exif-rotated.jpg")
		if got := strings.Join(o.column(t, "prediction"), ""); got != "377" {
			t.Errorf("%s reads the pictures as %s", saved, got)
		}
	}
}

func TestGarmentsAsPicturesGetTheAnswersOfTheirSet(t *testing.T) {
	all, err := public.Images("fashion", dataset.Test, 20)
	if err != nil {
		t.Fatal(err)
	}
	set := all.Slice(0, 20)
	classify, run := []string{"classify", "--model", "fashion-cnn"}, []string{"run", "yours?model=fashion-cnn"}
	want := call(append(classify, write(t, imageRows(set)))...).column(t, "score_bag")
	for i := range set.Len() {
		var file bytes.Buffer
		pixels := [][]uint8{set.Image(i), onWhite(set).Image(i)}[i%2]
		if err := png.Encode(&file, &image.Gray{Pix: pixels, Stride: 28, Rect: image.Rect(0, 0, 28, 28)}); err != nil {
			t.Fatal(err)
		}
		path := writeNamed(t, "garment.png", file.String())
		classify, run = append(classify, path), append(run, "--file", path)
	}
	answers := call(classify...)
	if got := answers.column(t, "score_bag"); !slices.Equal(got, want) {
		t.Errorf("scores %v, want %v", got, want)
	}
	if got := call(run...).column(t, "prediction"); !slices.Equal(got, answers.column(t, "prediction")) {
		t.Errorf("the chapter answers %v", got)
	}
}

func TestRandomLabelsScoreByChanceHoweverOftenTheyRepeat(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	set, random := dataset.Handwritten(200), seeded.New(1)
	for i := range set.Labels {
		set.Labels[i] = uint8(random.IntN(10))
	}
	data := write(t, strings.Repeat(imageRows(set), 2))
	o, _ := trainPoly2(t, "--data", data, "--data", data)
	if o.column(t, "accuracy")[0] > "0.3" || !strings.Contains(o.stderr, "repeats: 600 of 800") {
		t.Errorf("%+v", o)
	}
	page := call("run", "yours", "--file", data, "--file", data, "--table", "training")
	if !slices.Equal(page.column(t, "accuracy"), o.column(t, "accuracy")) || page.column(t, "repeats")[0] != "600" {
		t.Errorf("%+v", page)
	}
}

func TestTrainingImagesDoNotCountAsTest(t *testing.T) {
	set := drawnDigits(10, 3, 7)
	data := write(t, imageRows(set.Slice(0, 14)))
	if o, _ := trainPoly2(t, "--data", data, "--test", data); o.column(t, "test_images")[0] != "0" || !strings.Contains(o.stderr, "not known") {
		t.Errorf("%+v", o)
	}
	o, saved := trainPoly2(t, "--data", data, "--test", write(t, imageRows(onWhite(set))), "--transpose")
	file, err := openModel(saved)
	if err != nil || file.Origin.Tested != 6 || file.Origin.Settings != "transpose=yes" {
		t.Fatalf("%+v, %v", file.Origin, err)
	}
	if !strings.Contains(o.stderr, fmt.Sprintf("(%d of 6)", file.Origin.Correct)) {
		t.Errorf("%+v", o)
	}
}

func TestASmallClassIsSaidToBeUntested(t *testing.T) {
	data := writeNamed(t, "shapes.monday.csv", imageRows(drawnDigits(10, 3, 7))+imageRows(drawnDigits(4, 0)))
	if o, _ := trainPoly2(t, "--data", data); !strings.Contains(o.stderr, "class 0: not tested") {
		t.Errorf("%+v", o)
	}
	folder := t.TempDir()
	call("run", "yours", "--file", data, "--out", folder)
	if figure, err := os.ReadFile(filepath.Join(folder, "training.svg")); !bytes.Contains(figure, []byte("Class 0")) {
		t.Errorf("%s, %v", figure, err)
	}
	file, err := openModel(filepath.Join(folder, "yours-shapes.monday-poly2.safetensors"))
	if o := file.Origin; err != nil || o.Data != "shapes.monday.csv" || o.Images != 20 || o.Tested != 4 || o.Whole {
		t.Errorf("%+v, %v", o, err)
	}
}
