//go:build js

package main

import (
	"fmt"
	"syscall/js"
)

// listenToCharts shows values on hover and on focus.
func (p *page) listenToCharts() {
	document := window.Get("document")
	// Only a pointer that moves shows values: one that rests would cover each new slide.
	hovered := js.Null()
	hover := func(e js.Value) {
		if area, _ := closest(e, "[data-tip]"); !area.Equal(hovered) {
			hovered = area
			showTip(area)
		}
	}
	on(document, "pointerdown", hover)
	on(document, "pointermove", hover)
	// Browsers do not apply touch-action to the parts of an SVG.
	on(document, "touchstart", func(e js.Value) {
		if _, ok := closest(e, "[data-drag=handle], [data-drag=paint]"); ok {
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
		if target := e.Get("target"); isArrow && step[1] == 0 && target.Call("matches", "svg.chart:focus-visible").Bool() {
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
