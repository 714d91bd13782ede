// Package imageset turns a user's files into the 28×28 images that models see.
// It tells pictures, IDX, CSV and strokes apart by their contents.
package imageset

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"
	"sort"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/picture"
	"example.com/polylab/core/progress"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/lazy"
)

// Kind says what a file holds.
type Kind string

// The kinds of file. The last three hold no images.
const (
	Picture Kind = "picture"
	IDX     Kind = "idx"
	CSV     Kind = "csv"
	Strokes Kind = "strokes"
	Labels  Kind = "labels" // of an IDX file
	Table   Kind = "table"  // a CSV whose rows are not images
	Model   Kind = "model"
)

// Options say how to read files. The zero value suits most.
type Options struct {
	// Transpose swaps each image's rows and columns, as EMNIST needs.
	Transpose bool
	// Greys takes each picture as it is, and looks for no symbol in it.
	Greys bool
	// Labels, if not nil, is an IDX file that labels the images of each file.
	Labels *userfile.File
	// Beside lists more files among which to look for labels by [Paired].
	Beside []userfile.File
	// Decimal decides numbers like 1,234.
	Decimal sheet.Mark
	// Stream, if not nil, gets a set's images in batches, with its tones, and its
	// part has only their labels. A file that turns out bad may have streamed
	// some. Pictures are not streamed.
	Stream func(images []uint8, tones dataset.Tones)
	// Joined says that the parts are for [Labelled]. If there are several IDX
	// files, it is left to read their images, so that they are not held twice.
	Joined bool
	// Progress follows each file of several images in turn. An error from it is that part's.
	Progress progress.Func
}

// Part is what one file gave: images, or else an error that names the file.
type Part struct {
	File userfile.File
	Kind Kind
	// Set has the class "" for images without a label among others with one.
	Set dataset.Set
	// Tones are those in which a set of 28×28 images was stored, or else zero.
	Tones dataset.Tones
	Err   error
	// Skipped names the images that could not be read, among others that could.
	Skipped []error
	// Sheet says where a picture's symbols are. Their images are in Set.
	Sheet picture.Sheet

	class string  // that its folder gives it
	count int     // of images, kept or streamed
	gaps  []int   // the indices of those that were skipped
	first []uint8 // the first image in its stored tones, by which files are put in order
	views picture.Views
	later *Options // with which to read the images that were left for Labelled
}

// Len returns the number of images, kept or streamed.
func (p Part) Len() int { return max(p.count, p.Set.Len()) }

// Discard is the [Options.Stream] for those who want no images of a set.
func Discard([]uint8, dataset.Tones) {}

// appendImages appends the part's images, which it reads if they were left for later.
func (p Part) appendImages(all []uint8) ([]uint8, error) {
	if p.later == nil {
		return append(all, p.Set.Images...), nil
	}
	c, want := &collector{Options: *p.later}, len(all)+p.count*dataset.Pixels
	c.Stream = func(images []uint8, _ dataset.Tones) { all = append(all, images...) }
	err := c.readIDX(p.File)
	if c.flush(); err == nil && len(all) != want {
		err = fault.Errorf("the file changed while it was read")
	}
	return all, p.File.Blame(err)
}

// Index returns the place in the file of the i-th image that was read.
func (p Part) Index(i int) int {
	return i + sort.Search(len(p.gaps), func(k int) bool { return p.gaps[k]-k > i })
}

// Faults returns all that is wrong with the file.
func (p Part) Faults() []error {
	if p.Err != nil {
		return []error{p.Err}
	}
	return p.Skipped
}

// Seen returns the images for a model of some form, which matters only to a picture.
func (p Part) Seen(form dataset.Form) dataset.Set {
	if p.views[form] != nil {
		return dataset.Set{Images: p.views[form], Labels: p.Set.Labels, Classes: p.Set.Classes}
	}
	return p.Set
}

// Read reads the files one at a time. A file of labels gives a part of its own
// only if it is faulty, or labels nothing; its images are read all the same.
func Read(files []userfile.File, options Options) iter.Seq[Part] {
	return func(yield func(Part) bool) {
		kinds, errs := make([]Kind, len(files)), make([]error, len(files))
		for i, f := range files {
			kinds[i], errs[i] = Recognize(f)
		}
		labels, spare := pair(files, kinds, options)
		classes := folderClasses(files, kinds)
		first := slices.Index(kinds, IDX)
		options := options
		options.Joined = options.Joined && slices.Contains(kinds[first+1:], IDX)
		for i, f := range files {
			if kinds[i] == Labels && !spare[i] {
				continue
			}
			part, err := Part{File: f, Kind: kinds[i]}, errs[i]
			if err == nil {
				err = part.read(options)
			}
			if err == nil && classes[i] != "" {
				err = part.labelAll(classes[i])
			}
			part.Err = f.Blame(err)
			var labelErr error
			if err == nil && labels[i] != nil {
				labelErr = labels[i].Blame(part.label(*labels[i]))
			}
			if !yield(part) || labelErr != nil && !yield(Part{File: *labels[i], Kind: Labels, Err: labelErr}) {
				return
			}
		}
	}
}

var strokesStart = lazy.Regexp(`(?m)(^|\r)[\s\[]*\{\s*["']`)

// Recognize tells a file's kind from its start.
func Recognize(f userfile.File) (kind Kind, err error) {
	err = f.Read(func(r *bufio.Reader) error {
		head, err := r.Peek(4096)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		text, _ := io.ReadAll(sheet.Text(bytes.NewReader(head))) // a cut character does not matter
		switch idx := len(head) >= 4 && head[0] == 0 && head[1] == 0 && head[2] >= 8 && head[2] <= 14; {
		case idx && head[3] == 1, bytes.HasPrefix(head, []byte(dataset.QMNISTMagic)):
			kind = Labels
		case idx:
			kind = IDX
		case len(head) > 8 && string(head[4:9]) == "\x00\x00\x00\x00{":
			kind = Model
		case picture.Is(head):
			kind = Picture
		case bytes.HasPrefix(head, []byte("PK\x03\x04")), bytes.HasPrefix(head, []byte("\x93NUMPY")):
			return fault.Errorf("this is an archive, a workbook or an array; end its name with .zip, .xlsx, .npz or .npy")
		case userfile.Unsupported(head) != nil:
			return userfile.Unsupported(head)
		case bytes.IndexByte(text, 0) >= 0 || bytes.HasPrefix(head, []byte("%PDF")):
			return fault.Errorf("this is not a picture (PNG, JPEG, GIF, WebP, BMP), an IDX file, a CSV file or a strokes file")
		case strokesStart().Match(text):
			kind = Strokes
		default:
			kind = CSV
		}
		return nil
	})
	if kind == CSV && isTable(f) {
		kind = Table
	}
	return kind, err
}

func (p *Part) read(options Options) (err error) {
	c := &collector{Options: options}
	switch p.Kind {
	case Picture:
		if options.Greys {
			return p.readGreys(options.Transpose)
		}
		return p.readPicture(options.Transpose)
	case IDX:
		if options.Joined {
			later := options
			p.later, c.Stream = &later, Discard
		}
		err = c.readIDX(p.File)
	case Strokes:
		err = c.readStrokes(p.File)
	case CSV, Table:
		err = c.readCSV(p.File, p.Kind)
	case Labels:
		err = fault.Errorf("this IDX file holds labels, not images; give the file of images")
	case Model:
		err = fault.Errorf("this file holds a model, not images")
	}
	if err != nil {
		return err
	}
	if c.count == 0 {
		return c.faults[0]
	}
	if c.flush(); c.Stream != nil {
		c.images = nil
	}
	p.Set, p.Tones, p.Skipped = c.apply(c.images), c.inking.tones, c.skipped(p.File)
	p.count, p.gaps, p.first = c.count, c.gaps, c.first
	return nil
}
