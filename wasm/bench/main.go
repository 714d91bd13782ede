//go:build js && wasm

// Bench offers pieces of core to the page in test/bench, which times them
// beside other libraries. It defines one global function, prepare(name, images).
package main

import (
	"bytes"
	"io"
	"io/fs"
	"log"
	"syscall/js"
	"unsafe"

	"gonum.org/v1/gonum/blas/blas64"

	"example.com/polylab/core/fastblas"
	"example.com/polylab/core/model"
)

// work is something to time.
type work struct {
	run func()
	// tensors returns the inputs, and what run makes of them, for peers to match.
	tensors func() []model.Tensor
	// operations counts the floating-point operations of run by the textbook method.
	operations float64
	// memory returns the most bytes that a run holds when it reports progress, beyond its images.
	memory func() uint64
}

func main() {
	blas64.Use(fastblas.Implementation{})
	js.Global().Set("prepare", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return export(prepare(args[0].String(), args[1].Int()))
	}))
	select {}
}

func export(w work) map[string]any {
	return map[string]any{
		"operations": w.operations,
		"memory":     js.FuncOf(func(js.Value, []js.Value) any { return w.memory() }),
		"run": js.FuncOf(func(_ js.Value, args []js.Value) any {
			for range args[0].Int() {
				w.run()
			}
			return nil
		}),
		"tensors": js.FuncOf(func(js.Value, []js.Value) any {
			named := map[string]any{}
			for _, t := range w.tensors() {
				named[t.Name] = exportTensor(t)
			}
			return named
		}),
	}
}

func exportTensor(t model.Tensor) map[string]any {
	data := js.Global().Get("Float32Array").New(len(t.Data))
	js.CopyBytesToJS(js.Global().Get("Uint8Array").New(data.Get("buffer")), unsafe.Slice((*byte)(unsafe.Pointer(&t.Data[0])), 4*len(t.Data)))
	var shape []any
	for _, n := range t.Shape {
		shape = append(shape, n)
	}
	return map[string]any{"shape": shape, "data": data}
}

// open reads an asset that the page has put in the global object assets.
func open(asset string) (io.ReadCloser, error) {
	array := js.Global().Get("assets").Get(asset)
	if array.IsUndefined() {
		return nil, &fs.PathError{Op: "open", Path: asset, Err: fs.ErrNotExist}
	}
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return io.NopCloser(bytes.NewReader(data)), nil
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
