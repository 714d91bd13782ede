package lab

import "example.com/polylab/core/dataset"

// Images returns the first n stored images of a bundled split, which are a
// fair sample of it. The plan needs split.Assets(data, n).
func (l *Library) Images(data string, split dataset.Split, n int) (dataset.Set, error) {
	shards := split.Assets(data, n)
	set, err := Remember(l, data+"/"+split.Name, "", shards, func() (dataset.Set, error) {
		return dataset.ReadShards(data, split, len(shards)*split.ShardSize, l.Open)
	})
	if err != nil {
		return set, err
	}
	return set.Slice(0, min(n, set.Len())), nil
}
