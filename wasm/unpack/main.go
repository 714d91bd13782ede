//go:build js

// Command unpack opens zips, NumPy arrays and workbooks in a Web Worker, which
// the page starts for them and then ends. It answers files with plainer files.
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
	port.Serve(func(m port.Message) { go answer(m.Files.Get(link.LocalFiles)) })
}

func answer(sent js.Value) {
	files := make([]userfile.File, sent.Length())
	for i := range files {
		name, blob := sent.Index(i).Get("name").String(), sent.Index(i).Get("blob")
		files[i] = userfile.File{
			Name: name, Size: int64(blob.Get("size").Int()), Member: strings.Contains(name, "/"),
			Open: func() (io.ReadCloser, error) { return port.Open(blob), nil },
		}
	}
	var faults []*fault.Error
	var members []any
	buffer := make([]byte, 4<<20)
	for _, f := range unpack.Files(files) {
		if member, err := store(f, buffer); err != nil {
			faults = append(faults, fault.From(f.Blame(err)))
		} else {
			members = append(members, member)
		}
	}
	reply := port.New("unpacked", faults)
	reply.Files = js.ValueOf(members)
	port.Reply(reply)
}

// store hands a file to the browser a piece at a time, so that it is never whole in this worker.
func store(f userfile.File, buffer []byte) (js.Value, error) {
	r, err := f.Open()
	if err != nil {
		return js.Value{}, err
	}
	defer r.Close()
	var pieces []any
	for err == nil {
		var n int
		for n < len(buffer) && err == nil {
			var more int
			more, err = r.Read(buffer[n:])
			n += more
		}
		piece := port.Array(buffer[:n])
		if err == nil {
			piece = js.Global().Get("Blob").New([]any{piece})
		}
		pieces = append(pieces, piece)
	}
	if !errors.Is(err, io.EOF) {
		return js.Value{}, err
	}
	return js.Global().Get("File").New(pieces, f.Name), nil
}
