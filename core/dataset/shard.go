package dataset

import (
	"io"
	"slices"

	"example.com/polylab/internal/fault"
)

// ReadShards returns the first n stored images of a split of a bundled data
// set, with their labels. open gives the unpacked bytes of one of
// [Split.Assets]: an IDX file of labels, then an IDX file of images.
// n must be between 0 and the split's length. Only whole shards are a fair
// sample: for any other number, see [Sample.Read].
func ReadShards(data string, split Split, n int, open func(asset string) (io.ReadCloser, error)) (Set, error) {
	if n < 0 || n > split.Len() {
		panic("dataset: the split does not have that many images")
	}
	return readShards(data, split.Assets(data, n), split.ShardSize, n, open)
}

// Read returns the sample's images, in the order of [Sample.Stored]. open is as for [ReadShards].
func (s Sample) Read(data string, open func(asset string) (io.ReadCloser, error)) (Set, error) {
	set, err := readShards(data, s.Assets(data), s.split.ShardSize, s.shards*s.split.ShardSize, open)
	if err != nil {
		return Set{}, err
	}
	return set.Pick(s.places()), nil
}

// readShards returns the first n images of some shards of a size, taken end to end.
func readShards(data string, assets []string, size, n int, open func(string) (io.ReadCloser, error)) (Set, error) {
	buffer := make([]uint8, n*Pixels+n)
	set := Set{Images: buffer[: n*Pixels : n*Pixels], Labels: buffer[n*Pixels:], Classes: ClassNames(data)}
	for k, asset := range assets {
		r, err := open(asset)
		if err != nil {
			return Set{}, err
		}
		err = readShard(r, size, set.Slice(k*size, min(n, (k+1)*size)))
		r.Close()
		if endedEarly(err) {
			err = fault.Errorf("the file is truncated: its last bytes are missing")
		}
		if err != nil {
			return Set{}, fault.Errorf("%s: %w", asset, err)
		}
	}
	return set, nil
}

// readShard fills part from the start of a shard of size images.
func readShard(r io.Reader, size int, part Set) error {
	if err := readStart(r, part.Labels, size); err != nil {
		return err
	}
	if label := slices.Max(part.Labels); int(label) >= len(part.Classes) {
		return fault.Errorf("label %d is not one of the data set's classes", label)
	}
	if _, err := io.CopyN(io.Discard, r, int64(size-part.Len())); err != nil {
		return err
	}
	if err := readStart(r, part.Images, size, Side, Side); err != nil || part.Len() < size {
		return err
	}
	return expectEnd(r)
}

// readStart fills values from the start of an IDX file of a known shape.
func readStart(r io.Reader, values []uint8, want ...int) error {
	shape, _, err := readIDXHeader(r, len(want))
	if err != nil {
		return err
	}
	if !slices.Equal(shape, want) {
		return fault.Errorf("the shard's shape is %v, not %v", shape, want)
	}
	_, err = io.ReadFull(r, values)
	return err
}
