//go:build js

package main

import (
	"math"
	"strconv"
	"strings"
	"syscall/js"
	"time"

	"example.com/polylab/ui"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/classroom"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/lesson"
	"example.com/polylab/ui/shelf"
	"example.com/polylab/wasm/port"
)

// listen turns the document's events into the state's. Views say what an
// element does by its event (see html.On) or its data-param.
func (p *page) listen() {
	document := window.Get("document")
	measure := func(js.Value) {
		p.canvas = canvas{}
		calm := window.Call("matchMedia", "(prefers-reduced-motion: reduce)").Get("matches").Bool()
		p.dispatch(ui.Resized{Width: element("main").Get("clientWidth").Float(), Calm: calm})
	}
	p.listenToHistory()
	measure(js.Null())
	on(window, "resize", measure)
	window.Get("ResizeObserver").New(callback(measure)).Call("observe", element("main"))
	on(document, "click", p.click)
	on(document, "input", func(e js.Value) { p.input(e, true) })
	on(document, "change", func(e js.Value) { p.input(e, false) })
	on(document, "keydown", p.key)
	on(document, "toggle", func(e js.Value) {
		if details := e.Get("target"); details.Call("hasAttribute", html.EventAttr).Bool() {
			p.use(details, html.Input{Open: details.Get("open").Bool()})
		}
	})
	on(document, "labelled", p.hearAlbum)
	on(document, "dragover", func(e js.Value) { e.Call("preventDefault") })
	for event, carrier := range map[string]string{"drop": "dataTransfer", "paste": "clipboardData"} {
		on(document, event, func(e js.Value) { p.receive(e, e.Get(carrier)) })
	}
}

// click sends a button's or a link's event. Enter in a form's field clicks its button, so no form is ever submitted.
func (p *page) click(e js.Value) {
	target, ok := closest(e, ":is(button, a, [role=button]:not([data-drag]))["+html.EventAttr+"]")
	if !ok {
		return
	}
	input := html.Input{Now: time.Now().UnixMilli()}
	if form := target.Get("form"); form.Truthy() {
		e.Call("preventDefault")
		input.Text = form.Get("elements").Get("text").Get("value").String()
	}
	// The second click of a double one would land on whatever the first has put in the button's place.
	if e.Get("detail").Int() > 1 && touchesWork(p.screen.event(target)) {
		return
	}
	p.use(target, input)
}

func touchesWork(event any) bool {
	switch event.(type) {
	case shelf.Event, shelf.Label, lesson.Add, lesson.Remove:
		return true
	}
	return false
}

// use sends an element's event.
func (p *page) use(element js.Value, input html.Input) {
	event := p.screen.event(element)
	if blank, ok := event.(html.Blank); ok {
		event = blank.Fill(input)
	}
	p.dispatchFrom(element, event)
}

// dispatchFrom sends an event along with the figure that its element is in.
func (p *page) dispatchFrom(element js.Value, event any) {
	p.dispatch(ui.From{Figure: figureOf(element), Event: event})
}

// figureOf returns the id of the figure that an element is in, or "".
func figureOf(element js.Value) string {
	if figure := element.Call("closest", "figure"); figure.Truthy() {
		return figure.Get("id").String()
	}
	return ""
}

// input follows a slider as it moves, and any other control once its value is committed.
func (p *page) input(e js.Value, moving bool) {
	control := e.Get("target")
	kind := control.Get("type").String()
	if _, own := closest(e, ".album"); own {
		return
	}
	if kind == "file" && !moving {
		p.open(helpers.Call("picked", control), control.Call("hasAttribute", shelf.PickerAttr).Bool())
		control.Set("value", "")
	}
	if control.Call("hasAttribute", html.TypedAttr).Bool() {
		if text := control.Get("value").String(); moving {
			p.screen.typing.sent(control, text)
			p.use(control, html.Input{Text: text})
		}
		return
	}
	sends := control.Call("hasAttribute", html.EventAttr).Bool()
	if data(control, "param") == "" && !sends || moving && kind != "range" {
		return
	}
	value := control.Get("value").String()
	if stops := strings.Fields(data(control, "stops")); len(stops) > 0 {
		position, _ := strconv.Atoi(value)
		value = stops[position]
	}
	if sends {
		p.use(control, html.Input{Text: value, Held: moving})
		return
	}
	p.dispatchFrom(control, ui.Set{Param: data(control, "param"), Value: value, Held: moving})
	if kind == "text" {
		// A value that was refused, or respelled, changes nothing that would redraw the field.
		control.Set("value", p.state.Link.Values[data(control, "param")])
	}
}

// key gives the presenter its keys. A field in focus keeps its arrows and letters, and
// any other control its arrows, but none the page keys, which are all that a clicker has.
func (p *page) key(e js.Value) {
	if e.Get("ctrlKey").Truthy() || e.Get("metaKey").Truthy() || e.Get("altKey").Truthy() {
		return
	}
	key := classroom.Key{Name: e.Get("key").String()}
	_, typing := closest(e, "input.text, input.number")
	_, steering := closest(e, "input, select, [data-drag=handle], svg.chart:focus-visible, .grid")
	kept := typing && !strings.HasPrefix(key.Name, "Page") || steering && strings.HasPrefix(key.Name, "Arrow")
	if key.Name == "Escape" || classroom.Presenting(p.state.Link) && key.Bound() && !kept {
		e.Call("preventDefault")
		if !scrollSlide(key.Name) {
			p.dispatch(key)
		}
	}
}

// scrollSlide pages through a slide that is much taller than the screen, or whose
// result or sentence runs off it, and reports whether there was more of it.
func scrollSlide(key string) bool {
	top, height := window.Get("scrollY").Float(), window.Get("innerHeight").Float()
	total := element("root").Get("scrollHeight").Float()
	by := map[string]float64{"PageDown": min(0.85*height, total-height-top), "PageUp": -min(0.85*height, top)}[key]
	if math.Abs(by) < 2 || total < 1.3*height && top+stageBottom() < height+clippable {
		return false
	}
	window.Call("scrollBy", 0, by)
	return true
}

// clippable is the height, in pixels, of the space under a sentence's last letters, which is not worth a click.
const clippable = 4

// stageBottom returns where on the screen the result and sentence in view end, or 0 if they are covered.
func stageBottom() (bottom float64) {
	stages := window.Get("document").Call("querySelectorAll", "figure:not([data-covered]) > .stage")
	for i := range stages.Length() {
		bottom = max(bottom, stages.Index(i).Call("getBoundingClientRect").Get("bottom").Float())
	}
	return bottom
}

// receive takes what was dropped or pasted: files, or the text of a table.
func (p *page) receive(e, transfer js.Value) {
	if _, own := closest(e, "input:not([type=file]), textarea, .album-class:has(.picker)"); own || !transfer.Truthy() {
		return
	}
	e.Call("preventDefault")
	found := helpers.Call("filesOf", transfer)
	if found.Get("then").IsUndefined() {
		p.open(found, false)
		return
	}
	go func() {
		if list, err := port.Await(found); err != nil {
			p.dispatch(act.Say("folder_failed"))
		} else {
			p.open(list, false)
		}
	}()
}

func (p *page) open(list js.Value, forShelf bool) {
	files := filesIn(list)
	p.dispatch(ui.Opened{Files: files, ForShelf: forShelf, Stray: len(files) == 1 && files[0].Name == "pasted"})
}
