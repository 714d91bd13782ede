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

// Words holds the folder lang, with the page's words.
//
//go:embed lang/*/*.toml
var Words embed.FS

// Open returns the unpacked bytes of an asset: a shard such as
// "data/mnist-test-00" or a model such as "models/mnist-cnn".
// A missing asset is an [io/fs.ErrNotExist].
func Open(asset string) (io.ReadCloser, error) {
	if !strings.HasPrefix(asset, "data/") {
		return files.Open(asset + ".safetensors")
	}
	packed, err := files.Open(asset + ".pack")
	if err != nil {
		return nil, err
	}
	return gzip.NewReader(packed)
}

// Images returns the first n stored images of a bundled data set, or all if there
// are fewer: its training images for [dataset.Train], or its test images for [dataset.Test].
func Images(data string, split dataset.Split, n int) (dataset.Set, error) {
	source, err := dataset.Find(data)
	if err != nil {
		return dataset.Set{}, err
	}
	if split.Name == dataset.Test.Name {
		return source.Test().Read(n, Open)
	}
	return source.Train().Read(n, Open)
}
