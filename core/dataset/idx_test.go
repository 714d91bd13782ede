package dataset_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/dataset"
)

// idx returns a header of unsigned bytes with the given shape, then n values.
func idx(n int, shape ...uint32) []byte {
	file := []byte{0, 0, 8, byte(len(shape))}
	for _, size := range shape {
		file = binary.BigEndian.AppendUint32(file, size)
	}
	for i := range n {
		file = append(file, byte(i%251%10))
	}
	return file
}

func sample(t testing.TB, name string) []byte {
	file, err := os.ReadFile("../../testdata/inputs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// readImages joins the pixels of all the images in a file.
func readImages(file []byte) (all dataset.Stack, err error) {
	err = dataset.ScanIDXImages(bytes.NewReader(file), func(one dataset.Stack) error {
		one.Pixels = append(all.Pixels, one.Pixels...)
		all = one
		return nil
	})
	return all, err
}

func TestIDXRoundTrip(t *testing.T) {
	imageFile, labelFile := sample(t, "ten-images-idx3-ubyte"), sample(t, "ten-labels-idx1-ubyte")
	images, err := readImages(imageFile)
	if err != nil {
		t.Fatal(err)
	}
	labels, err := dataset.ReadIDXLabels(bytes.NewReader(labelFile))
	if err != nil || !bytes.Equal(labels, []byte{0, 1, 2, 8, 6, 4, 5, 3, 7, 9}) {
		t.Fatal(labels, err)
	}
	var written bytes.Buffer
	set := dataset.Set{Images: images.Pixels, Labels: labels}
	if dataset.WriteIDXImages(&written, set) != nil || dataset.WriteIDXLabels(&written, set) != nil ||
		!bytes.Equal(written.Bytes(), append(imageFile, labelFile...)) {
		t.Error("writing did not give the files back")
	}
}

func TestIDXOfAnySizeIsReturnedRaw(t *testing.T) {
	file := idx(7001*16*12, 7001, 16, 12)
	got, err := readImages(file)
	if err != nil || got.Count != 7001 || got.Height != 16 || got.Width != 12 || !bytes.Equal(got.Pixels, file[16:]) {
		t.Errorf("read %d images of %d×%d: %v", got.Count, got.Width, got.Height, err)
	}
}

func TestBadIDXIsRefusedWithItsCause(t *testing.T) {
	for _, c := range []struct {
		file  []byte
		cause string
	}{
		{nil, "inside its IDX header"},
		{idx(0, 1, 28, 28)[:9], "inside its IDX header"},
		{[]byte("label,1x1"), "not an IDX file"},
		{[]byte{0, 0, 0x0d, 3}, "type 0x0d"},
		{idx(3, 3), "labels, not images"},
		{idx(4, 2, 2), "2 dimensions"},
		{idx(0, 0, 28, 28), "empty"},
		{idx(129, 2, 8, 8), "past the end"},
		{idx(8, 2, 2, 2), "a side must be from 8"},
		{idx(9, 2, 4096, 4096), "ends after 0"},
		{idx(0, 9, 1<<32-1, 1<<32-1), "limit is 600 MB"},
		{idx(1000, 700_000, 28, 28), "promises 700000 images, but it ends after 1"},
		{sample(t, "bad-truncated-idx3-ubyte"), "promises 10 images, but it ends after 9"},
		{sample(t, "bad-huge-count-idx3-ubyte"), "limit is 1000000"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := readImages(c.file)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("want %q, got %v", c.cause, err)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 2<<20 {
			t.Errorf("%s: allocated %d bytes", c.cause, used)
		}
	}
}

func TestReadShards(t *testing.T) {
	split := dataset.Split{Source: dataset.MNIST, Name: "test", Size: dataset.Size{Images: 12, Shards: 3}}
	shard := append(idx(4, 4), idx(4*dataset.Pixels, 4, 28, 28)...)
	read := func(shard []byte) (dataset.Set, error) {
		return split.Read(6, func(string) (io.ReadCloser, error) {
			return io.NopCloser(bytes.NewReader(shard)), nil
		})
	}
	set, err := read(shard)
	if err != nil || !bytes.Equal(set.Labels, []byte{0, 1, 2, 3, 0, 1}) || !bytes.Equal(set.Image(5), shard[28+dataset.Pixels:][:dataset.Pixels]) {
		t.Fatal(set.Labels, err)
	}
	for cause, bad := range map[string][]byte{
		"truncated":       shard[:len(shard)-1],
		"past the end":    append(slices.Clone(shard), 0),
		"not an IDX file": []byte("<!doctype html>"),
		"shape":           idx(5, 5),
		"label 10":        slices.Concat(shard[:8], []byte{10}, shard[9:]),
	} {
		if _, err := read(bad); err == nil || !strings.Contains(err.Error(), "data/mnist-test-00: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func FuzzIDX(f *testing.F) {
	f.Add(idx(144, 2, 9, 8))
	f.Add(idx(3, 3))
	f.Add(idx(5, 1<<31, 28, 28))
	f.Fuzz(func(t *testing.T, file []byte) {
		if s, err := readImages(file); err == nil {
			if s.Count*s.Height*s.Width != len(s.Pixels) || !bytes.Equal(s.Pixels, file[16:]) {
				t.Errorf("%d images of %d×%d in %d bytes", s.Count, s.Width, s.Height, len(s.Pixels))
			}
		}
		if labels, err := dataset.ReadIDXLabels(bytes.NewReader(file)); err == nil && !bytes.Equal(labels, file[8:]) {
			t.Error("the labels are not the file's")
		}
	})
}
