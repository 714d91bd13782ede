package lab

import (
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/fault"
	"example.com/polylab/core/modelfile"
)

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

// Model returns a model file: a bundled one such as "models/mnist-cnn", or
// link.LocalModel. The plan needs the asset.
func (l *Library) Model(asset string) (modelfile.File, error) {
	return Remember(l, asset, "", []string{asset}, func() (modelfile.File, error) {
		files, err := l.Files(asset)
		if err != nil {
			return modelfile.File{}, err
		}
		if len(files) == 0 {
			return modelfile.File{}, missing(asset)
		}
		r, err := files[0].Open()
		if err != nil {
			return modelfile.File{}, err
		}
		defer r.Close()
		f, err := modelfile.Read(r)
		if err != nil {
			return f, fault.Errorf("%s: %w", files[0].Name, err)
		}
		return f, nil
	})
}
