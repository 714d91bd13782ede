//go:build js

package main

import (
	"errors"
	"syscall/js"

	"example.com/polylab/ui"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/classroom"
	"example.com/polylab/ui/lesson"
	"example.com/polylab/ui/shelf"
	"example.com/polylab/wasm/port"
)

func (p *page) perform(effect ui.Effect) {
	switch e := effect.(type) {
	case ui.Visit:
		p.history.leave(p.state.Link.String())
		helpers.Call("visit", "#"+e.Link, e.Replace)
	case act.ScrollTo:
		p.scroll = func() { scrollTo(e.ID) }
	case ui.Fetch:
		go p.fetch(e)
	case shelf.Add:
		go p.write(e.Key, work().Call("add", e.Key, port.Array(e.Value)))
	case shelf.Put:
		value := js.Undefined()
		if e.Value != nil {
			value = port.Array(e.Value)
		}
		go p.write(e.Key, work().Call("put", e.Key, value))
	case act.Save:
		go p.expect(helpers.Call("save", e.Name, port.Array(e.Contents), e.Paint), nil, "save_failed")
	case classroom.Copy:
		go p.expect(helpers.Call("copy", e.Text), classroom.Copied(e), "copy_failed")
	case lesson.Read:
		go p.readLesson(e)
	case lesson.Pack:
		go p.packLesson(e)
	case lesson.Focus:
		p.focus(e.ID)
	case ui.Take:
		go take(e) // it answers at once, which must wait for this event to end
	case ui.Pack:
		p.pack(e)
	case ui.StoreSite:
		helpers.Call("storeSite")
	default:
		p.delegate(effect)
	}
}

// expect waits for a promise, then sends an event if there is one, or else says a phrase.
func (p *page) expect(promise js.Value, then any, otherwise string) {
	if _, err := port.Await(promise); err != nil {
		p.dispatch(act.Say(otherwise))
	} else if then != nil {
		p.dispatch(then)
	}
}

func (p *page) fetch(e ui.Fetch) {
	file, listed := p.catalog.Assets[e.Asset]
	if !listed {
		p.dispatch(ui.Fetched{Asset: e.Asset, Trouble: "missing"})
		return
	}
	progress := callback(func(fraction js.Value) { p.dispatch(ui.Fetching{Asset: e.Asset, Fraction: fraction.Float()}) })
	defer progress.Release()
	contents, err := port.Await(helpers.Call("fetchAsset", map[string]any{"URL": file.URL, "Length": file.Length, "Integrity": file.Integrity}, progress, e.Fresh))
	var thrown js.Error
	if errors.As(err, &thrown) {
		p.dispatch(ui.Fetched{Asset: e.Asset, Trouble: thrown.Get("message").String()})
	} else {
		p.dispatch(ui.Fetched{Asset: e.Asset, Contents: contents})
	}
}

func (p *page) watchSite() {
	helpers.Call("watchSite", callback(func(site js.Value) {
		p.dispatch(ui.SiteStored{Missing: int64(site.Get("missing").Int()), Total: int64(site.Get("total").Int()),
			Storing: site.Get("storing").Bool(), Trouble: site.Get("trouble").String()})
	}))
}
