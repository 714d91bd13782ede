// Package userfile opens a user's file, gzipped or not, within limits.
package userfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"sync"

	"example.com/polylab/internal/fault"
)

// MaxBytes is the most that a file can hold, once unpacked.
const MaxBytes = 2_000_000_000

// Beyond its first FreeBytes, a gzip file or a zip may unpack to MaxRatio times its
// size. Images as text reach about 50, and a file of one repeated row 400.
const (
	FreeBytes = 100_000_000
	MaxRatio  = 250
)

// File is a named file that can be read more than once.
type File struct {
	Name string
	// Size is the stored length in bytes, or 0 if it is not known.
	Size int64
	Open func() (io.ReadCloser, error)
	// Member says that it was found in a folder or an archive, whose name starts its own.
	Member bool
}

// InMemory returns a file of the given bytes.
func InMemory(name string, data []byte) File {
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	return File{Name: name, Size: int64(len(data)), Open: open}
}

const buffer = 64 << 10

// readers are used again, since a buffer can be a hundred times the size of a picture.
var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, buffer) }}

// Read calls read with the unpacked contents, in a reader that it must not keep. Its error does not name the file.
func (f File) Read(read func(r *bufio.Reader) error) error {
	if f.Size > MaxBytes {
		return fault.Errorf("the file has %d MB, and the limit is %d MB", f.Size/1e6, int(MaxBytes/1e6))
	}
	stored, err := f.Open()
	if err != nil {
		return err
	}
	defer stored.Close()
	packed := &counter{source: stored}
	r := readers.Get().(*bufio.Reader)
	r.Reset(packed)
	defer readers.Put(r)
	defer r.Reset(nil)
	if head, _ := r.Peek(2); string(head) != "\x1f\x8b" {
		return read(r)
	}
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return damaged(err, 0)
	}
	return read(bufio.NewReaderSize(&counter{source: unzipped, packed: packed}, buffer))
}

// Blame returns err with the file's name before it, or nil for nil.
func (f File) Blame(err error) error {
	var path *fs.PathError
	switch {
	case err == nil:
		return nil
	case errors.As(err, &path):
		err = path.Err
	}
	return fault.Errorf("%s: %w", f.Name, err)
}

// counter enforces the limits. It keeps its first error, which Peek would lose.
type counter struct {
	source io.Reader
	packed *counter // the gzip file that source unpacks, or nil
	bytes  int64
	err    error
}

func (c *counter) Read(p []byte) (n int, err error) {
	if c.err != nil {
		return 0, c.err
	}
	n, c.err = c.source.Read(p)
	switch c.bytes += int64(n); {
	case c.bytes > MaxBytes:
		c.err = fault.Errorf("the file unpacks past the limit of %d MB", int(MaxBytes/1e6))
	case c.packed == nil:
	case c.bytes > FreeBytes+MaxRatio*c.packed.bytes:
		c.err = fault.Errorf("after %d MB, the file unpacks past the limit of %d times its size", c.bytes/1e6, MaxRatio)
	case c.err != nil && !errors.Is(c.err, io.EOF) && !errors.Is(c.err, c.packed.err):
		c.err = damaged(c.err, c.bytes)
	}
	return n, c.err
}

func damaged(err error, after int64) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fault.Errorf("the gzip file is truncated: it ends after %d unpacked bytes", after)
	}
	return fault.Errorf("the gzip file is damaged after %d unpacked bytes: %w", after, err)
}
