//go:build js

package main

import (
	"fmt"
	"strconv"
	"syscall/js"

	"example.com/polylab/ui"
)

// listenToCharts shows values on hover and on focus, and moves a plot's handles.
func (p *page) listenToCharts() {
	document := window.Get("document")
	held := js.Null()
	drag := func(e js.Value, more bool) {
		p.moveHandle(held, e.Get("clientX").Float(), e.Get("clientY").Float(), more)
	}
	// Only a pointer that moves shows values: one that rests would cover each new slide.
	hovered := js.Null()
	hover := func(e js.Value) {
		if area, _ := closest(e, "[data-tip]"); !area.Equal(hovered) {
			hovered = area
			showTip(area)
		}
	}
	on(document, "pointerdown", func(e js.Value) {
		hover(e)
		if held, _ = closest(e, "[data-handle]"); held.Truthy() {
			held.Call("setPointerCapture", e.Get("pointerId"))
		}
	})
	on(document, "pointermove", func(e js.Value) {
		if held.Truthy() {
			drag(e, true)
		} else {
			hover(e)
		}
	})
	on(document, "pointerup", func(e js.Value) {
		if held.Truthy() {
			drag(e, false)
		}
		held = js.Null()
	})
	on(document, "pointercancel", func(js.Value) { held = js.Null() })
	// Browsers do not apply touch-action to the parts of an SVG.
	on(document, "touchstart", func(e js.Value) {
		if _, ok := closest(e, "[data-handle], [data-drag=handle], [data-drag=paint]"); ok {
			e.Call("preventDefault")
		}
	})
	for _, event := range []string{"scroll", "focusout", "keydown"} {
		on(document, event, func(js.Value) {
			hovered = js.Null()
			showTip(hovered)
		})
	}
	tip := 0
	on(document, "keyup", func(e js.Value) {
		if chart := e.Get("target"); e.Get("key").String() == "Tab" && chart.Call("matches", "svg.chart").Bool() {
			tip = showNthTip(chart, 0)
		}
	})
	on(document, "keydown", func(e js.Value) {
		step, isArrow := arrows[e.Get("key").String()]
		if target := e.Get("target"); isArrow && data(target, "handle") != "" {
			e.Call("preventDefault")
			x, y := centre(target)
			p.moveHandle(target, x+8*float64(step[0]), y+8*float64(step[1]), false)
		} else if isArrow && step[1] == 0 && target.Call("matches", "svg.chart:focus-visible").Bool() {
			e.Call("preventDefault")
			tip = showNthTip(target, tip+step[0])
		}
	})
}

var arrows = map[string][2]int{"ArrowLeft": {-1, 0}, "ArrowRight": {1, 0}, "ArrowUp": {0, -1}, "ArrowDown": {0, 1}}

type box struct{ left, top, width, height float64 }

func boxOf(element js.Value) box {
	r := element.Call("getBoundingClientRect")
	return box{r.Get("left").Float(), r.Get("top").Float(), r.Get("width").Float(), r.Get("height").Float()}
}

func centre(element js.Value) (x, y float64) {
	b := boxOf(element)
	return b.left + b.width/2, b.top + b.height/2
}

// moveHandle turns a point of the window into the plot's own units.
func (p *page) moveHandle(handle js.Value, x, y float64, held bool) {
	plot := handle.Get("parentElement")
	if !handle.Get("isConnected").Bool() {
		return
	}
	b := boxOf(plot.Get("firstElementChild"))
	along := func(axis string, fraction float64) float64 {
		low, _ := strconv.ParseFloat(data(plot, axis+"0"), 64)
		high, _ := strconv.ParseFloat(data(plot, axis+"1"), 64)
		return low + (high-low)*min(max(fraction, 0), 1)
	}
	index, _ := strconv.Atoi(data(handle, "handle"))
	p.dispatch(ui.Moved{Param: data(plot, "handles"), Handle: index, Held: held,
		To: [2]float64{along("x", (x-b.left)/b.width), along("y", 1-(y-b.top)/b.height)}})
}

// showNthTip shows a chart's n-th set of values, and returns n within their number.
func showNthTip(chart js.Value, n int) int {
	areas := chart.Call("querySelectorAll", "[data-tip]")
	if count := areas.Length(); count > 0 {
		n = (n + count) % count
		showTip(areas.Index(n))
	}
	return n
}

// showTip shows the values of an area beside it, or hides them if it is null.
func showTip(area js.Value) {
	if old := window.Get("document").Call("querySelector", "[data-tip].lit"); old.Truthy() {
		old.Get("classList").Call("remove", "lit")
	}
	tip := element("tip")
	if tip.Set("hidden", area.IsNull()); area.IsNull() {
		return
	}
	area.Get("classList").Call("add", "lit")
	tip.Set("textContent", data(area, "tip"))
	b, size, room := boxOf(area), boxOf(tip), element("root").Get("clientWidth").Float()
	left := b.left + b.width + 8
	if left+size.width > room {
		left = max(b.left-size.width-8, 0)
	}
	tip.Get("style").Set("translate", fmt.Sprintf("%.0fpx %.0fpx", left, max(b.top, 0)))
}
