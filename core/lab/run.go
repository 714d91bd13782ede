package lab

import (
	"context"
	"sync/atomic"
	"time"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/progress"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/parallel"
)

// Report is news from a running task: a part of the result, or else the fraction that is done.
type Report struct {
	Part *table.Result
	Done float64
}

// Runner says where a plan's tasks run, and who watches.
type Runner struct {
	Library *Library
	// Workers is the number of tasks to run at once: by default one for each core.
	Workers int
	// Do runs a task somewhere else, which there calls [Plan.Do]. By default tasks run here.
	Do func(ctx context.Context, task int, report func(Report)) error
	// Progress is told at least twice a second.
	Progress progress.Func
	// Partial, if not nil, is given the result so far whenever it has grown, as often as Progress.
	Partial func(table.Result)
}

// Do runs one task here, and reports its result as its last part.
func (p Plan) Do(ctx context.Context, lib *Library, task int, report func(Report)) (err error) {
	defer contain(&err)
	part, err := p.Run(&Task{Index: task, Library: lib.only(p.Reads(task)), report: report, stopped: ctx.Err})
	if err == nil {
		report(Report{Part: &part})
	}
	return err
}

func (p Plan) merger(lib *Library) (Merger, error) {
	if p.Merge == nil {
		return &joiner{}, nil
	}
	return p.Merge(lib.only(p.Reads(0)))
}

// contain turns a bug's panic into an error, so that it fails one figure and not the page.
func contain(err *error) {
	if cause := recover(); cause != nil {
		*err = fault.Errorf("internal error: %v", cause)
	}
}

// news is a task's report, or its end.
type news struct {
	Report
	task  int
	ended bool
	err   error
}

// Run does every task of a plan and returns the merged result. It stops at the first error.
func (r Runner) Run(ctx context.Context, p Plan) (_ table.Result, err error) {
	defer contain(&err)
	if p.Tasks == 0 {
		return table.Result{}, nil
	}
	q := queue{tasks: make([]taskState, p.Tasks)}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	inbox := r.start(ctx, p)
	if q.merger, err = p.merger(r.Library); err != nil {
		return table.Result{}, err
	}
	interval := 100 * time.Millisecond
	tick := time.NewTimer(interval)
	defer tick.Stop()
	for err == nil && q.next < p.Tasks {
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case n := <-inbox:
			err = q.take(n)
		case <-tick.C:
			began := time.Now()
			err = r.tell(&q)
			// The first point is shown at once. After that, watching should cost the workers little.
			if q.next > 0 {
				interval = 500 * time.Millisecond
			}
			tick.Reset(max(interval, 10*time.Since(began)))
		}
	}
	if err != nil {
		return table.Result{}, err
	}
	result, err := q.merger.Result(true)
	if p.study != nil {
		p.study.check(result)
	}
	return result, err
}

// start sets the workers going on the tasks, in order, and returns their news.
func (r Runner) start(ctx context.Context, p Plan) <-chan news {
	if r.Workers == 0 {
		r.Workers = parallel.Workers()
	}
	if r.Do == nil {
		r.Do = func(ctx context.Context, task int, report func(Report)) error {
			return p.Do(ctx, r.Library, task, report)
		}
	}
	inbox := make(chan news, r.Workers)
	send := func(n news) {
		select {
		case inbox <- n:
		case <-ctx.Done():
		}
	}
	var taken atomic.Int64
	for range r.Workers {
		go func() {
			for ctx.Err() == nil {
				task := int(taken.Add(1)) - 1
				if task >= p.Tasks {
					return
				}
				err := r.Do(ctx, task, func(report Report) { send(news{Report: report, task: task}) })
				send(news{task: task, ended: true, err: err})
			}
		}()
	}
	return inbox
}

func (r Runner) tell(q *queue) error {
	if err := r.Progress.Tell(q.done()); err != nil {
		return err
	}
	if r.Partial == nil || !q.grown {
		return nil
	}
	q.grown = false
	result, err := q.merger.Result(false)
	if err == nil {
		r.Partial(result)
	}
	return err
}

// queue holds parts back until every earlier task has ended.
type queue struct {
	merger Merger
	tasks  []taskState
	next   int // the first task that is not wholly merged
	grown  bool
}

type taskState struct {
	parts []table.Result
	done  float64
	ended bool
	err   error
}

func (q *queue) take(n news) error {
	switch t := &q.tasks[n.task]; {
	case n.ended:
		t.ended, t.done, t.err = true, 1, n.err
	case n.Part != nil:
		t.parts = append(t.parts, *n.Part)
	default:
		t.done = n.Done
	}
	for ; q.next < len(q.tasks); q.next++ {
		t := &q.tasks[q.next]
		for _, part := range t.parts {
			q.grown = true
			if err := q.merger.Add(part); err != nil {
				return err
			}
		}
		t.parts = nil
		if !t.ended || t.err != nil {
			return t.err
		}
	}
	return nil
}

func (q *queue) done() (fraction float64) {
	for _, t := range q.tasks {
		fraction += t.done / float64(len(q.tasks))
	}
	return min(fraction, 1)
}
