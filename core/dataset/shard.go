package dataset

import (
	"io"
	"slices"

	"example.com/polylab/internal/fault"
)

// Opener gives the unpacked bytes of a shard: an IDX file of labels, then an IDX file of images.
type Opener func(asset string) (io.ReadCloser, error)

// Read returns the first n stored images, with their labels, or all if there are
// fewer. Only whole shards are a fair sample: for any other number, see [Sample.Read].
func (s Split) Read(n int, open Opener) (Set, error) {
	sample := s.Sample(n, 1)
	return s.readShards(sample.shards, sample.n, open)
}

// ReadShard returns the images of shard k.
func (s Split) ReadShard(k int, open Opener) (Set, error) {
	return s.readShards([]int{k}, s.ShardLen(k), open)
}

// Read returns the sample's images, in the order of [Sample.Stored].
func (s Sample) Read(open Opener) (Set, error) {
	set, err := s.split.readShards(s.shards, s.held, open)
	if err != nil {
		return Set{}, err
	}
	return set.Pick(s.places()), nil
}

// readShards returns the first n images of some shards, taken end to end.
func (s Split) readShards(shards []int, n int, open Opener) (Set, error) {
	buffer := make([]uint8, n*Pixels+n)
	set := Set{Images: buffer[: n*Pixels : n*Pixels], Labels: buffer[n*Pixels:], Classes: slices.Clone(s.Source.Classes)}
	from := 0
	for _, k := range shards {
		r, err := open(s.Shard(k))
		if err != nil {
			return Set{}, err
		}
		size := s.ShardLen(k)
		err = readShard(r, size, set.Slice(from, min(n, from+size)))
		r.Close()
		if endedEarly(err) {
			err = fault.Errorf("the file is truncated: its last bytes are missing")
		}
		if err != nil {
			return Set{}, fault.Errorf("%s: %w", s.Shard(k), err)
		}
		from += size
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
