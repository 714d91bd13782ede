package seeded_test

import (
	"testing"

	"example.com/polylab/core/seeded"
)

func TestStreamsRepeatAndDiffer(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range 20 {
		for _, path := range [][]int{{}, {0}, {1}, {2}, {0, 0}, {0, 1}, {1, 0}} {
			first := seeded.New(seed, path...).Uint64()
			if seen[first] || first != seeded.New(seed, path...).Uint64() {
				t.Fatalf("seed %d, path %v: the stream is shared or does not repeat", seed, path)
			}
			seen[first] = true
		}
	}
}
