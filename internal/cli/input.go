package cli

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/progress"
	"example.com/polylab/core/zoo"
	"example.com/polylab/internal/fault"
	"example.com/polylab/public"
)

// maxPipeBytes is the most that is taken from a pipe, which is kept in memory.
const maxPipeBytes = 200_000_000

// numberFlags say how to read numbers in CSV.
type numberFlags struct {
	Decimal string `enum:"auto,point,comma" default:"auto" help:"The decimal mark, where a number like 1,234 leaves doubt: auto, point or comma."`
}

// imageFlags say how to read files of images.
type imageFlags struct {
	Labels    string `placeholder:"FILE" help:"IDX labels, if they are not beside their images under the usual name."`
	Transpose bool   `help:"Swap rows and columns, as EMNIST needs."`
	numberFlags
}

// read reads files of images one at a time. If stream is not nil, it gets the images of sets.
func (f imageFlags) read(paths []string, stream func(images []uint8, tones dataset.Tones), report progress.Func) iter.Seq[imageset.Part] {
	files := openFiles(paths)
	options := imageset.Options{
		Transpose: f.Transpose, Decimal: sheet.MarkNamed(f.Decimal), Beside: labelsBeside(files), Stream: stream, Progress: report,
	}
	if f.Labels != "" {
		options.Labels = new(openFile(f.Labels))
	}
	return imageset.Read(files, options)
}

// labelsBeside finds the labels of IDX files in their folders.
func labelsBeside(files []userfile.File) (labels []userfile.File) {
	for _, f := range files {
		if kind, _ := imageset.Recognize(f); kind != imageset.IDX {
			continue
		}
		folder, _ := filepath.Split(f.Name)
		entries, _ := os.ReadDir(filepath.Dir(f.Name)) // labels are optional
		for _, entry := range entries {
			if imageset.Paired(f.Name, folder+entry.Name()) && !entry.IsDir() {
				labels = append(labels, openFile(folder+entry.Name()))
			}
		}
	}
	return labels
}

func openFiles(paths []string) []userfile.File {
	files := make([]userfile.File, len(paths))
	for i, path := range paths {
		files[i] = openFile(path)
	}
	return files
}

// openFile returns the file at a path, where "-" is standard input. What is
// wrong with it shows when it is read.
func openFile(path string) userfile.File {
	open := func() (io.ReadCloser, error) { return os.Open(path) }
	if path == "-" {
		open = func() (io.ReadCloser, error) { return io.NopCloser(os.Stdin), nil }
	} else if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return userfile.File{Name: path, Size: info.Size(), Open: open}
	}
	data, err := readPipe(open)
	if err != nil {
		return userfile.File{Name: path, Open: func() (io.ReadCloser, error) { return nil, err }}
	}
	return userfile.InMemory(path, data)
}

func readPipe(open func() (io.ReadCloser, error)) ([]byte, error) {
	pipe, err := open()
	if err != nil {
		return nil, err
	}
	defer pipe.Close()
	data, err := io.ReadAll(io.LimitReader(pipe, maxPipeBytes+1))
	if len(data) > maxPipeBytes {
		return nil, fault.Errorf("the limit for a pipe is %d MB; save the data as a file", maxPipeBytes/1_000_000)
	}
	return data, err
}

// openModel reads a bundled model by its name, or else a model file.
func openModel(name string) (modelfile.File, error) {
	if id, err := zoo.Parse(name); err == nil && id.Bundled() {
		bundled, err := public.Open(id.Asset())
		if err != nil {
			return modelfile.File{}, err
		}
		defer bundled.Close()
		return modelfile.Read(bundled)
	}
	saved, err := readModel(openFile(name))
	if errors.Is(err, fs.ErrNotExist) {
		err = fault.Errorf("%s: there is no such model file; the bundled names are %s", name, strings.Join(zoo.Names(), ", "))
	}
	return saved, err
}

func readModel(f userfile.File) (saved modelfile.File, err error) {
	err = f.Read(func(r *bufio.Reader) (err error) {
		saved, err = modelfile.Read(r)
		return err
	})
	return saved, f.Blame(err)
}
