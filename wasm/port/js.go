//go:build js

package port

import (
	"bufio"
	"io"
	"syscall/js"

	"example.com/polylab/internal/fault"
)

// Array copies bytes into a new Uint8Array.
func Array(b []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(b))
	js.CopyBytesToJS(array, b)
	return array
}

// Bytes copies a Uint8Array.
func Bytes(array js.Value) []byte {
	b := make([]byte, array.Length())
	copyIn(b, array)
	return b
}

var copied int64

// Copied counts the bytes that have come from JavaScript.
func Copied() int64 { return copied }

func copyIn(p []byte, array js.Value) int {
	n := js.CopyBytesToGo(p, array)
	copied += int64(n)
	return n
}

// Await waits for a promise. It must not be called from the event loop's own goroutine.
func Await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = js.Error{Value: js.Global().Call("Object", args[0])}
		close(settled)
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return value, err
}

// Yield lets the event loop run, which runtime.Gosched does not.
func Yield() { _, _ = Await(js.Global().Call("nextTask")) } // it is never rejected

// Open reads a Blob a piece at a time, or a file of a [Packer]. It works only in a worker.
func Open(file js.Value) io.ReadCloser {
	if pack := file.Get("pack"); !pack.IsUndefined() {
		return io.NopCloser(openMember(pack, file.Get("offset").Int(), file.Get("size").Int()))
	}
	size := file.Get("size").Int()
	return io.NopCloser(bufio.NewReaderSize(&blobReader{blob: file, size: size}, min(size, 1<<20)))
}

type blobReader struct {
	blob         js.Value
	offset, size int
}

func (r *blobReader) Read(p []byte) (n int, err error) {
	if r.offset == r.size {
		return 0, io.EOF
	}
	// The read throws if the file has changed or gone since it was picked.
	defer func() {
		if recover() != nil {
			err = unreadable()
		}
	}()
	piece := r.blob.Call("slice", r.offset, min(r.offset+len(p), r.size))
	n = copyIn(p, js.Global().Get("Uint8Array").New(js.Global().Get("FileReaderSync").New().Call("readAsArrayBuffer", piece)))
	r.offset += n
	return n, nil
}

func unreadable() error {
	return fault.Errorf("the browser cannot read it; if it has changed or moved, open it again")
}
