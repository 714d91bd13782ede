package assets

import (
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab"
)

// Pool returns the first shards of a data set's training images, as many as hold some samples,
// and the first shard of its test images. The plan needs [PoolNeeds].
func Pool(l *lab.Library, source *dataset.Source, samples int) (train, test dataset.Set, err error) {
	images := 0
	for k := range source.Train().Assets(samples) {
		images += source.Train().ShardLen(k)
	}
	if train, err = Images(l, source.Train(), images); err == nil {
		test, err = Images(l, source.Test(), source.Test().ShardLen(0))
	}
	return train, test, err
}

// PoolNeeds names the assets that [Pool] reads.
func PoolNeeds(source *dataset.Source, samples int) []string {
	return slices.Concat(source.Train().Assets(samples), source.Test().Assets(source.Test().ShardLen(0)))
}
