package dataset

import (
	"encoding/binary"
	"errors"
	"io"

	"example.com/polylab/internal/fault"
)

// An IDX file starts with two zero bytes, a byte for the type of its values
// and a byte for its number of dimensions. The size of each dimension follows
// as a big-endian uint32, and then the values, last dimension fastest.
const (
	idxUnsignedByte = 0x08
	labelRank       = 1
	imageRank       = 3
)

// Limits on an IDX file. The largest part of EMNIST, 697,932 images in
// 547 MB, is within them.
const (
	MaxImages   = 1_000_000
	maxIDXBytes = 600_000_000
	MinScanSide = 8
	maxScanSide = 4096
)

// Stack is one grey image, which need not be 28×28, out of Count of its size.
type Stack struct {
	Count, Height, Width int
	// Pixels holds the image, row after row.
	Pixels []uint8
}

// ScanIDXImages reads an unpacked IDX file of images to its end, and calls use
// with each in turn. The pixels are overwritten by those of the next.
func ScanIDXImages(r io.Reader, use func(one Stack) error) error {
	shape, size, err := readIDXHeader(r, imageRank)
	if err != nil {
		return err
	}
	one := Stack{Count: shape[0], Height: shape[1], Width: shape[2]}
	if min(one.Width, one.Height) < MinScanSide || max(one.Width, one.Height) > maxScanSide {
		return fault.Errorf("the header gives images of %d×%d pixels, and a side must be from %d to %d", one.Width, one.Height, MinScanSide, maxScanSide)
	}
	for i := range one.Count {
		if i == 0 {
			one.Pixels, err = readPromised(r, size/one.Count)
		} else {
			_, err = io.ReadFull(r, one.Pixels)
		}
		if endedEarly(err) {
			return fault.Errorf("the file is truncated: its header promises %d images, but it ends after %d", one.Count, i)
		} else if err != nil {
			return err
		}
		if err := use(one); err != nil {
			return err
		}
	}
	return expectEnd(r)
}

// ReadIDXLabels reads an unpacked IDX file of labels, to its end.
func ReadIDXLabels(r io.Reader) ([]uint8, error) {
	_, count, err := readIDXHeader(r, labelRank)
	if err != nil {
		return nil, err
	}
	labels, err := readPromised(r, count)
	if endedEarly(err) {
		return nil, fault.Errorf("the file is truncated: its header promises %d labels, but it ends after %d", count, len(labels))
	} else if err != nil {
		return nil, err
	}
	return labels, expectEnd(r)
}

// WriteIDXImages writes the images of s as an IDX file.
func WriteIDXImages(w io.Writer, s Set) error { return writeIDX(w, s.Images, s.Len(), Side, Side) }

// WriteIDXLabels writes the labels of s as an IDX file.
func WriteIDXLabels(w io.Writer, s Set) error { return writeIDX(w, s.Labels, len(s.Labels)) }

func writeIDX(w io.Writer, values []uint8, shape ...int) error {
	header := []byte{0, 0, idxUnsignedByte, byte(len(shape))}
	for _, n := range shape {
		header = binary.BigEndian.AppendUint32(header, uint32(n))
	}
	if _, err := w.Write(header); err != nil {
		return err
	}
	_, err := w.Write(values)
	return err
}

// readIDXHeader returns the dimensions, none of them zero, and their product.
func readIDXHeader(r io.Reader, rank int) (shape []int, size int, err error) {
	var magic [4]byte
	sizes := make([]byte, 4*rank)
	if _, err = io.ReadFull(r, magic[:]); err == nil {
		if err := checkMagic(magic, rank); err != nil {
			return nil, 0, err
		}
		_, err = io.ReadFull(r, sizes)
	}
	if endedEarly(err) {
		return nil, 0, fault.Errorf("the file is truncated: it ends inside its IDX header")
	} else if err != nil {
		return nil, 0, err
	}
	bytes, dims := 1.0, make([]uint32, rank)
	for i := range dims {
		n := binary.BigEndian.Uint32(sizes[4*i:])
		dims[i] = n
		shape, bytes = append(shape, int(n)), bytes*float64(n)
	}
	switch {
	case bytes == 0:
		return nil, 0, fault.Errorf("the file is empty: its header gives a size of zero")
	case dims[0] > MaxImages && rank == labelRank:
		return nil, 0, fault.Errorf("the header promises %d labels, and the limit is %d", dims[0], MaxImages)
	case dims[0] > MaxImages:
		return nil, 0, fault.Errorf("the header promises %d images, and the limit is %d", dims[0], MaxImages)
	case bytes > maxIDXBytes:
		return nil, 0, fault.Errorf("the header promises %d images of %d×%d pixels, and the limit is %d MB in all",
			dims[0], dims[2], dims[1], maxIDXBytes/1_000_000)
	}
	return shape, int(bytes), nil
}

func checkMagic(magic [4]byte, rank int) error {
	switch dims := int(magic[3]); {
	case magic[0] != 0 || magic[1] != 0:
		return fault.Errorf("this is not an IDX file: it does not start with two zero bytes")
	case magic[2] != idxUnsignedByte:
		return fault.Errorf("the IDX values have type 0x%02x, and only unsigned bytes (0x08) can be read", magic[2])
	case dims == labelRank && rank == imageRank:
		return fault.Errorf("this IDX file holds labels, not images")
	case dims == imageRank && rank == labelRank:
		return fault.Errorf("this IDX file holds images, not labels")
	case dims != rank:
		return fault.Errorf("the IDX file has %d dimensions, where images have 3 and labels 1", dims)
	}
	return nil
}

// readPromised reads size bytes, or returns those that there are with an
// error. Memory follows the bytes that arrive, not the promise.
func readPromised(r io.Reader, size int) ([]uint8, error) {
	values, err := io.ReadAll(io.LimitReader(r, int64(size)))
	if err == nil && len(values) < size {
		err = io.ErrUnexpectedEOF
	}
	return values, err
}

// expectEnd reads once more, which also makes a gzip reader verify its checksum.
func expectEnd(r io.Reader) error {
	switch _, err := io.ReadFull(r, make([]byte, 1)); {
	case err == nil:
		return fault.Errorf("the file goes on past the end that its header gives")
	case errors.Is(err, io.EOF):
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fault.Errorf("the file is truncated: its last bytes are missing")
	default:
		return err
	}
}

func endedEarly(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
