//go:build !js

package labtest

import (
	"bytes"
	"io"
	"sync"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/public"
)

// Library returns the bundled data and models.
var Library = sync.OnceValue(func() *lab.Library { return lab.NewLibrary(lab.Bundled(public.Open, nil)) })

// TryWith is [Try] for a visitor who has some things of their own, by asset. Each is a file called own.csv.
func TryWith(t testing.TB, link, tableName string, own map[string][]byte) (table.Result, error) {
	local := map[string][]lab.File{}
	for asset, data := range own {
		open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
		local[asset] = []lab.File{{Name: "own.csv", Size: int64(len(data)), Open: open}}
	}
	return try(t, lab.NewLibrary(lab.Bundled(public.Open, local)), link, tableName)
}

// Trained reads a model that a study has trained.
func Trained(t testing.TB, result table.Result, name string) model.Classifier {
	t.Helper()
	file, err := modelfile.Read(bytes.NewReader(result.Blobs[link.LocalModel+"/"+name]))
	if err != nil {
		t.Fatal(err)
	}
	return file.Model
}

// MNIST returns some of its images.
func MNIST(t testing.TB, split dataset.Split, n int) dataset.Set {
	t.Helper()
	set, err := assets.Images(Library(), split, n)
	if err != nil {
		t.Fatal(err)
	}
	return set
}
