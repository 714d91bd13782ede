//go:build js

package main

import (
	"syscall/js"

	"example.com/polylab/ui"
)

// history remembers how far down each link the visitor was. The browser cannot
// restore that itself, since a chapter's figures are drawn only after Back has ended.
type history struct {
	here    string
	scrolls map[string]float64
	// followed says that the visitor has clicked a link, which starts afresh.
	followed bool
}

// leave notes the place in the link that is being left for another.
func (h *history) leave(next string) {
	h.scrolls[h.here], h.here = window.Get("scrollY").Float(), next
}

func (p *page) listenToHistory() {
	p.history.scrolls = map[string]float64{}
	window.Get("history").Set("scrollRestoration", "manual")
	on(window.Get("document"), "click", func(e js.Value) { _, p.history.followed = closest(e, "a[href^='#']") })
	arrive := func(js.Value) {
		p.dispatch(ui.Arrived{URL: window.Get("location").Get("href").String()})
		top, known := p.history.scrolls[p.state.Link.String()]
		if known && !p.history.followed && p.scroll != nil {
			p.scroll = func() { window.Call("scrollTo", 0, top) }
		}
		p.history.leave(p.state.Link.String())
		p.history.followed = false
	}
	arrive(js.Null())
	on(window, "hashchange", arrive)
}
