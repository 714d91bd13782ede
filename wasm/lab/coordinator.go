//go:build js

package main

import (
	"context"
	"slices"
	"strings"
	"sync"
	"syscall/js"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/internal/fault"
	"example.com/polylab/wasm/port"
)

// coordinator answers the page: "plan" with "planned", and "start" with "progressed", "grew"
// and "ended", unless "cancel" comes first. "supply" brings files that a job started without.
type coordinator struct {
	pool *pool
	// lock guards jobs: even on one thread, Go may switch goroutines at any call.
	lock sync.Mutex
	jobs map[int]*job
}

// job is a study under way.
type job struct {
	port.Job
	cancel context.CancelFunc
	// files has those that the page has sent, by asset.
	files    js.Value
	supplied signal
}

func newCoordinator() *coordinator { return &coordinator{pool: newPool(), jobs: map[int]*job{}} }

func (c *coordinator) handle(m port.Message) {
	c.lock.Lock()
	defer c.lock.Unlock()
	head := port.Head[port.Job](m)
	switch j := c.jobs[head.ID]; {
	case m.Kind == "plan":
		port.Reply(port.New("planned", c.plan(m)))
	case m.Kind == "start":
		ctx, cancel := context.WithCancel(context.Background())
		j = &job{Job: head, cancel: cancel, files: m.Files}
		c.jobs[j.ID] = j
		go func() {
			defer cancel()
			result, err := c.run(ctx, j, m)
			c.lock.Lock()
			delete(c.jobs, j.ID)
			c.lock.Unlock()
			port.Reply(port.New("ended", port.Job{ID: j.ID, Memory: grown(), Err: fault.From(err)}).With(result.Encode()))
		}()
	case j == nil: // it has ended
	case m.Kind == "supply":
		host.Take(m)
		js.Global().Get("Object").Call("assign", j.files, m.Files)
		j.supplied.raise()
	case m.Kind == "cancel":
		j.cancel()
	}
}

func (c *coordinator) plan(m port.Message) port.Job {
	plan, err := prepare(m)
	answer := port.Job{ID: port.Head[port.Job](m).ID, Needs: plan.Needs, Tasks: plan.Tasks, Err: fault.From(err)}
	if plan.Tasks > 0 {
		first := plan.Reads(0)
		later := slices.DeleteFunc(slices.Clone(plan.Needs), func(asset string) bool { return slices.Contains(first, asset) })
		answer.Later, answer.Seconds = len(later), plan.Seconds/float64(min(plan.Tasks, c.pool.room(plan.Memory)))
	}
	return answer
}

func (c *coordinator) run(ctx context.Context, j *job, start port.Message) (table.Result, error) {
	plan, err := prepare(start)
	if err != nil {
		return table.Result{}, err
	}
	experiment, _, _ := strings.Cut(j.Link, "?")
	work := &demand{experiment: experiment, declared: plan.Memory}
	return lab.Runner{
		Library: host.Library,
		Workers: c.pool.most,
		Do: func(ctx context.Context, task int, report func(lab.Report)) (err error) {
			request := port.New("task", port.Job{Link: j.Link, Study: j.Study, Task: task})
			if request.Files, err = j.await(ctx, plan.Reads(task)); err != nil {
				return err
			}
			return c.pool.do(ctx, work, request, report)
		},
		Progress: func(done float64) error {
			port.Reply(port.New("progressed", port.Job{ID: j.ID, Done: done}))
			return nil
		},
		Partial: func(r table.Result) { port.Reply(port.New("grew", port.Job{ID: j.ID}).With(r.Encode())) },
	}.Run(ctx, plan)
}

// await returns the files of some assets, once the page has sent them all.
func (j *job) await(ctx context.Context, assets []string) (js.Value, error) {
	files := js.ValueOf(map[string]any{})
	for _, asset := range assets {
		for j.files.Get(asset).IsUndefined() {
			if err := j.supplied.wait(ctx); err != nil {
				return files, err
			}
		}
		files.Set(asset, j.files.Get(asset))
	}
	return files, nil
}

// signal wakes all who wait for it.
type signal struct {
	lock    sync.Mutex
	waiting []chan struct{}
}

func (s *signal) wait(ctx context.Context) error {
	raised := make(chan struct{})
	s.lock.Lock()
	s.waiting = append(s.waiting, raised)
	s.lock.Unlock()
	select {
	case <-raised:
	case <-ctx.Done():
	}
	return ctx.Err()
}

func (s *signal) raise() {
	s.lock.Lock()
	defer s.lock.Unlock()
	for _, raised := range s.waiting {
		close(raised)
	}
	s.waiting = nil
}
