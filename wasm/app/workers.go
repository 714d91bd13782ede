//go:build js

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"syscall/js"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/shelf"
	"example.com/polylab/wasm/port"
)

// workers are started when first needed, and again after they die.
type workers struct {
	lab, unpack *port.Worker
	// labChapter was open at the lab's last plan, and labGrown says that its memory is worth giving back.
	labChapter string
	labGrown   bool
	// primed says that the pad's worker has once started, and so has prepared the collector's code for the page: see [main].
	primed bool
	// warm holds the worker that answers a program's live figures, by the program's asset, which for the page's own is "".
	warm map[string]*warmWorker
}

type warmWorker struct {
	*port.Worker
	// replies makes an event of each answer that it owes, in order.
	replies []func(body []byte, err error) any
	// chapter was open when it was last wanted.
	chapter string
}

func (w *warmWorker) ask(m port.Message, reply func([]byte, error) any) {
	w.replies = append(w.replies, reply)
	w.Send(m)
}

// delegate passes an effect to the worker that does it.
func (p *page) delegate(effect ui.Effect) {
	switch e := effect.(type) {
	case ui.Plan:
		p.renewLab()
		p.labWorker().Send(port.New("plan", e))
	case ui.Start:
		p.labWorker().Send(withFiles(port.New("start", e.Plan), e.Files))
	case ui.Supply:
		p.labWorker().Send(withFiles(port.New("supply", e), e.Files))
	case ui.Cancel:
		p.labWorker().Send(port.New("cancel", e))
	case ui.Ask:
		p.warm(e.Program).ask(withFiles(port.New("ask", e), e.Files), func(body []byte, err error) any {
			if err != nil {
				return ui.Answered{Experiment: e.Experiment, Err: err}
			}
			return ui.Answered{Experiment: e.Experiment, Result: table.Decode(body)}
		})
	case ui.Unpack:
		p.unpack(e)
	case ui.Chore:
		p.chore(e)
	case shelf.Inspect:
		p.warm("").ask(withFiles(port.New("inspect", nil), act.Files{link.LocalFiles: {e.File}}), func(body []byte, err error) any {
			return ui.Inspected{Opened: shelf.Opened{Inspect: e, Found: shelf.DecodeFound(body), Err: err}}
		})
	default:
		panic(fmt.Sprintf("app: %T is neither an event nor an effect", effect))
	}
}

func (p *page) chore(c ui.Chore) {
	switch work := c.Work.(type) {
	case shelf.Refit:
		p.warm("").ask(withFiles(port.New("refit", work), c.Files), func(body []byte, err error) any {
			return shelf.Refitted{Lesson: work.Lesson, Contents: body, Err: err, Died: errors.Is(err, port.ErrDied)}
		})
	case shelf.Measure:
		c.Files[link.LocalModel] = []act.File{work.Model}
		p.warm("").ask(withFiles(port.New("measure", work), c.Files), func(body []byte, err error) any {
			tested := shelf.Tested{Name: work.Model.Name, Version: work.Model.Version, Err: err}
			if err == nil {
				tested.Err = json.Unmarshal(body, &tested.Score)
			}
			return tested
		})
	}
}

func withFiles(m port.Message, files act.Files) port.Message {
	m.Files = js.ValueOf(map[string]any{})
	for asset, list := range files {
		sent := make([]any, len(list))
		for i, f := range list {
			blob := f.Contents
			if bytes, ok := blob.([]byte); ok {
				blob = port.Blob(bytes)
			}
			sent[i] = map[string]any{"name": f.Name, "version": f.Version, "blob": blob}
		}
		m.Files.Set(asset, sent)
	}
	return m
}

func (p *page) labWorker() *port.Worker {
	if p.workers.lab == nil {
		p.workers.lab = port.Spawn(p.state.Asset(act.LabProgram).(js.Value), "coordinator", p.hearLab, func() {
			p.workers.lab = nil
			p.dispatch(ui.LabDied{Err: port.ErrDied})
		})
	}
	return p.workers.lab
}

// renewLab ends a lab that has grown in another chapter, whose jobs have all been cancelled.
func (p *page) renewLab() {
	w, chapter := &p.workers, p.state.Link.Spec.Name
	if w.lab != nil && w.labGrown && w.labChapter != chapter {
		w.lab.End()
		w.lab, w.labGrown = nil, false
	}
	w.labChapter = chapter
}

// dismissWarm ends the warm workers of chapters that the visitor has left, to make room for those of the next.
func (p *page) dismissWarm() {
	for program, w := range p.workers.warm {
		if len(w.replies) == 0 && w.chapter != p.state.Link.Spec.Name {
			w.End()
			delete(p.workers.warm, program)
		}
	}
}

func (p *page) hearLab(m port.Message) {
	p.dismissWarm()
	switch job := port.Head[port.Job](m); m.Kind {
	case "planned":
		p.dispatch(ui.Planned{ID: job.ID, Needs: job.Needs, Later: job.Later, Tasks: job.Tasks, Seconds: job.Seconds, Err: job.Cause()})
	case "progressed":
		p.dispatch(ui.Progressed{ID: job.ID, Done: job.Done})
	case "grew":
		p.dispatch(ui.Grew{ID: job.ID, Result: table.Decode(m.Body)})
	case "ended":
		p.workers.labGrown = job.Memory > port.Lean
		if !p.workers.primed {
			p.warm("")
		}
		p.dispatch(ui.Ended{ID: job.ID, Result: table.Decode(m.Body), Err: job.Cause()})
	}
}

func (p *page) warm(program string) *warmWorker {
	if w := p.workers.warm[program]; w != nil {
		w.chapter = p.state.Link.Spec.Name
		return w
	}
	module, role := helpers.Get("program"), "pad"
	if program != "" {
		module, role = p.state.Asset(program).(js.Value), "live"
	}
	w := &warmWorker{chapter: p.state.Link.Spec.Name}
	w.Worker = port.Spawn(module, role, func(m port.Message) {
		reply := w.replies[0]
		w.replies = w.replies[1:]
		p.dispatch(reply(m.Body, port.Head[port.Job](m).Cause()))
	}, func() {
		delete(p.workers.warm, program)
		for _, reply := range w.replies {
			p.dispatch(reply(nil, port.ErrDied))
		}
	})
	p.workers.warm[program] = w
	if program == "" {
		p.workers.primed = true
	}
	return w
}
