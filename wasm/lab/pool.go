//go:build js

package main

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"syscall/js"
	"time"

	"example.com/polylab/core/lab"
	"example.com/polylab/wasm/port"
)

const (
	mostWorkers = 4
	// workerBytes is about what a worker takes of the device's memory besides what its tasks work in.
	workerBytes = 30e6
	// guess is what a task is taken to work in, until one has ended, if its plan does not say.
	guess = 30e6
	// linger is how long an idle worker is kept, with what it has loaded, for the next move of a control.
	linger = 8 * time.Second
)

// pool starts workers as tasks come, as many as the cores and the memory allow, and ends those that
// are idle: nothing else gives a worker's memory back. Tasks that wait are served in turn, if they fit.
type pool struct {
	// most is the limit of workers, and budget that of their bytes. A job on its own may have few workers, whatever they take.
	most, few, budget int
	// lock guards the rest. Tasks take it in join, leave and release, and so does the timer of an idle worker.
	lock    sync.Mutex
	members []*member
	queue   []*claim
}

// demand is what the tasks of one job ask of a worker.
type demand struct {
	experiment string
	// declared is the plan's estimate, and seen the most that a worker has needed, or 0 before any task has ended.
	declared, seen int
}

func (d *demand) bytes() int { return cmp.Or(max(d.declared, d.seen), guess) }

// claim is a task's place in the queue.
type claim struct {
	*demand
	granted chan *member
}

func newPool() *pool {
	// Beyond two cores, one is left for the page.
	cores, gigabytes := js.Global().Get("cores").Int(), js.Global().Get("gigabytes").Float()
	p := &pool{most: min(cores, max(cores-1, 2), mostWorkers), few: 1, budget: int(40e6 * min(gigabytes, 4))}
	if gigabytes >= 4 {
		p.few = 2
	}
	p.standBy()
	return p
}

// room returns how many tasks that work in so many bytes can run at once.
func (p *pool) room(bytes int) int { return min(p.most, max(p.few, p.budget/(workerBytes+bytes))) }

// do runs a task on a worker, once there is room for it.
func (p *pool) do(ctx context.Context, work *demand, request port.Message, report func(lab.Report)) error {
	c := p.join(work)
	select {
	case m := <-c.granted:
		defer p.release(m)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		before := m.grown
		err := m.do(ctx, request, report)
		needed := m.grown - before
		if needed > port.Lean {
			needed = m.grown // it has filled what it had before, too
		}
		work.seen = max(work.seen, needed, 1)
		return err
	case <-ctx.Done():
		p.leave(c)
		return ctx.Err()
	}
}

// join puts a task in the queue.
func (p *pool) join(work *demand) *claim {
	p.lock.Lock()
	defer p.lock.Unlock()
	c := &claim{work, make(chan *member, 1)}
	p.queue = append(p.queue, c)
	p.serve()
	return c
}

// leave takes a task out of the queue, and frees any worker that it has just been given.
func (p *pool) leave(c *claim) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.queue = slices.DeleteFunc(p.queue, func(other *claim) bool { return other == c })
	if len(c.granted) > 0 {
		p.rest(<-c.granted)
	}
	p.serve()
}

// serve gives workers to the tasks that there is room for.
func (p *pool) serve() {
	p.queue = slices.DeleteFunc(p.queue, func(c *claim) bool {
		m := p.find(c.demand)
		if m == nil {
			return false
		}
		if m.idle != nil {
			m.idle.Stop()
		}
		m.serves, m.idle = c.demand, nil
		c.granted <- m
		return true
	})
}

// find returns an idle worker or a new one, or nil if the task must wait. It ends idle workers that are in the way.
func (p *pool) find(work *demand) *member {
	var idle []*member
	busy, used, alone := 0, 0, true
	for _, m := range p.members {
		switch {
		case m.idle == nil:
			busy, used = busy+1, used+workerBytes+max(m.grown, m.serves.bytes())
			alone = alone && m.serves == work
		case m.grown > port.Lean && m.serves.experiment != work.experiment:
			m.end() // it holds another chapter's data
		case m.worker != nil:
			idle = append(idle, m)
		}
	}
	defer p.forgetEnded()
	// The largest has the least to grow.
	slices.SortStableFunc(idle, func(a, b *member) int { return b.grown - a.grown })
	var found *member
	bytes := work.bytes()
	if len(idle) > 0 {
		found, idle, bytes = idle[0], idle[1:], max(bytes, idle[0].grown)
	}
	used += workerBytes + bytes
	if busy >= p.most || used > p.budget && (busy >= p.few || !alone) {
		if found != nil && found.serves == work {
			found.end() // the job's tasks have outgrown so many workers
		}
		return nil
	}
	for _, m := range idle {
		if used += workerBytes + m.grown; used > p.budget {
			m.end()
		}
	}
	if found == nil {
		found = hire()
		p.members = append(p.members, found)
	}
	return found
}

func (p *pool) forgetEnded() {
	p.members = slices.DeleteFunc(p.members, func(m *member) bool { return m.idle != nil && m.worker == nil })
}

// release makes a worker idle, and serves whoever waits.
func (p *pool) release(m *member) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.rest(m)
	p.serve()
}

// rest ends a worker unless it soon has a task. The last gives way to a lean one, so that a rerun starts at once.
func (p *pool) rest(m *member) {
	m.idle = time.AfterFunc(linger, func() {
		p.lock.Lock()
		defer p.lock.Unlock()
		p.forgetEnded()
		last := len(p.members) == 1 && p.members[0] == m
		if m.idle == nil || last && m.grown <= port.Lean {
			return
		}
		m.end()
		if p.forgetEnded(); last {
			p.standBy()
		}
	})
}

// standBy starts the one worker of an empty pool, before there is a task for it.
func (p *pool) standBy() {
	p.members = []*member{hire()}
	p.rest(p.members[0])
}
