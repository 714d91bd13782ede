package unpack

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sbinet/npyio/npy"
	"github.com/x448/float16"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/internal/fault"
)

// Limits on an array: the values of one image, and the bytes of an array that is stored by columns and so read whole.
const (
	maxRow     = 4096 * 4096
	maxFortran = 200_000_000
)

// array is a NumPy file of numbers. The library reads its header; the values are streamed, which it cannot do.
type array struct {
	file    userfile.File
	shape   []int
	fortran bool
	size    int // of a value, in bytes
	value   func([]byte) float64
	text    bool // the values are written as text
	bytes   bool // its values are unsigned bytes
}

func readHeader(r *bufio.Reader) (header npy.Header, err error) {
	defer survive(&err)
	// The library makes room for whatever length a header of version 2 claims.
	if head, _ := r.Peek(12); head[6] > 1 && binary.LittleEndian.Uint32(head[8:]) > 1<<16 {
		return header, fault.Errorf("the file is damaged")
	}
	reader, err := npy.NewReader(r)
	if err != nil {
		return header, fault.Errorf("the file is damaged")
	}
	return reader.Header, nil
}

func openArray(f userfile.File) (a array, err error) {
	var header npy.Header
	err = f.Read(func(r *bufio.Reader) (err error) {
		header, err = readHeader(r)
		return err
	})
	if err != nil {
		return a, err
	}
	kind := header.Descr.Type
	a = array{file: f, shape: header.Descr.Shape, fortran: header.Descr.Fortran}
	a.size, a.value = decoder(kind)
	if a.value == nil && len(a.shape) == 1 {
		a.size, a.value = textDecoder(kind)
		a.text = true
	}
	a.bytes = strings.HasSuffix(kind, "u1")
	values := 1.0
	for _, n := range a.shape {
		values *= float64(max(n, 0))
	}
	switch {
	case strings.HasPrefix(kind, "|O"):
		return a, fault.Errorf("the array holds pickled objects, which could run code and are never read; save an array of numbers")
	case a.value == nil:
		return a, fault.Errorf("the array holds values of type %.20q, and only numbers can be read", kind)
	case values == 0 || a.shape == nil:
		return a, a.errShape()
	case a.shape[0] > dataset.MaxImages:
		return a, fault.Errorf("the header promises %d images, and the limit is %d", a.shape[0], dataset.MaxImages)
	case values*float64(a.size) > userfile.MaxBytes || values/float64(a.shape[0]) > maxRow || a.fortran && values*float64(a.size) > maxFortran:
		return a, fault.Errorf("an array of shape %s is past the limit of its size", a.spelled())
	}
	return a, nil
}

func (a array) spelled() string { return strings.ReplaceAll(fmt.Sprint(a.shape), " ", ", ") }

func (a array) errShape() error {
	return fault.Errorf("an array of shape %s holds neither images nor their labels; save a table as CSV", a.spelled())
}

// decoder returns the size and the reader of a NumPy type such as "<f4", or nil.
func decoder(kind string) (size int, value func([]byte) float64) {
	var order binary.ByteOrder = binary.LittleEndian
	if strings.HasPrefix(kind, ">") {
		order = binary.BigEndian
	}
	switch strings.TrimLeft(kind, "<>|=") {
	case "u1", "b1":
		return 1, func(b []byte) float64 { return float64(b[0]) }
	case "i1":
		return 1, func(b []byte) float64 { return float64(int8(b[0])) }
	case "u2":
		return 2, func(b []byte) float64 { return float64(order.Uint16(b)) }
	case "i2":
		return 2, func(b []byte) float64 { return float64(int16(order.Uint16(b))) }
	case "u4":
		return 4, func(b []byte) float64 { return float64(order.Uint32(b)) }
	case "i4":
		return 4, func(b []byte) float64 { return float64(int32(order.Uint32(b))) }
	case "u8", "i8":
		return 8, func(b []byte) float64 { return float64(int64(order.Uint64(b))) }
	case "f2":
		return 2, func(b []byte) float64 { return float64(float16.Frombits(order.Uint16(b)).Float32()) }
	case "f4":
		return 4, func(b []byte) float64 { return float64(math.Float32frombits(order.Uint32(b))) }
	case "f8":
		return 8, func(b []byte) float64 { return math.Float64frombits(order.Uint64(b)) }
	}
	return 0, nil
}

// textDecoder is decoder for numbers written as text, such as "<U2" or "|S1". It reads any other text as NaN.
func textDecoder(kind string) (size int, value func([]byte) float64) {
	const longest = 1000
	kind = strings.TrimLeft(kind, "<>|=")
	size, err := strconv.Atoi(strings.TrimLeft(kind, "US"))
	if err != nil || size < 1 || size > longest {
		return 0, nil
	}
	if kind[0] == 'U' {
		size *= 4
	}
	return size, func(b []byte) float64 {
		x, err := strconv.ParseFloat(strings.ReplaceAll(string(b[:size]), "\x00", ""), 64)
		if err != nil {
			return math.NaN()
		}
		return x
	}
}

// places returns where each value of a row lies in a file that is stored by columns, counted in columns.
func (a array) places() []int {
	places, stride := []int{0}, 1
	for _, n := range a.shape[1:] {
		next := make([]int, 0, len(places)*n)
		for _, place := range places {
			for k := range n {
				next = append(next, place+k*stride)
			}
		}
		places, stride = next, stride*n
	}
	return places
}

func (a array) rowLength() int {
	length := 1
	for _, n := range a.shape[1:] {
		length *= n
	}
	return length
}

// eachRow calls use with the values under each first index, which the next overwrite.
func (a array) eachRow(use func(row []float64) error) error {
	row := make([]float64, a.rowLength())
	return a.eachStored(func(stored []byte) error {
		for k := range row {
			row[k] = a.value(stored[k*a.size:])
		}
		if a.text && math.IsNaN(row[0]) {
			return fault.Errorf("the labels are words; save them as numbers from 0, as numpy.unique(y, return_inverse=True)[1] gives")
		}
		return use(row)
	})
}

// eachStored is eachRow for the bytes of those values.
func (a array) eachStored(use func(row []byte) error) error {
	return a.file.Read(func(r *bufio.Reader) error {
		if _, err := readHeader(r); err != nil {
			return err
		}
		count, row := a.shape[0], make([]byte, a.rowLength()*a.size)
		stored := row
		var places []int
		if a.fortran {
			stored, places = make([]byte, count*len(row)), a.places()
		}
		for i := range count {
			if i == 0 || !a.fortran {
				if _, err := io.ReadFull(r, stored); slices.Contains([]error{io.EOF, io.ErrUnexpectedEOF}, err) {
					return fault.Errorf("the file is truncated: its header promises %d images, but it ends after %d", count, i)
				} else if err != nil {
					return err
				}
			}
			for k, place := range places {
				copy(row[k*a.size:(k+1)*a.size], stored[(place*count+i)*a.size:])
			}
			if err := use(row); err != nil {
				return err
			}
		}
		_, err := io.Copy(io.Discard, r) // an archive checks its sum at the end
		return err
	})
}
