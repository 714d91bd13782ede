package netfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"example.com/polylab/core/input/netfile/card"
	"example.com/polylab/core/network"
	"example.com/polylab/core/seeded"
)

const folder = "../../../testdata/networks/"

func sample(t testing.TB, name string) []byte {
	file, err := os.ReadFile(folder + name)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestNetworksGiveTheirOwnOutputs(t *testing.T) {
	for name, activation := range map[string]string{
		"torch-relu.onnx": "", "torch-tanh.onnx": "tanh", "torch-relu.safetensors": "relu", "torch-tanh.safetensors": "tanh",
		"sklearn-relu.onnx": "", "sklearn-scaled.onnx": "", "sklearn-two.onnx": "", "sklearn-three.onnx": "",
		"deep-f16.safetensors": "tanh", "deep-bf16.safetensors": "tanh", "deep-f64.safetensors": "tanh", "named.safetensors": "tanh/tanh",
		"softmax.onnx": "", "square-f16.onnx": "", "square-f64.onnx": "", "gemm.onnx": "",
	} {
		n, err := Read(bytes.NewReader(sample(t, name)), activation)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if n.Softmax != (name == "softmax.onnx" || name == "sklearn-three.onnx") || n.Assumed != strings.HasSuffix(name, "tensors") {
			t.Errorf("%s: %+v", name, n)
		}
		worst := 0.0
		for _, line := range strings.Fields(string(sample(t, strings.TrimSuffix(name, filepath.Ext(name))+".csv")))[1:] {
			var row []float64
			for cell := range strings.SplitSeq(line, ",") {
				x, _ := strconv.ParseFloat(cell, 64)
				row = append(row, x)
			}
			outputs := n.NewPass().Forward(row[:3])
			for k, want := range row[3:] {
				worst = max(worst, math.Abs(outputs[k]-want))
			}
		}
		if t.Logf("%s: %.1e", name, worst); !(worst < 1e-5) {
			t.Errorf("%s is off by %g", name, worst)
		}
	}
}

// stateDict returns a file of tensors that are given as "NAME:SIDE:SIDE", and filled with one number.
func stateDict(fill float32, tensors ...string) []byte {
	views := map[string]safetensors.TensorView{}
	for _, text := range tensors {
		fields, count := strings.Split(text, ":"), 1
		var shape []uint64
		for _, field := range fields[1:] {
			side, _ := strconv.Atoi(field)
			shape, count = append(shape, uint64(side)), count*side
		}
		data, _ := binary.Append(nil, binary.LittleEndian, slices.Repeat([]float32{fill}, count))
		views[fields[0]], _ = safetensors.NewTensorView(safetensors.F32, shape, data)
	}
	file, _ := safetensors.Serialize(views, nil)
	return file
}

func TestRefusalsNameTheirCause(t *testing.T) {
	onnx, dict := sample(t, "torch-tanh.onnx"), sample(t, "torch-tanh.safetensors")
	firstWeight := dict[len(dict)-260:][:4]
	for _, c := range []struct {
		file             []byte
		activation, want string
	}{
		{sample(t, "refused-conv.onnx"), "", `"/0/Conv" (Conv) is not supported`},
		{bytes.ReplaceAll(onnx, []byte("Tanh"), []byte("Gelu")), "", "(Gelu)"},
		{sample(t, "refused-residual.onnx"), "", `branches at "/Add"`},
		{sample(t, "refused-external.onnx"), "", "another file"},
		{sample(t, "refused-pickle.pt"), "", "pickle"},
		{[]byte("\x89HDF\r\n"), "", "Keras"},
		{[]byte("x,y\n1,2\n"), "", "neither"},
		{nil, "", "neither"},
		{onnx[:400], "", "cut short"},
		{dict[:400], "tanh", "cut short"},
		{dict[:40], "tanh", "cut short"},
		{bytes.Replace(onnx, firstWeight, []byte{0, 0, 0xc0, 0x7f}, 1), "", `"0.weight" holds NaN`},
		{onnx, "relu", "has the activation tanh, not relu"},
		{dict, "", "not their activation"},
		{dict, "swish", "not an activation"},
		{dict, "relu/relu/relu", "3 activations are given for 2 layers"},
		{stateDict(float32(math.Inf(1)), "0.weight:2:2"), "", `"0.weight" holds NaN or infinity`},
		{stateDict(1, "0.weight:4:2", "2.weight:1:5"), "relu", `"2.weight" takes 5 numbers, but is given 4`},
		{stateDict(1, "0.weight:4:2", "0.bias:1"), "", `"0.bias" takes 1`},
		{stateDict(1, "0.bias:4"), "", "no weights"},
		{stateDict(1, "conv.weight:2:1:3:3"), "", `"conv.weight", of shape [2 1 3 3]`},
		{stateDict(1, "0.weight:4:2", "1.running_mean:4"), "", "1.running_mean"},
		{stateDict(1, "up.weight:4:2", "down.weight:2:4"), "relu", "order of the layers down, up"},
		{stateDict(1, "weight:0:2"), "", "from 1 to 8192"},
		{stateDict(1, "weight:1:9000"), "", "from 1 to 8192"},
		{stateDict(1, "weight:101:2"), "", "limit is 100"},
		{stateDict(1), "", "no dense layer"},
	} {
		_, err := Read(bytes.NewReader(c.file), c.activation)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v; want %q", err, c.want)
		}
	}
}

func TestLimitsOnSize(t *testing.T) {
	if testing.Short() {
		t.Skip("makes large files")
	}
	for want, r := range map[string]io.Reader{
		"limit of 64 MB":     bytes.NewReader(make([]byte, MaxBytes+1)),
		"limit of 6,000,000": bytes.NewReader(stateDict(0, "weight:3000:2001")),
	} {
		if _, err := Read(r, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

func saved(t testing.TB) (*network.Dense[float32], []byte) {
	n := network.Perceptron[float32]([]int{2, 3, 4, 3, 2, 5, 2, 3}, network.Polynomial{0, 1, 0.5})
	n.Randomize(1, 1, seeded.New(1))
	file, err := Encode(n, card.Card{Inputs: []string{"x1", "sin2"}, Activation: "poly:0,1,0.5", Accuracy: math.NaN(), Loss: 0.25})
	if err != nil {
		t.Fatal(err)
	}
	return n, file
}

func TestASavedNetworkComesBackWhole(t *testing.T) {
	n, file := saved(t)
	back, err := Read(bytes.NewReader(file), "")
	if err != nil {
		t.Fatal(err)
	}
	x := []float64{0.3, -0.2}
	if !slices.Equal(back.NewPass().Forward(x), network.Convert[float64](n).NewPass().Forward(x)) || back.Inputs[1] != "sin2" || back.Assumed {
		t.Errorf("got %+v", back)
	}
	if c, err := card.Read(file); err != nil || !slices.Equal(c.Sizes, back.Sizes()) || c.Loss != 0.25 || !math.IsNaN(c.Accuracy) {
		t.Errorf("the card is %+v, %v", c, err)
	}
	later := bytes.Replace(file, []byte(`"version":"1"`), []byte(`"version":"2"`), 1)
	if _, err := Read(bytes.NewReader(later), ""); err == nil || errors.Is(err, ErrNoActivation) {
		t.Errorf("a later version gives %v", err)
	}
}

// fuzz holds a reader to giving an error, or a network that runs.
func fuzz(f *testing.F, pattern, activation string) {
	names, _ := filepath.Glob(folder + pattern)
	for _, name := range names {
		f.Add(sample(f, filepath.Base(name)))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		_, _ = card.Read(file) // the page gives it any file
		n, err := Read(bytes.NewReader(file), activation)
		if err != nil {
			return
		}
		if !finite(n.Parameters) || len(n.NewPass().Forward(make([]float64, n.Sizes()[0]))) != n.Outputs() {
			t.Errorf("got %+v", n)
		}
	})
}

func FuzzONNX(f *testing.F) { fuzz(f, "*.onnx", "") }

func FuzzStateDict(f *testing.F) {
	_, file := saved(f)
	f.Add(file)
	fuzz(f, "*.safetensors", "tanh")
}
