//go:build js

package main

import (
	"syscall/js"

	"example.com/polylab/core/table"
	"example.com/polylab/ui"
	"example.com/polylab/wasm/port"
)

// workers are started when first needed, and again after they die.
type workers struct {
	lab, pad *port.Worker
	// replies holds what to do with each answer that the pad's worker owes, in order.
	replies []func(body []byte, err error) ui.Event
}

// delegate passes an effect to the worker that does it.
func (p *page) delegate(effect ui.Effect) {
	switch e := effect.(type) {
	case ui.Plan:
		p.labWorker().Send(port.New("plan", e))
	case ui.Start:
		p.labWorker().Send(withFiles(port.New("start", e.Plan), e.Files))
	case ui.Cancel:
		p.labWorker().Send(port.New("cancel", e))
	case ui.Ask:
		p.askPad(withFiles(port.New("ask", e), e.Files), func(body []byte, err error) ui.Event {
			if len(body) == 0 {
				return ui.Answered{Err: err}
			}
			return ui.Answered{Result: table.Decode(body), Err: err}
		})
	case ui.Refit:
		p.askPad(withFiles(port.New("refit", e), e.Files), func(body []byte, err error) ui.Event {
			if err != nil {
				return ui.Refitted{Err: err, Died: body == nil}
			}
			return ui.Refitted{Contents: body}
		})
	case ui.Inspect:
		p.askPad(withFiles(port.New("inspect", nil), ui.Files{"model": {e.File}}), func(body []byte, err error) ui.Event {
			return ui.Inspected{Name: e.File.Name, Contents: body, Err: err}
		})
	}
}

func withFiles(m port.Message, files ui.Files) port.Message {
	m.Files = js.ValueOf(map[string]any{})
	for asset, list := range files {
		sent := make([]any, len(list))
		for i, f := range list {
			blob := f.Contents
			if bytes, ok := blob.([]byte); ok {
				blob = window.Get("Blob").New([]any{port.Array(bytes)})
			}
			sent[i] = map[string]any{"name": f.Name, "version": f.Version, "blob": blob}
		}
		m.Files.Set(asset, sent)
	}
	return m
}

func (p *page) labWorker() *port.Worker {
	if p.workers.lab == nil {
		p.workers.lab = port.Spawn(p.state.Asset(ui.LabProgram).(js.Value), "coordinator", p.hearLab, func() {
			p.workers.lab = nil
			p.dispatch(ui.LabDied{Err: port.Died()})
		})
	}
	return p.workers.lab
}

func (p *page) hearLab(m port.Message) {
	switch job := port.Head[port.Job](m); m.Kind {
	case "planned":
		p.dispatch(ui.Planned{ID: job.ID, Needs: job.Needs, Tasks: job.Tasks, Err: job.Cause()})
	case "progressed":
		p.dispatch(ui.Progressed{ID: job.ID, Done: job.Done})
	case "grew":
		p.dispatch(ui.Grew{ID: job.ID, Result: table.Decode(m.Body)})
	case "ended":
		p.dispatch(ui.Ended{ID: job.ID, Result: table.Decode(m.Body), Err: job.Cause()})
	}
}

func (p *page) askPad(m port.Message, reply func([]byte, error) ui.Event) {
	p.workers.replies = append(p.workers.replies, reply)
	p.padWorker().Send(m)
}

func (p *page) padWorker() *port.Worker {
	w := &p.workers
	if w.pad == nil {
		w.pad = port.Spawn(helpers.Get("program"), "pad", func(m port.Message) {
			reply := w.replies[0]
			w.replies = w.replies[1:]
			p.dispatch(reply(m.Body, port.Head[port.Job](m).Cause()))
		}, func() {
			owed := w.replies
			w.pad, w.replies = nil, nil
			for _, reply := range owed {
				p.dispatch(reply(nil, port.Died()))
			}
		})
	}
	return w.pad
}
