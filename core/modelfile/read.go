package modelfile

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"math"
	"slices"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/training"
	"example.com/polylab/internal/fault"
)

// lengthBytes is the size of the number before the header, which gives its length.
const lengthBytes = 8

// Read loads a model. It judges the header before it reads any weights, and
// its memory grows only with the bytes that really arrive.
func Read(r io.Reader) (File, error) {
	var file bytes.Buffer
	meta, size, err := readHeader(&file, r)
	if err != nil {
		return File{}, err
	}
	classes, err := meta.classes()
	if err != nil {
		return File{}, err
	}
	origin, err := meta.origin()
	if err != nil {
		return File{}, err
	}
	tensors, err := readTensors(&file, r, size)
	if err != nil {
		return File{}, err
	}
	m, err := build(meta["kind"], classes, tensors)
	if err != nil {
		return File{}, err
	}
	if err := checkScores(m); err != nil {
		return File{}, err
	}
	if meta["form"] == "" {
		return unmarked(m, origin), nil
	}
	return File{Model: m, Origin: origin}, nil
}

// readUpTo reads until file holds n bytes, or r ends.
func readUpTo(file *bytes.Buffer, r io.Reader, n int) error {
	_, err := file.ReadFrom(io.LimitReader(r, int64(n-file.Len())))
	return err
}

// readHeader returns the metadata and the size that the whole file should have.
func readHeader(file *bytes.Buffer, r io.Reader) (meta metadata, size int, err error) {
	if err := readUpTo(file, r, lengthBytes+1); err != nil {
		return nil, 0, err
	}
	if file.Len() <= lengthBytes || file.Bytes()[lengthBytes] != '{' {
		return nil, 0, fault.Errorf("not a model file: it does not start with a safetensors header")
	}
	length := binary.LittleEndian.Uint64(file.Bytes())
	if length > maxHeader {
		return nil, 0, fault.Errorf("header: it claims %d bytes, and the limit is %d MB", length, maxHeader>>20)
	}
	size = lengthBytes + int(length)
	if err := readUpTo(file, r, size); err != nil {
		return nil, 0, err
	}
	if file.Len() < size {
		return nil, 0, fault.Errorf("header: the file is cut short at byte %d", file.Len())
	}
	meta, weights, err := parseHeader(file.Bytes()[lengthBytes:size])
	if err != nil {
		return nil, 0, err
	}
	if weights > uint64(maxBytes-size) {
		return nil, 0, tooLarge()
	}
	return meta, size + int(weights), nil
}

// parseHeader returns the metadata and the number of bytes of weights.
func parseHeader(text []byte) (meta metadata, weights uint64, err error) {
	// The metadata come first, because a foreign file may have types that the library refuses.
	var outline struct {
		Meta metadata `json:"__metadata__"`
	}
	if err := json.Unmarshal(text, &outline); err != nil {
		return nil, 0, damaged(err)
	}
	if err := outline.Meta.checkFormat(); err != nil {
		return nil, 0, err
	}
	var header safetensors.Metadata
	if err := json.Unmarshal(text, &header); err != nil {
		return nil, 0, damaged(err)
	}
	for _, info := range header.Tensors() {
		weights = max(weights, info.DataOffsets[1])
	}
	return outline.Meta, weights, nil
}

func damaged(err error) error { return fault.Errorf("header: it is damaged (%.200s)", err.Error()) }

// readTensors reads the rest of a file, which should have size bytes in all.
func readTensors(file *bytes.Buffer, r io.Reader, size int) ([]model.Tensor, error) {
	if err := readUpTo(file, r, size+1); err != nil {
		return nil, err
	}
	if file.Len() < size {
		return nil, fault.Errorf("weights: the file is cut short at byte %d of %d", file.Len(), size)
	}
	if file.Len() > size {
		return nil, fault.Errorf("weights: they end at byte %d, but the file goes on", size)
	}
	stored, err := safetensors.Deserialize(file.Bytes())
	if err != nil {
		return nil, damaged(err)
	}
	var tensors []model.Tensor
	for _, named := range stored.Tensors() {
		t, err := tensorOf(named.Name, named.TensorView)
		if err != nil {
			return nil, err
		}
		tensors = append(tensors, t)
	}
	return tensors, nil
}

func tensorOf(name string, view safetensors.TensorView) (model.Tensor, error) {
	data := view.Data()
	t := model.Tensor{Name: name}
	for _, n := range view.Shape() {
		t.Shape = append(t.Shape, int(n))
	}
	switch view.DType() {
	case safetensors.F32:
		t.Data = make([]float32, len(data)/4)
		for i := range t.Data {
			t.Data[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		}
	case safetensors.F16:
		t.Data = make([]float32, len(data)/2)
		for i := range t.Data {
			t.Data[i] = float16.Frombits(binary.LittleEndian.Uint16(data[2*i:])).Float32()
		}
	default:
		return t, fault.Errorf("tensor %.40q has type %v, but should have F32 or F16", name, view.DType())
	}
	return t, checkFinite(t)
}

func build(name string, classes []string, tensors []model.Tensor) (model.Classifier, error) {
	kind, err := training.Find(name)
	if err != nil {
		return nil, fault.Errorf("header: %w", err)
	}
	return kind.FromTensors(classes, tensors)
}

// checkScores refuses weights that are finite but overflow on an image full of ink.
func checkScores(m model.Classifier) error {
	scores := m.Scores(slices.Repeat([]uint8{255}, dataset.Pixels))
	if checkFinite(model.Tensor{Data: scores}) != nil {
		return fault.Errorf("weights: they are so large that the scores overflow")
	}
	return nil
}
