//go:build js

package main

import (
	"maps"
	"slices"
	"syscall/js"
	"time"

	"example.com/polylab/ui"
	"example.com/polylab/ui/html"
	"example.com/polylab/wasm/port"
)

// screen is what the document shows, by region.
type screen struct {
	memo  html.Memo
	trees map[string]*html.Node
	// coming is the tree that a region is being changed to.
	coming *html.Node
	typing typing
}

// event returns the event that an element of the document sends, or nil.
func (s *screen) event(element js.Value) any {
	spelling := element.Call("getAttribute", html.EventAttr).String()
	sends := func(n *html.Node) bool {
		value, _ := n.Attr(html.EventAttr)
		return value == spelling
	}
	// An event's spelling is unique only within its figure.
	for _, tree := range append([]*html.Node{s.trees[figureOf(element)], s.coming}, slices.Collect(maps.Values(s.trees))...) {
		if found := tree.Find(sends); found != nil {
			return found.Event
		}
	}
	return nil
}

// newScreen describes the HTML as it was served: the first chapter's figures as
// the initial state draws them, and every other region empty.
func newScreen(initial ui.State) *screen {
	s := &screen{memo: html.Memo{}, trees: map[string]*html.Node{}}
	for _, region := range initial.Regions(s.memo, func() {}) {
		if s.trees[region.ID] = region.Draw(); s.trees[region.ID].Tag != "figure" {
			s.trees[region.ID] = html.El("div")
		}
	}
	return s
}

// render draws each new state, about once a frame, in tasks of a few milliseconds.
func (p *page) render() {
	s := p.screen
	// Stopping among a region's edits can show it half drawn, so that is a last resort.
	const slice, longSlice, frame = 4 * time.Millisecond, 12 * time.Millisecond, 16 * time.Millisecond
	for range p.dirty {
		p.update(ui.Drawing{})
		state, scroll, heard, start := p.state, p.scroll, p.heard, time.Now()
		began := start
		p.scroll = nil
		breathe := func(after time.Duration) {
			if time.Since(began) > after {
				port.Yield()
				began = time.Now()
			}
		}
		p.paintPad()
		// This is still the task of the event that changed the state, whose time is not known.
		breathe(-1)
		for _, region := range state.Regions(s.memo, func() { breathe(slice) }) {
			breathe(slice)
			tree := region.Draw()
			s.coming = tree
			breathe(slice)
			for _, edit := range html.Diff(s.trees[region.ID], tree) {
				s.apply(element(region.ID), edit)
				breathe(longSlice)
			}
			s.trees[region.ID] = tree
		}
		window.Get("document").Set("title", state.Title())
		element("boot").Set("hidden", true)
		p.paintPad()
		p.feedWall()
		if scroll != nil {
			scroll()
		}
		helpers.Set("drawn", heard)
		time.Sleep(max(frame-time.Since(start), slice))
	}
}

func (s *screen) apply(target js.Value, edit html.Edit) {
	for _, child := range edit.Path {
		// Something else, such as a browser extension, may have changed the document.
		if target = target.Get("children").Index(child); target.IsUndefined() {
			return
		}
	}
	if s.typing.edits(target, edit) {
		return
	}
	switch edit.Op {
	case html.SetAttr:
		target.Call("setAttribute", edit.Name, edit.Value)
		// Once the visitor has used a control, only its properties change what it shows.
		switch edit.Name {
		case "value":
			target.Set("value", edit.Value)
		case "selected":
			target.Set("selected", true)
		}
	case html.RemoveAttr:
		target.Call("removeAttribute", edit.Name)
	case html.SetInner:
		target.Set("innerHTML", edit.Value)
	case html.Replace:
		target.Set("outerHTML", edit.Value)
	case html.Append:
		target.Call("insertAdjacentHTML", "beforeend", edit.Value)
	case html.Remove:
		target.Call("remove")
	}
}

func scrollTo(id string) {
	if target := element(id); target.Truthy() {
		target.Call("scrollIntoView")
	} else {
		window.Call("scrollTo", 0, 0)
	}
}
