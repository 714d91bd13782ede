//go:build js

package main

import (
	"context"
	"time"

	"example.com/polylab/core/lab"
	"example.com/polylab/internal/fault"
	"example.com/polylab/wasm/port"
)

// taskWorker does one "task" at a time, and answers with "part", "progressed"
// and "ended". It hears "stop" whenever the task reports progress.
type taskWorker struct {
	stop context.CancelFunc
}

func (w *taskWorker) handle(m port.Message) {
	if m.Kind == "stop" {
		w.stop()
		return
	}
	var ctx context.Context
	ctx, w.stop = context.WithCancel(context.Background())
	go func() {
		plan, err := prepare(m)
		if err == nil {
			err = plan.Do(ctx, host.Library, port.Head[port.Job](m).Task, reporter())
		}
		port.Reply(port.New("ended", port.Job{Memory: grown(), Err: fault.From(err)}))
		tidy()
	}()
}

func reporter() func(lab.Report) {
	const interval = 50 * time.Millisecond
	last := time.Now()
	return func(r lab.Report) {
		if r.Part != nil {
			port.Reply(port.New("part", nil).With(r.Part.Encode()))
		} else if time.Since(last) > interval {
			port.Reply(port.New("progressed", port.Job{Done: r.Done}))
			port.Yield()
			last = time.Now()
		}
	}
}
