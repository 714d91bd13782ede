// Packdata remakes the shards of a bundled data set from its four published
// files, which are named as MNIST's are, and lists the checksums of all shards
// in SHA256SUMS. From the repository's root:
//
//	go run ./cmd/packdata mnist FOLDER
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

	"example.com/polylab/core/dataset"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatalf("usage: go run ./cmd/packdata %s FOLDER", strings.Join(dataset.Names(), "|"))
	}
	data, err := dataset.Find(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	folder := os.Args[2]
	err = errors.Join(
		pack(data.Train(), filepath.Join(folder, "train")),
		pack(data.Test(), filepath.Join(folder, "t10k")),
		writeChecksums(),
	)
	if err != nil {
		log.Fatal(err)
	}
}

// pack writes the shards of the two published files whose names start with prefix.
func pack(split dataset.Split, prefix string) error {
	images, err := readGzip(prefix+"-images-idx3-ubyte.gz", readImages)
	if err != nil {
		return err
	}
	labels, err := readGzip(prefix+"-labels-idx1-ubyte.gz", dataset.ReadIDXLabels)
	if err != nil {
		return err
	}
	if len(labels) != split.Len() || len(images) != split.Len()*dataset.Pixels {
		return fmt.Errorf("%s: want %d labelled 28×28 images", prefix, split.Len())
	}
	order := make([]int, split.Len())
	for i := range order {
		order[i] = split.Original(i)
	}
	stored := dataset.Set{Images: images, Labels: labels}.Pick(order)
	from := 0
	for k := range split.Shards {
		shard := stored.Slice(from, from+split.ShardLen(k))
		from += shard.Len()
		if err := writeShard("public/"+split.Shard(k)+".pack", shard); err != nil {
			return err
		}
	}
	return nil
}

func readImages(r io.Reader) (pixels []uint8, err error) {
	err = dataset.ScanIDXImages(r, func(one dataset.Stack) error {
		pixels = append(pixels, one.Pixels...)
		return nil
	})
	return pixels, err
}

func readGzip[T any](name string, read func(io.Reader) (T, error)) (value T, err error) {
	packed, err := os.ReadFile(name)
	if err != nil {
		return value, err
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		value, err = read(r)
	}
	if err != nil {
		return value, fmt.Errorf("%s: %w", name, err)
	}
	return value, nil
}

// writeShard writes one gzip member, because browsers refuse a second.
func writeShard(name string, shard dataset.Set) error {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if err := errors.Join(dataset.WriteIDXLabels(w, shard), dataset.WriteIDXImages(w, shard), w.Close()); err != nil {
		return err
	}
	return os.WriteFile(name, packed.Bytes(), 0o644)
}

func writeChecksums() error {
	names, err := filepath.Glob("public/data/*.pack")
	if err != nil {
		return err
	}
	var list []byte
	for _, name := range names {
		packed, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		list = fmt.Appendf(list, "%x  %s\n", sha256.Sum256(packed), filepath.Base(name))
	}
	return os.WriteFile("public/data/SHA256SUMS", list, 0o644)
}
