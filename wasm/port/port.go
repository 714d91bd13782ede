//go:build js

// Package port carries messages between the page and its workers.
package port

import (
	"encoding/json"
	"syscall/js"

	"example.com/polylab/internal/fault"
)

// Message is what one thread sends another.
type Message struct {
	Kind string
	// Head is a small value as JSON.
	Head string
	// Body travels in a transferred buffer.
	Body []byte
	// Files is an object of lists of {name, version, blob} by asset, or undefined.
	Files js.Value
}

// New returns a message with a head.
func New(kind string, head any) Message {
	text, err := json.Marshal(head)
	if err != nil {
		panic(err)
	}
	return Message{Kind: kind, Head: string(text)}
}

// With returns m with a body.
func (m Message) With(body []byte) Message {
	m.Body = body
	return m
}

// Head reads a message's head.
func Head[T any](m Message) (head T) {
	if err := json.Unmarshal([]byte(m.Head), &head); err != nil {
		panic(err)
	}
	return head
}

// Job is the head of every message about a study, or about one of its tasks.
type Job struct {
	ID          int
	Link, Study string
	Task, Tasks int
	// The first task does without the last Later of the Needs.
	Needs []string
	Later int
	// Done is the fraction that is done, and Seconds the longest that all should take.
	Done, Seconds float64
	// Memory is the bytes by which a worker's memory has grown since it started.
	Memory int
	Err    *fault.Error
}

// Lean is the most Memory with which a worker is not worth replacing.
const Lean = 15e6

// Cause returns the error that the message carries, or nil.
func (j Job) Cause() error {
	if j.Err == nil {
		return nil
	}
	return j.Err
}

// ErrDied is the error for work that a worker took with it.
var ErrDied = fault.Errorf("a worker stopped without warning, perhaps for lack of memory")

func post(target js.Value, m Message) {
	body := Array(m.Body)
	target.Call("postMessage", map[string]any{"kind": m.Kind, "head": m.Head, "body": body, "files": m.Files}, []any{body.Get("buffer")})
}

func receiver(handle func(Message)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		data := args[0]
		handle(Message{data.Get("kind").String(), data.Get("head").String(), Bytes(data.Get("body")), data.Get("files")})
		return nil
	})
}

// Serve gives handle each message that this worker's employer sends, for ever.
// It is called from the event loop, so it must not wait for another event.
func Serve(handle func(Message)) {
	js.Global().Call("serve", receiver(handle))
	select {}
}

// Reply sends a message to this worker's employer.
func Reply(m Message) { post(js.Global().Get("employer"), m) }

// Role returns the part that this thread plays: "page", "pad", "live", "coordinator" or "task".
func Role() string { return js.Global().Get("role").String() }

// Worker is a worker that this thread employs.
type Worker struct {
	worker    js.Value
	callbacks [2]js.Func
}

// Spawn starts a compiled program in a role, for the page. Like the handler of
// [Serve], handle and died are called from the event loop.
func Spawn(module js.Value, role string, handle func(Message), died func()) *Worker {
	return employ(handle, died, "spawn", module, role)
}

// Hire is [Spawn] for a worker, which starts its own program in another role.
// The new worker ends when this one does.
func Hire(role string, handle func(Message), died func()) *Worker {
	return employ(handle, died, "hire", role)
}

func employ(handle func(Message), died func(), script string, args ...any) *Worker {
	w := &Worker{}
	w.callbacks = [2]js.Func{receiver(handle), js.FuncOf(func(js.Value, []js.Value) any {
		w.End()
		died()
		return nil
	})}
	w.worker = js.Global().Call(script, append(args, w.callbacks[0], w.callbacks[1])...)
	return w
}

// Send sends the worker a message, which waits for it if it is still starting.
func (w *Worker) Send(m Message) { post(w.worker, m) }

// End stops the worker. Nothing more is heard from it.
func (w *Worker) End() {
	w.worker.Call("terminate")
	for _, f := range w.callbacks {
		f.Release()
	}
}
