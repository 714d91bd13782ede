package dataset

import (
	"io"

	"example.com/polylab/core/fault"
)

// Limits on the side of an image in a user's set.
const (
	MinScanSide = 8
	maxScanSide = 4096
)

// ScanIDXImages is [ReadIDXImages] in the memory of one image: it calls use
// with each in turn, as a Stack that has the whole file's Count.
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
