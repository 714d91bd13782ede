//go:build js

package main

import (
	"syscall/js"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/internal/fault"
	"example.com/polylab/ui"
	"example.com/polylab/ui/act"
	"example.com/polylab/wasm/port"
)

// filesIn returns a list of the browser's files.
func filesIn(list js.Value) []act.File {
	files := make([]act.File, list.Length())
	for i := range files {
		f := list.Index(i)
		files[i] = act.File{Name: f.Get("name").String(), Size: int64(f.Get("size").Int()), Contents: f}
	}
	return files
}

// unpack starts a worker for the containers, and ends it with its answer, which frees its memory.
func (p *page) unpack(e ui.Unpack) {
	if p.workers.unpack != nil {
		p.workers.unpack.End()
	}
	p.workers.unpack = port.Spawn(p.state.Asset(act.UnpackProgram).(js.Value), "unpack", func(m port.Message) {
		p.workers.unpack.End()
		p.workers.unpack = nil
		done := ui.Unpacked{ID: e.ID, Files: filesIn(m.Files)}
		for _, err := range port.Head[[]*fault.Error](m) {
			done.Faults = append(done.Faults, err)
		}
		p.dispatch(done)
	}, func() {
		p.workers.unpack = nil
		p.dispatch(ui.Unpacked{ID: e.ID, Faults: []error{port.ErrDied}})
	})
	p.workers.unpack.Send(withFiles(port.New("unpack", nil), act.Files{link.LocalFiles: e.Files}))
}
