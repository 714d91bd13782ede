//go:build js

package main

import (
	"errors"
	"syscall/js"

	"example.com/polylab/ui"
	"example.com/polylab/wasm/port"
)

func (p *page) perform(effect ui.Effect) {
	switch e := effect.(type) {
	case ui.Visit:
		helpers.Call("visit", "#"+e.Link, e.Replace)
	case ui.ScrollTo:
		p.scroll = &e
	case ui.Fetch:
		go p.fetch(e)
	case ui.Store:
		value := js.Undefined()
		if e.Value != nil {
			value = port.Array(e.Value)
		}
		go p.expect(helpers.Get("work").Call("store", e.Key, value), nil, "store_failed")
	case ui.Save:
		go p.expect(helpers.Call("save", e.Name, port.Array(e.Contents), e.Paint), nil, "save_failed")
	case ui.Copy:
		go p.expect(helpers.Call("copy", e.Text), ui.Copied(e), "copy_failed")
	case ui.StoreSite:
		helpers.Call("storeSite")
	default:
		p.delegate(effect)
	}
}

// expect waits for a promise, then sends an event if there is one, or else says a phrase.
func (p *page) expect(promise js.Value, then ui.Event, otherwise string) {
	if _, err := port.Await(promise); err != nil {
		p.dispatch(ui.Failed{Phrase: otherwise})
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

// restore reads what the browser has kept. If it keeps nothing, the visitor is told when there is something to keep.
func (p *page) restore() {
	helpers.Call("watchSite", callback(func(site js.Value) {
		p.dispatch(ui.SiteStored{Missing: int64(site.Get("missing").Int()), Total: int64(site.Get("total").Int()),
			Storing: site.Get("storing").Bool(), Trouble: site.Get("trouble").String()})
	}))
	entries, err := port.Await(helpers.Get("work").Call("stored"))
	if err != nil {
		return
	}
	values := map[string][]byte{}
	for i := range entries.Length() {
		values[entries.Index(i).Index(0).String()] = port.Bytes(entries.Index(i).Index(1))
	}
	p.dispatch(ui.Restored{Values: values})
}
