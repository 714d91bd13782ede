package dataset_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"

	"example.com/polylab/core/dataset"
)

// numbered returns a split whose labels are the images' published indices, dealt out to its shards like cards.
func numbered(size dataset.Size) (dataset.Split, dataset.Opener) {
	split := (&dataset.Source{Name: "numbers", Classes: make([]string, size.Images), TestSize: size}).Test()
	labels := map[string][]uint8{}
	for i := range size.Images {
		shard := split.Shard(i % size.Shards)
		labels[shard] = append(labels[shard], uint8(i))
	}
	return split, func(asset string) (io.ReadCloser, error) {
		var file bytes.Buffer
		set := dataset.Set{Labels: labels[asset], Images: make([]uint8, len(labels[asset])*dataset.Pixels)}
		return io.NopCloser(&file), errors.Join(dataset.WriteIDXLabels(&file, set), dataset.WriteIDXImages(&file, set))
	}
}

func TestASplitMayHaveAnySize(t *testing.T) {
	for _, size := range []dataset.Size{{Images: 12, Shards: 3}, {Images: 23, Shards: 5}, {Images: 7, Shards: 1}, {Images: 5, Shards: 4}} {
		split, open := numbered(size)
		all, err := split.Read(size.Images+1, open)
		if err != nil || all.Len() != size.Images {
			t.Fatalf("%v: read %d images: %v", size, all.Len(), err)
		}
		for i, published := range all.Labels {
			if split.Original(i) != int(published) {
				t.Errorf("%v: image %d was published as %d, not %d", size, i, published, split.Original(i))
			}
		}
		for n := range size.Images + 2 {
			sample := split.Sample(n, n*n)
			set, err := sample.Read(open)
			distinct := slices.Compact(slices.Sorted(slices.Values(set.Labels)))
			if err != nil || len(distinct) != min(n, size.Images) || !bytes.Equal(set.Labels, all.Pick(sample.Stored()).Labels) {
				t.Errorf("%v: a sample of %d holds %v and names %v: %v", size, n, set.Labels, sample.Stored(), err)
			}
		}
	}
}
