//go:build js

package main

import (
	"context"
	"time"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/wasm/port"
)

// patience is how long a stopped task may take to notice before its worker is ended.
const patience = 150 * time.Millisecond

// member is a worker of the pool.
type member struct {
	// worker is nil once it has ended or died.
	worker *port.Worker
	inbox  []port.Message
	// news is signalled when the inbox grows or the worker dies.
	news chan struct{}
	// grown is what its tasks have added to its memory, which never shrinks.
	grown int
	// serves is the work of its latest task, and idle is set while it has none.
	serves *demand
	idle   *time.Timer
}

func hire() *member {
	m := &member{news: make(chan struct{}, 1)}
	tell := func() {
		select {
		case m.news <- struct{}{}:
		default:
		}
	}
	m.worker = port.Hire("task",
		func(message port.Message) { m.inbox = append(m.inbox, message); tell() },
		func() { m.worker = nil; tell() })
	return m
}

func (m *member) end() {
	if m.worker != nil {
		m.worker.End()
	}
	m.worker = nil
}

// do has the worker do a task, and passes on its reports until it ends, or the worker does.
func (m *member) do(ctx context.Context, request port.Message, report func(lab.Report)) error {
	if m.worker != nil {
		m.worker.Send(request)
	}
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
				m.grown = job.Memory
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
			m.end()
			return ctx.Err()
		}
	}
}
