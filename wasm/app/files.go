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

// pack starts a worker that zips the album, which then hands the zip to the visitor.
func (p *page) pack(e ui.Pack) {
	fail := func(err error) { p.dispatch(act.Say("album.not_saved", "cause", err).About("album")) }
	var worker *port.Worker
	worker = port.Spawn(p.state.Asset(act.UnpackProgram).(js.Value), "unpack", func(m port.Message) {
		worker.End()
		if faults := port.Head[[]*fault.Error](m); len(faults) > 0 {
			fail(faults[0])
		} else {
			go p.expect(helpers.Get("album").Call("save", m.Files.Index(0)), nil, "save_failed")
		}
	}, func() { fail(port.ErrDied) })
	worker.Send(withFiles(port.New("zip", nil), act.Files{link.LocalFiles: e.Files}))
}

func (p *page) hearAlbum(e js.Value) {
	detail := e.Get("detail")
	p.dispatch(ui.From{Event: ui.Labelled{Files: filesIn(detail.Get("files")), To: detail.Get("to").String()}})
}

func take(e ui.Take) {
	sent := withFiles(port.Message{}, act.Files{link.LocalFiles: e.Files})
	helpers.Get("album").Call("take", sent.Files.Get(link.LocalFiles))
}
