//go:build !js

// Package public gives native programs the files that the page downloads.
package public

import (
	"compress/gzip"
	"embed"
	"io"
	"strings"

	"example.com/polylab/core/dataset"
)

//go:embed data/*.pack models/*.safetensors
var files embed.FS

// Open returns the unpacked bytes of an asset: a shard such as
// "data/mnist-test-00", a model such as "models/mnist-cnn", or any other
// embedded file by its path. A missing asset is an [io/fs.ErrNotExist].
func Open(asset string) (io.ReadCloser, error) {
	switch folder, _, _ := strings.Cut(asset, "/"); folder {
	case "data":
		packed, err := files.Open(asset + ".pack")
		if err != nil {
			return nil, err
		}
		return gzip.NewReader(packed)
	case "models":
		return files.Open(asset + ".safetensors")
	default:
		return files.Open(asset)
	}
}

// Images returns the first n stored images of a split of a bundled data set.
func Images(data string, split dataset.Split, n int) (dataset.Set, error) {
	return dataset.ReadShards(data, split, n, Open)
}
