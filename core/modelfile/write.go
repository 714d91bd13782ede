package modelfile

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"

	"example.com/polylab/core/model"
	"example.com/polylab/internal/fault"
)

// Precision is the way in which weights are stored.
type Precision int

const (
	// Float32 keeps every weight exactly.
	Float32 Precision = iota
	// Float16 halves the size, and moves a weight by at most 1/2048 of the
	// largest in its tensor. A tensor for which that cannot hold, because its
	// weights are too large or too small, stays in float32.
	Float16
)

// Write saves a model. The same File always gives the same bytes. It writes
// nothing of a model whose weights are not finite or that is past the limits.
func Write(w io.Writer, f File, precision Precision) error {
	data, err := encode(f, precision)
	if err != nil {
		return err
	}
	_, err = w.Write(data)
	return err
}

// Rounded returns a model as it would be after it was saved and read again.
func Rounded(m model.Classifier, precision Precision) (model.Classifier, error) {
	data, err := encode(File{Model: m}, precision)
	if err != nil {
		return nil, err
	}
	f, err := Read(bytes.NewReader(data))
	return f.Model, err
}

func encode(f File, precision Precision) ([]byte, error) {
	views := map[string]safetensors.TensorView{}
	for _, t := range f.Model.Tensors() {
		if err := checkFinite(t); err != nil {
			return nil, err
		}
		views[t.Name] = viewOf(t, precision)
	}
	data, err := safetensors.Serialize(views, metadataOf(f))
	if err != nil {
		return nil, err
	}
	if binary.LittleEndian.Uint64(data) > maxHeader {
		return nil, fault.Errorf("the model's names and description take more than %d MB", maxHeader>>20)
	}
	if len(data) > maxBytes {
		return nil, tooLarge()
	}
	return data, nil
}

func tooLarge() error {
	return fault.Errorf("the model takes more than the limit of %d MB", maxBytes>>20)
}

func viewOf(t model.Tensor, precision Precision) safetensors.TensorView {
	dtype := safetensors.F32
	if precision == Float16 && fitsFloat16(t.Data) {
		dtype = safetensors.F16
	}
	var data []byte
	for _, v := range t.Data {
		if dtype == safetensors.F16 {
			data = binary.LittleEndian.AppendUint16(data, float16.Fromfloat32(v).Bits())
		} else {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
		}
	}
	shape := make([]uint64, len(t.Shape))
	for i, n := range t.Shape {
		shape[i] = uint64(n)
	}
	view, err := safetensors.NewTensorView(dtype, shape, data)
	if err != nil {
		panic("modelfile: tensor " + t.Name + " does not have its shape")
	}
	return view
}

// fitsFloat16 reports whether the largest weight is a normal float16.
func fitsFloat16(weights []float32) bool {
	var largest float32
	for _, w := range weights {
		largest = max(largest, w, -w)
	}
	return 0x1p-14 <= largest && largest <= 65504
}
