package table

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
)

// Encode returns r as bytes for another thread of the same program. Every
// bit of every number survives, NaN included. It is not a file format.
func (r Result) Encode() []byte {
	b := appendCount(nil, len(r.Tables))
	for _, t := range r.Tables {
		b = appendCount(appendBytes(b, t.Name), len(t.Columns))
		for _, c := range t.Columns {
			b = appendCount(appendBytes(b, c.Name), len(c.Numbers))
			for _, x := range c.Numbers {
				b = binary.LittleEndian.AppendUint64(b, math.Float64bits(x))
			}
			b = appendCount(b, len(c.Texts))
			for _, text := range c.Texts {
				b = appendBytes(b, text)
			}
		}
	}
	b = appendCount(b, len(r.Blobs))
	for _, name := range slices.Sorted(maps.Keys(r.Blobs)) {
		b = appendBytes(appendBytes(b, name), r.Blobs[name])
	}
	return b
}

func appendCount(b []byte, n int) []byte { return binary.LittleEndian.AppendUint32(b, uint32(n)) }

func appendBytes[T string | []byte](b []byte, s T) []byte {
	return append(appendCount(b, len(s)), s...)
}

// Decode reverses [Result.Encode]. The blobs share b's memory.
func Decode(b []byte) Result {
	take := func(n int) []byte {
		head := b[:n:n]
		b = b[n:]
		return head
	}
	count := func() int { return int(binary.LittleEndian.Uint32(take(4))) }
	var r Result
	for range count() {
		t := &Table{Name: string(take(count()))}
		for range count() {
			c := Column{Name: string(take(count()))}
			if raw := take(8 * count()); len(raw) > 0 {
				c.Numbers = make([]float64, len(raw)/8)
				for i := range c.Numbers {
					c.Numbers[i] = math.Float64frombits(binary.LittleEndian.Uint64(raw[8*i:]))
				}
			}
			n := count()
			c.Texts = slices.Grow(c.Texts, n)
			for range n {
				c.Texts = append(c.Texts, string(take(count())))
			}
			t.Columns = append(t.Columns, c)
		}
		r.Tables = append(r.Tables, t)
	}
	for range count() {
		r = r.With(string(take(count())), take(count()))
	}
	return r
}

// PackFloats returns x as a blob.
func PackFloats(x []float32) []byte {
	b := make([]byte, 4*len(x))
	for i, v := range x {
		binary.LittleEndian.PutUint32(b[4*i:], math.Float32bits(v))
	}
	return b
}

// UnpackFloats reverses [PackFloats].
func UnpackFloats(b []byte) []float32 {
	x := make([]float32, len(b)/4)
	for i := range x {
		x[i] = math.Float32frombits(binary.LittleEndian.Uint32(b[4*i:]))
	}
	return x
}
