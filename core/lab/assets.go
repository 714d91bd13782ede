package lab

import (
	"io"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/fault"
	"example.com/polylab/core/link"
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
		file, err := l.first(asset)
		if err != nil {
			return modelfile.File{}, err
		}
		r, err := file.Open()
		if err != nil {
			return modelfile.File{}, err
		}
		defer r.Close()
		f, err := modelfile.Read(r)
		if err != nil {
			return f, fault.Errorf("%s: %w", file.Name, err)
		}
		return f, nil
	})
}

// drawing returns the image on the pad, or nil if the pad is empty. The plan needs link.LocalDrawing.
func (l *Library) drawing() ([]uint8, error) {
	files, err := l.Files(link.LocalDrawing)
	if err != nil || len(files) == 0 {
		return nil, err
	}
	r, err := files[0].Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	image, err := io.ReadAll(io.LimitReader(r, dataset.Pixels+1))
	if err == nil && len(image) != 0 && len(image) != dataset.Pixels {
		err = fault.Errorf("a drawing must be %d bytes, one for each pixel", dataset.Pixels)
	}
	if err != nil || !slices.ContainsFunc(image, func(p uint8) bool { return p > 0 }) {
		return nil, err
	}
	return image, nil
}
