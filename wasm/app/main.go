//go:build js

// Command app is the page, and also the warm worker that answers its pad. It
// turns the browser's events into those of package ui, and carries out the effects.
package main

import (
	"encoding/json"
	"runtime"
	"runtime/debug"
	"syscall/js"

	"honnef.co/go/js/dom/v2"

	"gonum.org/v1/gonum/blas/blas64"

	"example.com/polylab/core/experiments/draw"
	"example.com/polylab/core/fastblas"
	"example.com/polylab/ui"
	"example.com/polylab/wasm/port"
)

var (
	window = js.Global()
	// helpers is what the page's script offers: see public/js/helpers.js.
	helpers = window.Get("polylab")
)

type page struct {
	state    ui.State
	turns    ui.Turns
	document dom.Document
	// dirty is signalled when the state has changed since it was last drawn.
	dirty chan struct{}
	// heard counts the events that change the view. Tests compare it with those drawn, to know when to look.
	heard  int
	screen *screen
	// scroll moves the window, once the page has been drawn.
	scroll  func()
	history history
	workers workers
	canvas  canvas
	wall    wall
	catalog ui.Catalog
}

func main() {
	blas64.Use(fastblas.Implementation{})
	// The heap is a few megabytes of short-lived trees, so collect it seldom.
	debug.SetGCPercent(400)
	if port.Role() == "pad" {
		// The browser compiles a function on its first call and optimizes it after many, once for the page and this worker.
		// Doing that here for the collector's code shortens the page's first collection from about 40 ms to 15.
		for range 12 {
			runtime.GC()
		}
		servePad()
	}
	p := &page{document: dom.GetWindow().Document(), dirty: make(chan struct{}, 1), workers: workers{warm: map[string]*warmWorker{}}}
	if err := json.Unmarshal(port.Bytes(helpers.Get("catalog")), &p.catalog); err != nil {
		panic(err)
	}
	p.state = ui.New(&p.catalog)
	p.screen = newScreen(p.state)
	p.listen()
	// In other chapters the pad's worker gives way to the first study.
	if p.state.Link.Spec.Name == draw.Name {
		p.warm("")
	}
	p.listenToReading()
	p.listenToPad()
	p.listenToFolds()
	p.listenToCharts()
	p.listenToDrags()
	p.listenToWall()
	p.watchSite()
	p.watchWork()
	p.render()
}

// update takes an event that changes nothing in view.
func (p *page) update(e any) { p.turns.Take(&p.state, e, p.perform) }

func (p *page) dispatch(e any) {
	p.update(e)
	p.heard++
	helpers.Set("heard", p.heard)
	select {
	case p.dirty <- struct{}{}:
	default:
	}
}

// element returns the element with an id, or null.
func element(id string) js.Value { return window.Get("document").Call("getElementById", id) }

// on listens for an event, in the capturing phase so that those which do not bubble are heard too.
func on(target js.Value, event string, handle func(e js.Value)) {
	target.Call("addEventListener", event, callback(handle), map[string]any{"capture": true, "passive": false})
}

func callback(handle func(js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
}

// closest returns the element, at or around an event's target, that matches a selector.
func closest(e js.Value, selector string) (js.Value, bool) {
	target := e.Get("target")
	if target.Get("closest").IsUndefined() {
		return js.Null(), false
	}
	found := target.Call("closest", selector)
	return found, !found.IsNull()
}

// data returns an element's data-NAME attribute, or "".
func data(element js.Value, name string) string {
	if value := element.Get("dataset").Get(name); value.Truthy() {
		return value.String()
	}
	return ""
}
