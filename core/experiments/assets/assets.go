// Package assets reads a library's images and models for the experiments that classify, and keeps the models that they train.
package assets

import (
	"fmt"
	"io"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/zoo"
	"example.com/polylab/internal/fault"
)

// Images returns a fair sample of up to n images of a bundled split, which is always
// the same one. Whole shards come in stored order. The plan needs split.Assets(n).
func Images(l *lab.Library, split dataset.Split, n int) (dataset.Set, error) {
	if !split.Sample(n, 1).Whole() {
		return Sample(l, split, n, 1)
	}
	return lab.Remember(l, split.Source.Name+"/"+split.Name, "", split.Assets(n), func() (dataset.Set, error) {
		return split.Read(n, l.Open)
	})
}

// Sample returns up to n images of a bundled split, drawn by a seed and in a random
// order. The plan needs split.Sample(n, seed).Assets().
func Sample(l *lab.Library, split dataset.Split, n, seed int) (dataset.Set, error) {
	sample, key := split.Sample(n, seed), split.Source.Name+"/"+split.Name+"/sample"
	return lab.Remember(l, key, fmt.Sprint(n, seed), sample.Assets(), func() (dataset.Set, error) {
		return sample.Read(l.Open)
	})
}

// Batch returns the images of a batch. The task reads batch.Assets().
func Batch(l *lab.Library, batch dataset.Batch) (dataset.Set, error) {
	shards, err := lab.Remember(l, "shards of a batch", "", batch.Assets(), func() (dataset.Set, error) {
		return batch.ReadShards(l.Open)
	})
	if err != nil {
		return dataset.Set{}, err
	}
	return shards.Pick(batch.Places()), nil
}

// Model returns a model's file. The plan needs id.Asset().
func Model(l *lab.Library, id zoo.ID) (modelfile.File, error) {
	asset := id.Asset()
	return lab.Remember(l, asset, "", []string{asset}, func() (modelfile.File, error) {
		file, err := l.First(asset)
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

// Drawing returns the image on the pad, or nil if the pad is empty. The plan needs link.LocalDrawing.
func Drawing(l *lab.Library) ([]uint8, error) {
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
