package dataset

import (
	"fmt"
	"strings"
)

// Split is the training or the test part of a bundled data set. It is stored
// in shards, of which shard k holds images k, k+Shards, k+2·Shards, … of the
// original, so that any of them is a fair sample. The number of shards is odd
// because MNIST alternates between two populations of writers.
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
func (s Split) Assets(data string, n int) []string {
	var names []string
	for k := 0; k < s.Shards && k*s.ShardSize < n; k++ {
		names = append(names, fmt.Sprintf("data/%s-%s-%02d", data, s.Name, k))
	}
	return names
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
