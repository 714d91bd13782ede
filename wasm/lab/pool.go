//go:build js

package main

import (
	"context"
	"syscall/js"
	"time"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/wasm/port"
)

const (
	// mostWorkers bounds the pool, since each worker holds its own copy of the data.
	mostWorkers = 4
	// patience is how long a stopped task may take to notice before its worker is ended.
	patience = 150 * time.Millisecond
	// A worker whose memory has grown past bloated is replaced: nothing else gives memory back.
	bloated = 500 << 20
)

// pool holds the idle workers. Studies that wait for one are served in turn.
type pool chan *member

// member is a place in the pool. Its worker is nil after one has ended or died.
type member struct {
	worker *port.Worker
	inbox  []port.Message
	// news is signalled when the inbox grows or the worker dies.
	news chan struct{}
}

func newPool() pool {
	// Beyond two cores, one is left for the page.
	cores := js.Global().Get("cores").Int()
	p := make(pool, min(cores, max(cores-1, 2), mostWorkers))
	for range cap(p) {
		m := &member{news: make(chan struct{}, 1)}
		m.start()
		p <- m
	}
	return p
}

func (m *member) start() {
	signal := func() {
		select {
		case m.news <- struct{}{}:
		default:
		}
	}
	m.inbox = nil
	m.worker = port.Hire("task",
		func(message port.Message) { m.inbox = append(m.inbox, message); signal() },
		func() { m.worker = nil; signal() })
}

func (m *member) replace() {
	if m.worker != nil {
		m.worker.End()
	}
	m.start()
}

// do runs a task on the next idle worker.
func (p pool) do(ctx context.Context, request port.Message, report func(lab.Report)) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case m := <-p:
		defer func() { p <- m }()
		if m.worker == nil {
			m.start()
		}
		m.worker.Send(request)
		return m.follow(ctx, report)
	}
}

// follow passes on a task's reports until it ends, or its worker does.
func (m *member) follow(ctx context.Context, report func(lab.Report)) error {
	stop := ctx.Done()
	var giveUp <-chan time.Time
	for {
		for len(m.inbox) > 0 {
			message := m.inbox[0]
			m.inbox[0], m.inbox = port.Message{}, m.inbox[1:]
			switch job := port.Head[port.Job](message); message.Kind {
			case "part":
				part := table.Decode(message.Body)
				report(lab.Report{Part: &part})
			case "progressed":
				report(lab.Report{Done: job.Done})
			default:
				if job.Memory > bloated {
					m.replace()
				}
				return job.Cause()
			}
		}
		if m.worker == nil {
			return port.ErrDied
		}
		select {
		case <-m.news:
		case <-stop:
			m.worker.Send(port.New("stop", nil))
			stop, giveUp = nil, time.After(patience)
		case <-giveUp:
			m.replace()
			return ctx.Err()
		}
	}
}
