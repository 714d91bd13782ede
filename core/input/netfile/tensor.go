package netfile

import (
	"encoding/binary"
	"math"

	"github.com/x448/float16"

	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/kernel"
)

// tensor is an array of numbers, with the last index running fastest.
type tensor struct {
	name   string
	shape  []int
	values []float64
}

// encoding is a way to store a number in some bytes, of which the least comes first.
type encoding struct {
	bytes  int
	number func(bits uint64) float64
}

var (
	asFloat16  = encoding{2, func(bits uint64) float64 { return float64(float16.Frombits(uint16(bits)).Float32()) }}
	asBfloat16 = encoding{2, func(bits uint64) float64 { return float64(math.Float32frombits(uint32(bits) << 16)) }}
	asFloat32  = encoding{4, func(bits uint64) float64 { return float64(math.Float32frombits(uint32(bits))) }}
	asFloat64  = encoding{8, math.Float64frombits}
	asInt8     = encoding{1, func(bits uint64) float64 { return float64(int8(bits)) }}
	asInt32    = encoding{4, func(bits uint64) float64 { return float64(int32(bits)) }}
	asInt64    = encoding{8, func(bits uint64) float64 { return float64(int64(bits)) }}
)

func (e encoding) decode(data []byte) []float64 {
	values := make([]float64, len(data)/e.bytes)
	for i := range values {
		var bits [8]byte
		copy(bits[:e.bytes], data[i*e.bytes:])
		values[i] = e.number(binary.LittleEndian.Uint64(bits[:]))
	}
	return values
}

func finite(values []float64) bool {
	return kernel.Finite(kernel.View(1, len(values), values))
}

func (t tensor) checkFinite() error {
	if !finite(t.values) {
		return fault.Errorf("the tensor %.60q holds NaN or infinity", t.name)
	}
	return nil
}

// transposed returns the transpose of a matrix.
func (t tensor) transposed() tensor {
	rows, columns := t.shape[0], t.shape[1]
	flipped := tensor{t.name, []int{columns, rows}, make([]float64, len(t.values))}
	for i, x := range t.values {
		flipped.values[i%columns*rows+i/columns] = x
	}
	return flipped
}

// budget counts the numbers that a file has asked to be held.
type budget float64

func (b *budget) spend(count float64) error {
	if *b += budget(count); *b > maxWeights {
		return fault.Errorf("the network has more weights than the limit of %s", fault.Count(maxWeights))
	}
	return nil
}
