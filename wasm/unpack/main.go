//go:build js

// Command unpack opens zips, NumPy arrays and workbooks in a Web Worker, which
// the page starts for them and then ends. It answers files with plainer files,
// or with a zip of them.
package main

import (
	"errors"
	"io"
	"strings"
	"syscall/js"

	"example.com/polylab/core/input/unpack"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/internal/fault"
	"example.com/polylab/wasm/port"
)

func main() {
	// Arrays are converted by goroutines, for which the event loop's own cannot wait.
	port.Serve(func(m port.Message) { go answer(m) })
}

func answer(m port.Message) {
	sent := m.Files.Get(link.LocalFiles)
	files := make([]userfile.File, sent.Length())
	for i := range files {
		name, blob := sent.Index(i).Get("name").String(), sent.Index(i).Get("blob")
		files[i] = userfile.File{
			Name: name, Size: int64(blob.Get("size").Int()), Member: strings.Contains(name, "/"),
			Open: func() (io.ReadCloser, error) { return port.Open(blob), nil },
		}
	}
	if m.Kind == "zip" {
		files = []userfile.File{unpack.Zip("my-pictures.zip", files)}
	} else {
		files = unpack.Files(files)
	}
	var faults []*fault.Error
	var members []any
	s := store{buffer: make([]byte, 4<<20)}
	for _, f := range files {
		if member, err := s.add(f); err != nil {
			faults = append(faults, fault.From(f.Blame(err)))
		} else {
			members = append(members, member)
		}
	}
	s.small.Flush()
	reply := port.New("unpacked", faults)
	reply.Files = js.ValueOf(members)
	port.Reply(reply)
}

// smallBytes is the size of the largest file that shares a Blob with others.
const smallBytes = 256 << 10

// store hands files to the browser.
type store struct {
	buffer []byte
	small  port.Packer
}

// add takes a file a piece at a time, so that it is never whole in this worker.
func (s *store) add(f userfile.File) (js.Value, error) {
	r, err := f.Open()
	if err != nil {
		return js.Value{}, err
	}
	defer r.Close()
	var pieces []any
	for err == nil {
		var n int
		for n < len(s.buffer) && err == nil {
			var more int
			more, err = r.Read(s.buffer[n:])
			n += more
		}
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return js.Value{}, err
		case pieces == nil && n <= smallBytes:
			return s.small.Add(f.Name, s.buffer[:n]), nil
		}
		pieces = append(pieces, port.Blob(s.buffer[:n]))
	}
	return js.Global().Get("File").New(pieces, f.Name), nil
}
