package dataset

import (
	"encoding/binary"
	"io"
	"slices"

	"example.com/polylab/internal/fault"
)

// OneHot returns the place of the only 1 among zeros, or −1 if the values are not such.
func OneHot(values []float64) int {
	place := slices.Index(values, 1)
	for i, v := range values {
		if v != 0 && i != place {
			return -1
		}
	}
	return place
}

// QMNISTMagic starts an IDX file of rows of 32-bit integers, as QMNIST's labels are.
const QMNISTMagic = "\x00\x00\x0c\x02"

// ReadQMNISTLabels returns the first of the eight numbers in each row, which is the class.
func ReadQMNISTLabels(r io.Reader) (labels []uint8, err error) {
	var header struct{ Magic, Rows, Columns uint32 }
	var row [8]uint32
	if binary.Read(r, binary.BigEndian, &header) != nil || int(header.Columns) != len(row) || header.Rows > MaxImages {
		return nil, fault.Errorf("this IDX file of integers does not hold labels as QMNIST's does")
	}
	for range header.Rows {
		switch err := binary.Read(r, binary.BigEndian, row[:]); {
		case endedEarly(err):
			return nil, fault.Errorf("the file is truncated: its header promises %d labels, but it ends after %d", header.Rows, len(labels))
		case err != nil:
			return nil, err
		case row[0] >= MaxClasses:
			return nil, fault.Errorf("the label %g is not a whole number from 0 to %d", float64(row[0]), MaxClasses-1)
		}
		labels = append(labels, uint8(row[0]))
	}
	return labels, expectEnd(r)
}
