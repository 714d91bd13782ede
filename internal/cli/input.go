package cli

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/unpack"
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
	greys bool // see [imageset.Options]
}

// read reads files of images one at a time. If stream is not nil, it gets the images of sets.
func (f imageFlags) read(paths []string, stream func(images []uint8, tones dataset.Tones), report progress.Func) iter.Seq[imageset.Part] {
	return f.readFiles(openFiles(paths), stream, report)
}

func (f imageFlags) readFiles(files []userfile.File, stream func([]uint8, dataset.Tones), report progress.Func) iter.Seq[imageset.Part] {
	options := imageset.Options{
		Transpose: f.Transpose, Decimal: sheet.MarkNamed(f.Decimal), Beside: labelsBeside(files), Stream: stream, Progress: report,
		Greys: f.greys,
	}
	if f.Labels != "" {
		options.Labels = &openFiles([]string{f.Labels})[0]
	}
	return imageset.Read(files, options)
}

// labelsBeside finds the labels of IDX files in their folders.
func labelsBeside(files []userfile.File) (labels []userfile.File) {
	for _, f := range files {
		if f.Member { // its neighbours are among the files
			continue
		}
		if kind, _ := imageset.Recognize(f); kind != imageset.IDX {
			continue
		}
		folder, _ := filepath.Split(f.Name)
		entries, _ := os.ReadDir(filepath.Dir(f.Name)) // labels are optional
		for _, entry := range entries {
			if imageset.Paired(f.Name, folder+entry.Name()) && !entry.IsDir() {
				labels = append(labels, openFiles([]string{folder + entry.Name()})...)
			}
		}
	}
	return labels
}

// openFiles returns the files at some paths, with folders, archives, arrays and workbooks opened.
func openFiles(paths []string) []userfile.File {
	var files []userfile.File
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() && path != "-" {
			files = append(files, unpack.Folder(path, os.DirFS(path))...)
		} else {
			files = append(files, openFile(path))
		}
	}
	return unpack.Files(files)
}

// openTable returns the file at a path, or if that holds several, the sheet of some name or else the first table.
func openTable(path, name string) (userfile.File, error) {
	var names []string
	files := openFiles([]string{path})
	if name == "" && len(files) > 1 {
		files = files[max(0, slices.IndexFunc(files, mayBeTable)):]
	}
	for _, f := range files {
		own := strings.TrimPrefix(f.Name, path+"/")
		if name != "" && f.Member && !strings.EqualFold(own, name) {
			names = append(names, sheet.Brief(own))
			continue
		}
		if name != "" && f.Member || name == "" {
			return f, f.Blame(f.Read(refuseUnsupported))
		}
		return f, f.Blame(cmp.Or(f.Read(refuseUnsupported), fault.Errorf("--sheet applies to a workbook, and this is none")))
	}
	return userfile.File{}, fault.Errorf("%s: there is no sheet %q; it has %s", path, name, strings.Join(names[:min(len(names), 20)], ", "))
}

// mayBeTable reports whether a member is a table, or cannot be opened to find out.
func mayBeTable(f userfile.File) bool {
	kind, _ := imageset.Recognize(f)
	return kind == imageset.Table || f.Read(func(*bufio.Reader) error { return nil }) != nil
}

func refuseUnsupported(r *bufio.Reader) error {
	head, _ := r.Peek(8) // the table's reader reports a fault
	return userfile.Unsupported(head)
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
