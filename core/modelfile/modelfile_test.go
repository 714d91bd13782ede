package modelfile

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/polylab/core/model"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/internal/fault"
)

// altered is a model that gives other tensors to be saved.
type altered struct {
	model.Classifier
	tensors []model.Tensor
}

func (a altered) Tensors() []model.Tensor { return a.tensors }

// smallest returns a poly2 with a 1×1 filter, all of whose weights are the same.
func smallest(t testing.TB, weight float32) model.Classifier {
	features := len(pixelreg.Features(1))
	m, err := pixelreg.Poly2FromTensors([]string{"a", "b"}, []model.Tensor{
		{Name: "weights", Shape: []int{2, features}, Data: slices.Repeat([]float32{weight}, 2*features)},
		{Name: "bias", Shape: []int{2}, Data: []float32{0.1, 0.2}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func bytesOf(t testing.TB, f File, precision Precision) []byte {
	t.Helper()
	var data bytes.Buffer
	if err := Write(&data, f, precision); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func withHeader(header string, weights []byte) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), weights)
}

// refuse checks that Read gives one line, which can be translated and holds the words.
func refuse(t *testing.T, data []byte, words ...string) {
	t.Helper()
	_, err := Read(bytes.NewReader(data))
	if err == nil || fault.From(err).Format == "" || strings.Contains(err.Error(), "\n") {
		t.Fatalf("got %v, want a fault about %q", err, words)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q does not say %q", err, word)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	good := bytesOf(t, File{Model: smallest(t, 1)}, Float32)
	start := lengthBytes + int(binary.LittleEndian.Uint64(good))
	edit := func(from, to string) []byte {
		return withHeader(strings.Replace(string(good[lengthBytes:start]), from, to, 1), good[start:])
	}
	ending := func(v float64) []byte {
		return binary.LittleEndian.AppendUint32(slices.Clone(good[:len(good)-4]), math.Float32bits(float32(v)))
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "not a model file"},
		{[]byte("label,pixel1,pixel2"), "not a model file"},
		{[]byte("\xff\xff\xff\xff\xff\xff\xff\xff{"), "the limit is 1 MB"},
		{good[:50], "cut short at byte 50"},
		{good[:len(good)-1], "weights: the file is cut short"},
		{append(slices.Clone(good), 0), "goes on"},
		{withHeader(`{"w":{"dtype":"F8_E4M3","shape":[1],"data_offsets":[0,1]}}`, []byte{0}), "not a Polylab model"},
		{edit(`"version":"1"`, `"version":"2"`), "version 2 needs a newer Polylab"},
		{edit(`"version":"1"`, `"version":"one"`), `"version" cannot be "one"`},
		{edit(`"poly2"`, `"poly3"`), `no kind of model "poly3"`},
		{edit(`"images":"0"`, `"images":"-1"`), `"images" cannot be "-1"`},
		{edit(`,\"b\"`, ``), "classes, not 1"},
		{edit(`\"b\"`, `\"b\",\"c\"`), "shape"},
		{edit(`"F32"`, `"I32"`), `"bias" has type I32`},
		{edit(`[0,8]`, `[0,99999999999]`), "limit of 128 MB"},
		{edit(`[0,8]`, `[4,8]`), "damaged"},
		{edit(`:`, `;`), "damaged"},
		{ending(math.NaN()), `tensor "weights", element 3135: NaN`},
		{ending(math.Inf(-1)), "-Inf"},
		{bytesOf(t, File{Model: smallest(t, 1e38)}, Float32), "overflow"},
	} {
		refuse(t, c.data, c.want)
	}
}

func TestAForeignFileIsRefusedBeforeItsWeights(t *testing.T) {
	header := withHeader(`{"w":{"dtype":"F32","shape":[1000],"data_offsets":[0,4000]}}`, nil)
	_, err := Read(io.MultiReader(bytes.NewReader(header), iotest.ErrReader(io.ErrClosedPipe)))
	if err == nil || !strings.Contains(err.Error(), "not a Polylab model") {
		t.Error(err)
	}
}

func TestFloat16KeepsWhatItCannotHold(t *testing.T) {
	for weight, want := range map[float32]float32{0.1: 0.099975586, 65504: 65504, -70000: -70000, 1e-9: 1e-9} {
		f, err := Read(bytes.NewReader(bytesOf(t, File{Model: smallest(t, weight)}, Float16)))
		if err != nil {
			t.Fatal(err)
		}
		if got := f.Model.Tensors()[0].Data[0]; got != want {
			t.Errorf("%v became %v, want %v", weight, got, want)
		}
	}
}

func TestWriteRefusesWhatReadWould(t *testing.T) {
	for _, f := range []File{
		{Model: smallest(t, float32(math.NaN()))},
		{Model: smallest(t, 1), Origin: Origin{Data: strings.Repeat("x", maxHeader)}},
	} {
		var out bytes.Buffer
		if err := Write(&out, f, Float32); err == nil || out.Len() > 0 {
			t.Errorf("wrote %d bytes, with error %v", out.Len(), err)
		}
	}
}

func FuzzRead(f *testing.F) {
	m := smallest(f, 0.5)
	f.Add(bytesOf(f, File{Model: m}, Float16))
	tiny := bytesOf(f, File{Model: altered{m, m.Tensors()[1:]}}, Float32)
	f.Add(tiny)
	f.Add(bytes.Replace(tiny, []byte(`"poly2"`), []byte(`"poly4"`), 1))
	f.Add(bytes.Replace(tiny, []byte(`"poly2"`), []byte(`"cnn"  `), 1))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Read(bytes.NewReader(data))
		if err != nil {
			if fault.From(err).Format == "" || strings.Contains(err.Error(), "\n") {
				t.Fatalf("not a one-line fault: %q", err)
			}
			return
		}
		if _, err := Read(bytes.NewReader(bytesOf(t, file, Float32))); err != nil {
			t.Fatal("a model that loaded did not load again: ", err)
		}
	})
}
