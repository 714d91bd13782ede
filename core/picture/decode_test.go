package picture_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/draw"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/picture"
	"example.com/polylab/core/seeded"
)

// formats returns one five in many formats, and its image. The files in
// testdata are the sample red five, converted by ImageMagick.
func formats(t testing.TB) (files map[string][]byte, want []uint8) {
	sample, err := os.ReadFile("../../testdata/inputs/5-red-on-grey.png")
	if err != nil {
		t.Fatal(err)
	}
	if want, err = read(sample); err != nil {
		t.Fatal(err)
	}
	files = map[string][]byte{}
	names, _ := filepath.Glob("testdata/5-*")
	for _, name := range names {
		files[filepath.Base(name)], _ = os.ReadFile(name)
	}
	five, _, _ := image.Decode(bytes.NewReader(sample))
	small := image.NewRGBA(image.Rect(0, 0, 60, 60))
	draw.BiLinear.Scale(small, small.Rect, five, five.Bounds(), draw.Src, nil)
	dim, card := image.NewGray16(small.Rect), image.NewRGBA(small.Rect.Inset(-30))
	for i := range 60 * 60 {
		dim.SetGray16(i%60, i/60, color.Gray16{Y: uint16(small.Pix[4*i+1])})
	}
	draw.Draw(card, small.Rect, small, image.Point{}, draw.Src)
	var bitmap bytes.Buffer
	if err := bmp.Encode(&bitmap, small); err != nil {
		t.Fatal(err)
	}
	files["bmp"], files["dim 16-bit"], files["card on nothing"] = bitmap.Bytes(), asPNG(dim), asPNG(card)
	return files, want
}

func TestFormatsAgreeAndAreRefusedWhenTruncated(t *testing.T) {
	files, want := formats(t)
	if len(files) != 10 {
		t.Fatalf("%d files", len(files))
	}
	for name, file := range files {
		got, err := read(file)
		mustMatch(t, name, got, err, want)
		if !picture.Is(file[:16]) {
			t.Errorf("%s is not recognized", name)
		}
		for _, n := range []int{16, len(file) / 2} {
			_, err = read(file[:n])
			mustRefuse(t, name, err, "truncated")
		}
	}
}

func TestOtherFilesAreNotPictures(t *testing.T) {
	for _, head := range []string{"", "BMI,age,weight,height", "GIF,PNG,JPEG,total", "\x00\x00\x08\x03\x00\x00\x00\x0a", `{"strokes": []}`} {
		if picture.Is([]byte(head)) {
			t.Errorf("%q is taken for a picture", head)
		}
	}
	heic := []byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00")
	_, err := read(heic)
	mustRefuse(t, "HEIC", err, "save this one as PNG or JPEG")
	if !picture.Is(heic) {
		t.Error("HEIC is not taken for a picture")
	}
}

func pngChunk(name string, body []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body))), []byte(name), body)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func TestHeadersPastTheLimitsAreRefused(t *testing.T) {
	header := func(width, height uint32, depth, interlace byte) []byte {
		size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height)
		return append([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", append(size, depth, 6, 0, 0, interlace))...)
	}
	for cause, file := range map[string][]byte{
		"10000×10000 pixels":  header(10_000, 10_000, 8, 0),
		"1×60000000 pixels":   header(1, 60_000_000, 8, 0),
		"1024 MB to unpack":   header(8000, 8000, 16, 1),
		"960 MB to unpack":    []byte("\xff\xd8\xff\xc2\x00\x11\x08\x1f\x40\x1f\x40\x03\x01\x11\x00\x02\x11\x00\x03\x11\x00\xff\xda\x00\x02"),
		"65535×65535 pixels":  []byte("GIF89a\xff\xff\xff\xff\x00\x00\x00"),
		"last bytes are miss": header(8, 8, 8, 0),
	} {
		_, err := read(file)
		mustRefuse(t, cause, err, cause)
	}
}

// exifData holds another tag, then the orientation.
func exifData(order binary.ByteOrder, mark string, orientation int) []byte {
	data, _ := binary.Append([]byte(mark), order, struct {
		Magic     uint16
		Directory uint32
		Entries   uint16
		Other     [6]uint16
		Tag, Type uint16
		Count     uint32
		Value     [4]uint16
	}{42, 8, 2, [6]uint16{256, 3, 0, 1, 5}, 274, 3, 1, [4]uint16{uint16(orientation)}})
	return data
}

func withJPEGExif(file, data []byte) []byte {
	return slices.Concat(file[:2], []byte{0xff, 0xe1, 0, byte(8 + len(data))}, []byte("Exif\x00\x00"), data, file[2:])
}

func TestEveryOrientationIsTurnedUpright(t *testing.T) {
	const w, h = 60, 80
	r := seeded.New(4)
	d := dataset.Handwrite(4, r)
	want, _ := d.Image()
	shown := scene{width: w, height: h, paper: white, ink: black, size: 0.8, pen: 0.1}.picture(d, r)
	// The standard names the side of the scene that the first row is on, then the first column.
	for i, sides := range []string{"TL", "TR", "BR", "BL", "LT", "RT", "RB", "LB"} {
		stored := image.NewRGBA(image.Rect(0, 0, w, h))
		if i >= 4 {
			stored = image.NewRGBA(image.Rect(0, 0, h, w))
		}
		for k := range w * h {
			from := map[byte]int{'L': k % w, 'R': w - 1 - k%w, 'T': k / w, 'B': h - 1 - k/w}
			stored.Set(from[sides[1]], from[sides[0]], shown.At(k%w, k/w))
		}
		got, err := read(withJPEGExif(asJPEG(stored), exifData(binary.LittleEndian, "II", i+1)))
		mustMatch(t, fmt.Sprint("JPEG ", i+1), got, err, want)
		file := asPNG(stored)
		got, err = read(slices.Concat(file[:33], pngChunk("eXIf", exifData(binary.BigEndian, "MM", i+1)), file[33:]))
		mustMatch(t, fmt.Sprint("PNG ", i+1), got, err, want)
	}
}

func TestWebPOrientation(t *testing.T) {
	files, five := formats(t)
	data := exifData(binary.BigEndian, "MM", 3)
	file := slices.Concat(files["5-transparent.webp"], []byte{'E', 'X', 'I', 'F', byte(len(data)), 0, 0, 0}, data)
	binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
	slices.Reverse(five)
	want, _ := picture.Normalize(five, dataset.Side, dataset.Side)
	got, err := read(file)
	mustMatch(t, "half a turn", got, err, want)
}

func BenchmarkRead48Megapixels(b *testing.B) {
	r := seeded.New(1)
	s := kinds["ruled"](r)
	small, large := s.picture(dataset.Handwrite(5, r), r), image.NewRGBA(image.Rect(0, 0, 8000, 6000))
	draw.NearestNeighbor.Scale(large, large.Rect, small, small.Rect, draw.Src, nil)
	file := asJPEG(large)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := read(file); err != nil {
			b.Fatal(err)
		}
	}
}
