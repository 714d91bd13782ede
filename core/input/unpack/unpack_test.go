package unpack_test

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/xuri/excelize/v2"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/input/unpack"
	"example.com/polylab/core/input/userfile"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sample(name string) userfile.File {
	return userfile.InMemory(name, must(os.ReadFile("../../../testdata/containers/"+name)))
}

// zipped takes names and contents in turn.
func zipped(pairs ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for pair := range slices.Chunk(pairs, 2) {
		must(io.WriteString(must(w.Create(pair[0])), pair[1]))
	}
	must(0, w.Close())
	return out.String()
}

func npy(kind, fortran, shape string, values any) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", kind, fortran, shape)
	start := binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header)))
	return string(must(binary.Append(append(start, header...), binary.LittleEndian, values)))
}

func open(name, contents string) []userfile.File {
	return unpack.Files([]userfile.File{userfile.InMemory(name, []byte(contents))})
}

func read(files ...userfile.File) []imageset.Part {
	return slices.Collect(imageset.Read(unpack.Files(files), imageset.Options{}))
}

func labels(set dataset.Set) (all string) {
	for _, label := range set.Labels {
		all += set.Classes[label]
	}
	return all
}

func text(f userfile.File) (all []byte, err error) {
	err = f.Read(func(r *bufio.Reader) (err error) {
		all, err = io.ReadAll(r)
		return err
	})
	return all, f.Blame(err)
}

func pngOf(pixels []uint8) string {
	var out bytes.Buffer
	must(0, png.Encode(&out, &image.Gray{Pix: pixels, Stride: dataset.Side, Rect: image.Rect(0, 0, dataset.Side, dataset.Side)}))
	return out.String()
}

func TestSetsHaveTheirLabels(t *testing.T) {
	for name, want := range map[string]string{
		"arrays.npz": "314592", "word-and-drawing.ndjson": "314592", "one-hot-labels.txt": "0375",
		"class-folders.zip": strings.Repeat("0", 10) + strings.Repeat("1", 10) + strings.Repeat("7", 10),
	} {
		var got string
		for _, part := range read(sample(name)) {
			got += labels(must(part.Seen(dataset.Pen), part.Err))
		}
		if got != want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestFoldersNameClasses(t *testing.T) {
	picture := pngOf(dataset.Handwritten(1).Images)
	members := []string{
		"s/cover.png", picture, "s/test/b/1.png", picture, "s/train/a/1.png", picture, "s/train/a/2.png", picture[:40],
		"s/train/c/images/1.png", picture, "__MACOSX/s/x/1.png", picture, "s/.git/1.png", picture, "s/train/a/Thumbs.db", "?",
	}
	folder := fstest.MapFS{}
	for pair := range slices.Chunk(members, 2) {
		folder[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	for _, files := range [][]userfile.File{open("set", zipped(members...)), unpack.Folder("set", folder)} {
		var got []string
		for _, part := range read(files...) {
			got = append(got, fmt.Sprint(labels(part.Set), ":", part.Err != nil))
		}
		if want := ":false b:false a:false :true c:false"; strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestPhotographsKeepTheirGreys(t *testing.T) {
	scene := make([]uint8, dataset.Pixels)
	for i := range scene {
		scene[i] = uint8(40 + 60*(i%dataset.Side/10) + 50*(i/dataset.Side/14) + i%7)
	}
	files := open("z", zipped("a/1.png", pngOf(scene), "b/1.png", pngOf(scene)))
	if !imageset.Photographs(files) || imageset.Photographs(unpack.Files([]userfile.File{sample("class-folders.zip")})) {
		t.Error("photographs and ink are confused")
	}
	for part := range imageset.Read(files, imageset.Options{Greys: true}) {
		if !bytes.Equal(part.Set.Images, scene) {
			t.Errorf("%s has other greys: %v", part.File.Name, part.Err)
		}
	}
}

func TestArraysOfEveryLayoutGiveTheSameImages(t *testing.T) {
	want := dataset.Handwritten(3).Images
	var unit []float32
	var last, first []uint8
	byColumns := make([]uint8, len(want))
	for i, p := range want {
		unit, last = append(unit, float32(p)/255), append(last, p, p, p)
		byColumns[i/784+3*(i%784/28)+3*28*(i%28)] = p
	}
	for image := range slices.Chunk(want, dataset.Pixels) {
		first = slices.Concat(first, image, image, image)
	}
	numbers, oneHot := npy("<i8", "False", "3, 1", []int64{2, 0, 1}), npy("<f4", "False", "3, 3", []float32{0, 0, 1, 1, 0, 0, 0, 1, 0})
	others := npy("|u1", "False", "3,", []uint8{5, 5, 5})
	for i, members := range [][]string{
		{"x_train.npy", npy("|u1", "False", "3, 28, 28", want), "y_test.npy", others, "y_train.npy", numbers},
		{"val_images.npy", npy("|u1", "False", "3, 28, 28, 3", last), "test_labels.npy", others, "val_labels.npy", numbers},
		{"arr_0.npy", npy("|u1", "False", "3, 3, 28, 28", first), "arr_1.npy", oneHot},
		{"X.npy", npy("<f4", "False", "3, 784", unit), "y.npy", oneHot},
		{"x.npy", npy("|u1", "False", "3, 28, 28", want), "y.npy", npy("<U2", "False", "3,", []rune("2\x000\x001\x00"))},
		{"x.npy", npy("|u1", "False", "3, 28, 28", want), "y.npy", npy("|S1", "False", "3,", []byte("201"))},
		{"a.npy", npy("|u1", "True", "3, 28, 28", byColumns), "b.npy", numbers},
	} {
		part := read(open("set.npz", zipped(members...))...)[0]
		if !bytes.Equal(part.Set.Images, want) || labels(part.Set) != "201" {
			t.Errorf("case %d: labels %q, %v", i, labels(part.Set), part.Err)
		}
	}
}

func TestQMNISTLabels(t *testing.T) {
	var images bytes.Buffer
	must(0, dataset.WriteIDXImages(&images, dataset.Handwritten(2)))
	rows := must(binary.Append([]byte(dataset.QMNISTMagic), binary.BigEndian, []int32{2, 8, 7, 4, 2578, 69, 37, 279260, 0, 0, 2, 4, 2359, 55, 32, 253328, 0, 0}))
	parts := read(userfile.InMemory("qmnist-test-images-idx3-ubyte", images.Bytes()), userfile.InMemory("qmnist-test-labels-idx2-int", rows))
	if labels(parts[0].Set) != "72" || !imageset.Paired("qmnist-test-images-idx3-ubyte.gz", "qmnist-test-labels-idx2-int.gz") {
		t.Errorf("got %+v", parts)
	}
}

func TestHoldingOutInPlaceChangesNothing(t *testing.T) {
	set := dataset.Handwritten(80)
	copy(set.Image(13), set.Image(3))
	train, heldOut := imageset.HoldOut(set)
	gotTrain, gotHeldOut := imageset.HoldOutInPlace(set)
	if heldOut.Len() == 0 || fmt.Sprint(train, heldOut) != fmt.Sprint(gotTrain, gotHeldOut) {
		t.Error("the sets differ")
	}
}

func TestWorkbookGivesValuesAndISODates(t *testing.T) {
	book := excelize.NewFile()
	must(0, book.SetCellValue("Sheet1", "A1", "Notes"))
	must(book.NewSheet("Data"))
	day := time.Date(2024, 3, 9, 0, 0, 0, 0, time.UTC)
	for i, row := range [][]any{{"Title"}, {"when", "a, b", "c"}, {day, 1234.56789012345, 0.25}, {day, 2, 3}, {day.Add(90 * time.Minute), 4}} {
		must(0, book.SetSheetRow("Data", fmt.Sprint("A", i+1), &row))
	}
	for cell, style := range map[string]excelize.Style{
		"A3": {NumFmt: 14}, "A4": {CustomNumFmt: new("dd/mm/yy")}, "A5": {NumFmt: 22},
		"B3": {NumFmt: 3}, "C3": {NumFmt: 9}, "B4": {CustomNumFmt: new(`[Red]0 "days"`)},
	} {
		must(0, book.SetCellStyle("Data", cell, cell, must(book.NewStyle(&style))))
	}
	files := open("b.xlsx", must(book.WriteToBuffer()).String())
	want := "Title,,\nwhen,\"a, b\",c\n2024-03-09,1234.56789012345,0.25\n2024-03-09,2,3\n2024-03-09 01:30:00,4,\n"
	if got := string(must(text(files[0]))); got != want || files[0].Name != "b.xlsx/Data" || len(files) != 2 {
		t.Errorf("%s of %d:\n%s", files[0].Name, len(files), got)
	}
}

func TestAMergedCellHoldsInEachOfItsRows(t *testing.T) {
	book := excelize.NewFile()
	for i, row := range [][]any{{"Title"}, {"x", "group"}, {1, "a"}, {2}, {3}, {4}} {
		must(0, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	must(0, book.MergeCell("Sheet1", "A1", "B1"))
	must(0, book.MergeCell("Sheet1", "B3", "B5"))
	got := must(text(open("b.xlsx", must(book.WriteToBuffer()).String())[0]))
	if string(got) != "Title,\nx,group\n1,a\n2,a\n3,a\n4,\n" {
		t.Errorf("got %s", got)
	}
}

func TestBadContainersAreNamed(t *testing.T) {
	claiming := func(name string, size uint64, padding int) string {
		var out bytes.Buffer
		w := zip.NewWriter(&out)
		must(must(w.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size})).Write(make([]byte, padding)))
		must(0, w.Close())
		return out.String()
	}
	for cause, contents := range map[string]string{
		"limit of 2000 MB":  claiming("a", 1<<40, 0),
		"250 times":         claiming("a", 5e8, 0),
		"limit is 300 MB":   claiming("xl/workbook.xml", 4e8, 2e6),
		"different texts":   zipped("xl/workbook.xml", strings.Repeat("<", 4_000_001)),
		"inside another":    zipped("a", zipped("b", zipped("c", zipped("d", "1")))),
		"more folders":      zipped(strings.Repeat("a/", 40)+"b", "1"),
		"cut short":         zipped("a", "1")[:50],
		"no files":          zipped(".a", "1"),
		"pickled":           npy("|O", "False", "2,", []byte("..")),
		"only numbers":      npy("<c8", "False", "2,", []byte("..")),
		"are words":         npy("<U3", "False", "2,", []rune("catdog")),
		"truncated":         npy("|u1", "False", "9, 28, 28", make([]byte, 800)),
		"past the limit of": npy("|u1", "True", "9, 99999, 99999", []byte{}),
		"neither images":    npy("|u1", "False", "1, 3", []byte{1, 2, 3}),
		"damaged":           "\x93NUMPY\x02\x00\xff\xff\xff\xff",
		".xls ":             "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
		"Parquet":           "PAR1\x15\x04",
	} {
		err := read(userfile.InMemory("bad", []byte(contents)))[0].Err
		if err == nil || !strings.HasPrefix(err.Error(), "bad") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
}

func FuzzFiles(f *testing.F) {
	f.Add(npy("<f4", "True", "1, 8, 8", make([]float32, 64)))
	f.Add(npy("|u1", "False", "1, 3, 8, 8", make([]byte, 192)))
	f.Add(zipped("y.npy", npy("<i2", "False", "1, 2", []int16{0, 1})))
	f.Add(npy("<U1", "False", "2,", []rune("12")))
	f.Add(zipped("xl/workbook.xml", `<workbook><sheets><sheet name="a"/></sheets></workbook>`))
	f.Add(`{"word":"a","drawing":[[[0,9],[0,9],[0,1]]]}`)
	f.Fuzz(func(t *testing.T, contents string) {
		for _, part := range read(userfile.InMemory("f", []byte(contents))) {
			if part.Err == nil && part.Set.Len() == 0 {
				t.Error("neither images nor an error")
			}
		}
	})
}
