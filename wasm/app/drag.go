//go:build js

package main

import (
	"math"
	"syscall/js"

	"example.com/polylab/ui"
	"example.com/polylab/ui/html"
)

// drag is a pointer that has gone down on an element marked with [html.DragAttr].
type drag struct {
	figure string
	event  html.Blank
	// box is the element's, and from the pointer's place, when it went down.
	box  box
	from [2]float64
	// sideways says that the pointer is a finger that may also scroll, and loose that it has left its place.
	sideways, loose bool
	// last is the latest input that was sent.
	last html.Input
}

// listenToDrags sends a draggable element's event as the pointer moves, and as it lifts.
// The event is that of the moment when it went down, so the element may change meanwhile.
func (p *page) listenToDrags() {
	document, draggable := window.Get("document"), "["+html.DragAttr+"]["+html.EventAttr+"]"
	var d *drag
	send := func(e js.Value, held bool) {
		if in, moved := d.input(e, held); moved || !held {
			d.last = in
			p.dispatch(ui.From{Figure: d.figure, Event: d.event.Fill(in)})
		}
	}
	on(document, "pointerdown", func(e js.Value) {
		target, ok := closest(e, draggable)
		if !ok || e.Get("button").Int() != 0 || !e.Get("isPrimary").Bool() {
			return
		}
		event, ok := p.screen.event(target).(html.Blank)
		if !ok {
			return
		}
		kind := data(target, "drag")
		d = &drag{figure: figureOf(target), event: event, box: boxOf(target), from: pointerAt(e), loose: kind == "paint"}
		d.sideways = e.Get("pointerType").String() == "touch" && (kind == "pull" || target.Call("matches", "[role=slider]").Bool())
		if e.Get("isTrusted").Bool() {
			target.Call("setPointerCapture", e.Get("pointerId"))
		}
		send(e, true)
	})
	on(document, "pointermove", func(e js.Value) {
		if d != nil && e.Get("isPrimary").Bool() {
			send(e, true)
		}
	})
	on(document, "pointerup", func(e js.Value) {
		if d != nil && e.Get("isPrimary").Bool() {
			send(e, false)
			d = nil
		}
	})
	on(document, "pointercancel", func(js.Value) {
		if d != nil && d.loose {
			d.last.Held = false
			p.dispatch(ui.From{Figure: d.figure, Event: d.event.Fill(d.last)})
		}
		d = nil
	})
	on(document, "keydown", p.keyInChart)
}

func pointerAt(e js.Value) [2]float64 {
	return [2]float64{e.Get("clientX").Float(), e.Get("clientY").Float()}
}

// input describes the pointer, and says whether it has moved enough to be no tap.
func (d *drag) input(e js.Value, held bool) (html.Input, bool) {
	const slop = 4
	at := pointerAt(e)
	within := func(at [2]float64) [2]float64 {
		return [2]float64{(at[0] - d.box.left) / d.box.width, (at[1] - d.box.top) / d.box.height}
	}
	moved := [2]float64{at[0] - d.from[0], at[1] - d.from[1]}
	scrolling := d.sideways && math.Abs(moved[1]) > math.Abs(moved[0])
	if d.sideways {
		moved[1] = 0
	}
	d.loose = d.loose || !scrolling && math.Hypot(moved[0], moved[1]) > slop
	if !d.loose {
		moved = [2]float64{}
	}
	return html.Input{Held: held, From: within(d.from), To: within(at), Moved: moved}, d.loose
}

// keyInChart gives a chart's buttons and sliders the keys of real ones.
func (p *page) keyInChart(e js.Value) {
	const pixels = 8
	key := e.Get("key").String()
	step, isArrow := arrows[key]
	if button, ok := closest(e, "[role=button]["+html.EventAttr+"]"); ok && (key == "Enter" || key == " " || key == "Delete" && data(button, "handle") != "") {
		e.Call("preventDefault")
		p.use(button, html.Input{})
	} else if slider, ok := closest(e, "[data-drag=handle]["+html.EventAttr+"]"); ok && isArrow {
		e.Call("preventDefault")
		p.use(slider, html.Input{Moved: [2]float64{float64(pixels * step[0]), float64(pixels * step[1])}})
	}
}
