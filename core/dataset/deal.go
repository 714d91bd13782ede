package dataset

import "example.com/polylab/core/seeded"

// Batch is one of the batches into which [Split.Deal] cuts a split.
type Batch struct {
	split       Split
	seed, round int
	// It has size images of its shards, shuffled and taken end to end, after the first skip.
	shards     []int
	skip, size int
}

// Deal returns batch i of a random series in which each has size different images, or all if
// there are fewer. The series goes through the shards in turn, from the one that [Split.Sample]
// starts at, and shuffles each. So early batches need few shards, and since a shard is a fair
// sample, so is a batch. No image comes twice until too few are left and a new round begins.
func (s Split) Deal(i, size, seed int) Batch {
	size = min(size, s.Len())
	inRound := s.Len() / size
	b := Batch{split: s, seed: seed, round: i / inRound, skip: i % inRound * size, size: size}
	b.shards = s.Sample(b.skip+size, seed).shards
	for b.skip >= s.ShardLen(b.shards[0]) {
		b.skip, b.shards = b.skip-s.ShardLen(b.shards[0]), b.shards[1:]
	}
	return b
}

// Assets names the shards that hold the batch.
func (b Batch) Assets() []string { return b.split.names(b.shards) }

// ReadShards returns all the images of those shards, which the next batches may share.
func (b Batch) ReadShards(open Opener) (Set, error) {
	held := 0
	for _, k := range b.shards {
		held += b.split.ShardLen(k)
	}
	return b.split.readShards(b.shards, held, open)
}

// Places lists the batch's images among those of [Batch.ReadShards].
func (b Batch) Places() (places []int) {
	for _, k := range b.shards {
		first := len(places)
		for _, i := range seeded.New(b.seed, b.round, k).Perm(b.split.ShardLen(k)) {
			places = append(places, first+i)
		}
	}
	return places[b.skip:][:b.size]
}
