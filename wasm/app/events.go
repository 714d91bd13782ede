//go:build js

package main

import (
	"math"
	"strconv"
	"strings"
	"syscall/js"
	"time"

	"example.com/polylab/ui"
)

// listen turns the document's events into the state's. Views say what an
// element does by its data-do, data-param and data-unfold attributes.
func (p *page) listen() {
	document := window.Get("document")
	arrive := func(js.Value) { p.dispatch(ui.Arrived{URL: window.Get("location").Get("href").String()}) }
	measure := func(js.Value) {
		p.pad = pad{}
		p.dispatch(ui.Resized{Width: element("main").Get("clientWidth").Float()})
	}
	arrive(js.Null())
	measure(js.Null())
	on(window, "hashchange", arrive)
	on(window, "resize", measure)
	window.Get("ResizeObserver").New(callback(measure)).Call("observe", element("main"))
	on(document, "click", p.click)
	on(document, "submit", p.submit)
	on(document, "input", func(e js.Value) { p.input(e, true) })
	on(document, "change", func(e js.Value) { p.input(e, false) })
	on(document, "keydown", p.key)
	on(document, "toggle", func(e js.Value) {
		if details := e.Get("target"); data(details, "unfold") != "" {
			p.dispatch(ui.Act{Do: "unfold", Arg: data(details, "unfold"), Value: map[bool]string{true: "open"}[details.Get("open").Bool()]})
		}
	})
	on(document, "dragover", func(e js.Value) { e.Call("preventDefault") })
	for event, carrier := range map[string]string{"drop": "dataTransfer", "paste": "clipboardData"} {
		on(document, event, func(e js.Value) { p.receive(e, e.Get(carrier)) })
	}
}

func (p *page) click(e js.Value) {
	button, ok := closest(e, "button[data-do]")
	if !ok || data(button, "confirm") != "" && !window.Call("confirm", data(button, "confirm")).Bool() {
		return
	}
	p.act(ui.Act{Do: data(button, "do"), Arg: data(button, "arg")})
}

func (p *page) submit(e js.Value) {
	e.Call("preventDefault")
	form := e.Get("target")
	text := form.Get("elements").Get("text").Get("value").String()
	p.act(ui.Act{Do: data(form, "do"), Arg: text, Value: text})
}

func (p *page) act(a ui.Act) {
	if a.Do == "label" {
		p.dispatch(ui.Labelled{ID: time.Now().UTC().Format("20060102T150405.000"), Label: a.Arg})
	} else {
		p.dispatch(a)
	}
}

// input follows a slider as it moves, and any other control once its value is committed.
func (p *page) input(e js.Value, moving bool) {
	control := e.Get("target")
	kind := control.Get("type").String()
	if kind == "file" && !moving {
		p.open(control.Get("files"))
		control.Set("value", "")
	}
	if data(control, "param") == "" || moving && kind != "range" {
		return
	}
	value := control.Get("value").String()
	if stops := strings.Fields(data(control, "stops")); len(stops) > 0 {
		position, _ := strconv.Atoi(value)
		value = stops[position]
	}
	p.dispatch(ui.Set{Param: data(control, "param"), Value: value, Held: moving})
	if kind == "text" {
		// A value that was refused, or respelled, changes nothing that would redraw the field.
		control.Set("value", p.state.Link.Values[data(control, "param")])
	}
}

// key gives the presenter its keys. A control in focus keeps its arrows and
// letters, but never the page keys, which are all that a clicker has.
func (p *page) key(e js.Value) {
	name := e.Get("key").String()
	if e.Get("ctrlKey").Truthy() || e.Get("metaKey").Truthy() || e.Get("altKey").Truthy() {
		return
	}
	_, typing := closest(e, "input, select, [data-handle], svg.chart:focus-visible, .grid")
	if name == "Escape" || p.state.Presenting() && ui.PresenterKey(name) && (!typing || strings.HasPrefix(name, "Page")) {
		e.Call("preventDefault")
		if !scrollSlide(name) {
			p.dispatch(ui.Key{Name: name})
		}
	}
}

// scrollSlide pages through a slide that is much taller than the screen, and reports whether there was more of it.
func scrollSlide(key string) bool {
	top, height := window.Get("scrollY").Float(), window.Get("innerHeight").Float()
	total := element("root").Get("scrollHeight").Float()
	by := map[string]float64{"PageDown": min(0.85*height, total-height-top), "PageUp": -min(0.85*height, top)}[key]
	if total < 1.3*height || math.Abs(by) < 2 {
		return false
	}
	window.Call("scrollBy", 0, by)
	return true
}

// receive takes what was dropped or pasted: files, or the text of a table.
func (p *page) receive(e, transfer js.Value) {
	if _, typing := closest(e, "input:not([type=file])"); typing || !transfer.Truthy() {
		return
	}
	e.Call("preventDefault")
	p.open(helpers.Call("filesOf", transfer))
}

func (p *page) open(list js.Value) {
	files := make([]ui.File, list.Length())
	for i := range files {
		f := list.Index(i)
		files[i] = ui.File{Name: f.Get("name").String(), Size: int64(f.Get("size").Int()), Contents: f}
	}
	p.dispatch(ui.Opened{Files: files, Stray: len(files) == 1 && files[0].Name == "pasted"})
}
