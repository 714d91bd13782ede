package lab

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"sync"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/internal/fault"
)

// File is one file of an asset.
type File struct {
	Name string
	// Version changes whenever the contents do.
	Version string
	// Size is the length of a visitor's file in bytes.
	Size int64
	// Open returns the contents: unpacked if bundled, as they are if the visitor's.
	Open func() (io.ReadCloser, error)
}

// Source lists the files of an asset. A bundled asset, such as
// "data/mnist-test-00" or "models/mnist-cnn", has one. A local asset, which is
// the visitor's own, has any number.
type Source func(asset string) ([]File, error)

// Library is where tasks get data and models. It keeps what it has parsed.
type Library struct {
	source Source
	needs  []string
	cache  *sync.Map // name → *cached
}

type cached struct {
	sync.Mutex
	version string
	value   any
}

// NewLibrary returns a library that reads from source.
func NewLibrary(source Source) *Library { return &Library{source: source, cache: &sync.Map{}} }

// Bundled returns a source of the assets that open can read, such as
// public.Open, and of the given local ones.
func Bundled(open func(asset string) (io.ReadCloser, error), local map[string][]File) Source {
	return func(asset string) ([]File, error) {
		if link.IsLocal(asset) {
			return local[asset], nil
		}
		return []File{{Name: asset, Open: func() (io.ReadCloser, error) { return open(asset) }}}, nil
	}
}

// only returns a view of l that, like a worker on the page, has just a task's assets.
func (l *Library) only(needs []string) *Library {
	return &Library{source: l.source, needs: append([]string{}, needs...), cache: l.cache}
}

// Files lists the files of an asset.
func (l *Library) Files(asset string) ([]File, error) {
	if l.needs != nil && !slices.Contains(l.needs, asset) {
		panic("lab: " + asset + " is not among what the plan says that this task reads")
	}
	return l.source(asset)
}

// First returns the file of an asset that has one.
func (l *Library) First(asset string) (File, error) {
	files, err := l.Files(asset)
	if len(files) == 0 {
		return File{}, cmp.Or(err, missing(asset))
	}
	return files[0], err
}

// Open opens an asset of one file.
func (l *Library) Open(asset string) (io.ReadCloser, error) {
	file, err := l.First(asset)
	if err != nil {
		return nil, err
	}
	return file.Open()
}

// The errors of a study that needs a local asset and is given none.
var (
	ErrNoModel   = fault.Errorf("there is no model of yours yet: train one, or open a model file")
	ErrNoDrawing = fault.Errorf("there is no drawing of yours yet: draw one on the pad")
	ErrNoFiles   = fault.Errorf("there are no files of yours yet: open some")
)

func missing(asset string) error {
	switch asset {
	case link.LocalModel:
		return ErrNoModel
	case link.LocalDrawing:
		return ErrNoDrawing
	}
	return ErrNoFiles
}

// Remember returns what load returned when last called under this name, unless
// the variant or one of the assets has changed since. Each name keeps one
// value, so reruns do not grow memory. Callers must not change the value.
func Remember[T any](l *Library, name, variant string, assets []string, load func() (T, error)) (value T, err error) {
	versions := []string{variant}
	for _, asset := range assets {
		files, err := l.Files(asset)
		if err != nil {
			return value, err
		}
		versions = append(versions, asset)
		for _, f := range files {
			versions = append(versions, f.Version)
		}
	}
	version := strings.Join(versions, "\x00")
	entry, _ := l.cache.LoadOrStore(name, &cached{})
	c := entry.(*cached)
	c.Lock()
	defer c.Unlock()
	if c.value == nil || c.version != version {
		c.value = nil
		if value, err = load(); err != nil {
			return value, err
		}
		c.value, c.version = value, version
	}
	return c.value.(T), nil
}
