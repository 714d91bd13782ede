//go:build js

// Package live is what the workers of every program share: the files that they
// have been sent, and the sessions that answer live figures.
package live

import (
	"io"
	"syscall/js"

	"example.com/polylab/core/lab"
	"example.com/polylab/internal/fault"
	"example.com/polylab/wasm/port"
)

// Host is a worker's library and sessions.
type Host struct {
	Library *lab.Library
	// stock is the latest files of each asset.
	stock    map[string][]lab.File
	catalog  func() lab.Catalog
	sessions map[string]lab.Session
}

// NewHost returns a host of some experiments.
func NewHost(catalog func() lab.Catalog) *Host {
	h := &Host{stock: map[string][]lab.File{}, catalog: catalog, sessions: map[string]lab.Session{}}
	h.Library = lab.NewLibrary(func(asset string) ([]lab.File, error) { return h.stock[asset], nil })
	return h
}

// Take puts the files that a message brings in the library.
func (h *Host) Take(m port.Message) {
	if m.Files.IsUndefined() {
		return
	}
	assets := js.Global().Get("Object").Call("keys", m.Files)
	for i := range assets.Length() {
		asset := assets.Index(i).String()
		list := m.Files.Get(asset)
		files := make([]lab.File, list.Length())
		for k := range files {
			files[k] = fileOf(list.Index(k))
		}
		h.stock[asset] = files
	}
}

func fileOf(sent js.Value) lab.File {
	blob := sent.Get("blob")
	return lab.File{
		Name: sent.Get("name").String(), Version: sent.Get("version").String(), Size: int64(blob.Get("size").Int()),
		Open: func() (io.ReadCloser, error) { return port.Open(blob), nil },
	}
}

// Handler turns a message into the body of its reply. The library has that message's files and no others.
type Handler func(m port.Message, lib *lab.Library) ([]byte, error)

// Serve replies to each message in turn, for ever: to "ask" from a session, and to another kind by its handler.
func (h *Host) Serve(handlers map[string]Handler) {
	port.Serve(func(m port.Message) {
		clear(h.stock)
		h.Take(m)
		handle := handlers[m.Kind]
		if m.Kind == "ask" {
			handle = h.answer
		}
		body, err := handle(m, h.Library)
		port.Reply(port.New("reply", port.Job{Err: fault.From(err)}).With(body))
	})
}

func (h *Host) answer(m port.Message, lib *lab.Library) ([]byte, error) {
	q := port.Head[lab.Question](m)
	if h.sessions[q.Experiment] == nil {
		h.sessions[q.Experiment] = h.catalog().Find(q.Experiment).Session()
	}
	result, err := h.sessions[q.Experiment].Answer(q, lib)
	return result.Encode(), err
}
