package dataset

import (
	"fmt"
	"strings"

	"example.com/polylab/core/seeded"
)

// Split is the training or the test part of a bundled data set. It is stored
// in shards, of which shard k holds images k, k+Shards, k+2·Shards, … of the
// original, so that any whole shard is a fair sample. The start of one is not:
// the first half of MNIST's test images is the harder. The number of shards is
// odd because MNIST alternates between two populations of writers.
type Split struct {
	Name      string
	Shards    int
	ShardSize int
}

// The two splits of MNIST and of Fashion-MNIST.
var (
	Train = Split{"train", 15, 4000}
	Test  = Split{"test", 5, 2000}
)

// Bundled names the bundled data sets.
var Bundled = []string{"mnist", "fashion"}

// Len returns the number of images in the split.
func (s Split) Len() int { return s.Shards * s.ShardSize }

// Assets names the shards of data that hold the first n images, in stored order.
func (s Split) Assets(data string, n int) []string { return s.Sample(n, 1).Assets(data) }

// Sample is a random choice among a split's images, which lies in as few shards
// as can hold it. Over the seeds, every image is as likely as any other.
type Sample struct {
	split Split
	// The sample has n images, from the shards that follow on from the first.
	n, seed, first, shards int
}

// Sample chooses n images, or all if there are fewer. The seed, which is not
// negative, chooses both the shards and the images in them. Seed 1 starts at shard 0.
func (s Split) Sample(n, seed int) Sample {
	n = min(n, s.Len())
	first := (seed%s.Shards + s.Shards - 1) % s.Shards
	return Sample{s, n, seed, first, (n + s.ShardSize - 1) / s.ShardSize}
}

// Assets names the shards of data that hold the sample.
func (s Sample) Assets(data string) (names []string) {
	for k := range s.shards {
		names = append(names, fmt.Sprintf("data/%s-%s-%02d", data, s.split.Name, (s.first+k)%s.split.Shards))
	}
	return names
}

// places lists the sample's places within its shards, taken end to end.
func (s Sample) places() []int { return seeded.New(s.seed).Perm(s.shards * s.split.ShardSize)[:s.n] }

// Stored lists the stored index of each image of the sample. Their order is
// random, so that the start of a sample is a fair sample too.
func (s Sample) Stored() []int {
	stored := s.places()
	for i := range stored {
		stored[i] = (s.first*s.split.ShardSize + stored[i]) % s.split.Len()
	}
	return stored
}

// Original returns the index, in the published files, of the i-th stored image.
func (s Split) Original(i int) int { return i%s.ShardSize*s.Shards + i/s.ShardSize }

// ClassNames returns the classes of a bundled data set.
func ClassNames(data string) []string {
	if data == "fashion" {
		return strings.Fields("t-shirt trouser pullover dress coat sandal shirt sneaker bag ankle-boot")
	}
	return strings.Fields("0 1 2 3 4 5 6 7 8 9")
}
