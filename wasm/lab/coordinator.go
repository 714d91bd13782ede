//go:build js

package main

import (
	"context"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/internal/fault"
	"example.com/polylab/wasm/port"
)

// coordinator answers the page: "plan" with "planned", and "start" with
// "progressed", "grew" and "ended", unless "cancel" comes first.
type coordinator struct {
	pool    pool
	cancels map[int]context.CancelFunc
}

func newCoordinator() *coordinator {
	return &coordinator{pool: newPool(), cancels: map[int]context.CancelFunc{}}
}

func (c *coordinator) handle(m port.Message) {
	id := port.Head[port.Job](m).ID
	switch m.Kind {
	case "plan":
		plan, err := prepare(m)
		seconds := plan.Seconds / float64(max(min(plan.Tasks, cap(c.pool)), 1))
		port.Reply(port.New("planned", port.Job{ID: id, Needs: plan.Needs, Tasks: plan.Tasks, Seconds: seconds, Err: fault.From(err)}))
	case "start":
		ctx, cancel := context.WithCancel(context.Background())
		c.cancels[id] = cancel
		go func() {
			defer cancel()
			result, err := c.run(ctx, id, m)
			delete(c.cancels, id)
			port.Reply(port.New("ended", port.Job{ID: id, Err: fault.From(err)}).With(result.Encode()))
		}()
	case "cancel":
		if cancel := c.cancels[id]; cancel != nil {
			cancel()
		}
	}
}

func (c *coordinator) run(ctx context.Context, id int, start port.Message) (table.Result, error) {
	plan, err := prepare(start)
	if err != nil {
		return table.Result{}, err
	}
	return lab.Runner{
		Library: host.Library,
		Workers: cap(c.pool),
		Do: func(ctx context.Context, task int, report func(lab.Report)) error {
			job := port.Head[port.Job](start)
			job.Task = task
			request := port.New("task", job)
			request.Files = start.Files
			return c.pool.do(ctx, request, report)
		},
		Progress: func(done float64) error {
			port.Reply(port.New("progressed", port.Job{ID: id, Done: done}))
			return nil
		},
		Partial: func(r table.Result) { port.Reply(port.New("grew", port.Job{ID: id}).With(r.Encode())) },
	}.Run(ctx, plan)
}
