package dataset

import (
	"fmt"

	"example.com/polylab/core/seeded"
)

// Size is that of a split. Of its shards, number k holds images k, k+Shards,
// k+2·Shards, … of the original, so that any whole shard is a fair sample, and
// the later ones may be an image shorter. The start of a shard is not fair: the
// first half of MNIST's test images is the harder.
type Size struct{ Images, Shards int }

// Split is the training or the test part of a [Source].
type Split struct {
	Source *Source
	Name   string
	Size
}

// Len returns the number of images in the split.
func (s Split) Len() int { return s.Images }

// start returns the stored index at which shard k begins.
func (s Split) start(k int) int { return k*(s.Images/s.Shards) + min(k, s.Images%s.Shards) }

// ShardLen returns the number of images in shard k.
func (s Split) ShardLen(k int) int { return s.start(k+1) - s.start(k) }

// Shard names the asset that holds shard k.
func (s Split) Shard(k int) string { return fmt.Sprintf("data/%s-%s-%02d", s.Source.Name, s.Name, k) }

// Assets names the shards that hold the first n images, in stored order.
func (s Split) Assets(n int) []string { return s.Sample(n, 1).Assets() }

// Original returns the index, in the published files, of the i-th stored image.
func (s Split) Original(i int) int {
	k := 0
	for i >= s.start(k+1) {
		k++
	}
	return (i-s.start(k))*s.Shards + k
}

// Sample is a random choice among a split's images, which lies in as few shards
// as can hold it. Over the seeds, every shard is as likely as any other.
type Sample struct {
	split   Split
	n, seed int
	// The shards follow on from the first, and hold so many images.
	shards []int
	held   int
}

// Sample chooses n images, or all if there are fewer. The seed, which is not
// negative, chooses both the shards and the images in them. Seed 1 starts at shard 0.
func (s Split) Sample(n, seed int) Sample {
	sample := Sample{split: s, n: min(n, s.Len()), seed: seed}
	for k := seed%s.Shards + s.Shards - 1; sample.held < sample.n; k++ {
		sample.shards = append(sample.shards, k%s.Shards)
		sample.held += s.ShardLen(k % s.Shards)
	}
	return sample
}

// Whole reports whether the sample has every image of its shards.
func (s Sample) Whole() bool { return s.n == s.held }

// Assets names the shards that hold the sample.
func (s Sample) Assets() []string { return s.split.names(s.shards) }

func (s Split) names(shards []int) (names []string) {
	for _, k := range shards {
		names = append(names, s.Shard(k))
	}
	return names
}

// places lists the sample's places within its shards, taken end to end.
func (s Sample) places() []int { return seeded.New(s.seed).Perm(s.held)[:s.n] }

// Stored lists the stored index of each image of the sample. Their order is
// random, so that the start of a sample is a fair sample too.
func (s Sample) Stored() []int {
	stored := s.places()
	for i := range stored {
		stored[i] = (s.split.start(s.shards[0]) + stored[i]) % s.split.Len()
	}
	return stored
}
