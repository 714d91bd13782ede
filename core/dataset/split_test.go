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

func dealt(t *testing.T, size dataset.Size, i, n, seed int) []uint8 {
	split, open := numbered(size)
	batch := split.Deal(i, n, seed)
	shards, err := batch.ReadShards(open)
	if err != nil {
		t.Fatal(err)
	}
	images, holding := shards.Pick(batch.Places()).Labels, map[int]bool{}
	for _, image := range images {
		holding[int(image)%size.Shards] = true
	}
	if len(holding) != len(batch.Assets()) {
		t.Errorf("%v: the batch %v names %v", size, images, batch.Assets())
	}
	return images
}

func TestARoundDealsNoImageTwice(t *testing.T) {
	for _, size := range []dataset.Size{{Images: 12, Shards: 3}, {Images: 23, Shards: 5}, {Images: 7, Shards: 1}} {
		for n := 1; n <= size.Images+1; n++ {
			batches := max(size.Images/n, 1)
			var rounds [2][]uint8
			for i := range 2 * batches {
				rounds[i/batches] = append(rounds[i/batches], dealt(t, size, i, n, n)...)
			}
			for _, round := range rounds {
				if len(slices.Compact(slices.Sorted(slices.Values(round)))) != batches*min(n, size.Images) {
					t.Errorf("%v: batches of %d hold %v", size, n, round)
				}
			}
			if slices.Equal(rounds[0], rounds[1]) {
				t.Errorf("%v: the second round of batches of %d repeats the first", size, n)
			}
		}
	}
}

func TestEveryImageIsAsLikelyInABatch(t *testing.T) {
	const seeds = 900
	for _, i := range []int{0, 1, 4} {
		var counts [15]int
		for seed := range seeds {
			for _, image := range dealt(t, dataset.Size{Images: len(counts), Shards: 3}, i, 4, seed) {
				counts[image]++
			}
		}
		// The mean is 240, and the standard deviation under 14.
		if slices.Min(counts[:]) < 200 || slices.Max(counts[:]) > 280 {
			t.Errorf("batch %d had the images %v times", i, counts)
		}
	}
}
