//go:build js

package main

import (
	"strings"
	"syscall/js"

	"example.com/polylab/ui"
)

// listenToFolds follows the folded figures, some of which the visitor may have opened before the program came.
func (p *page) listenToFolds() {
	tell := func(fold js.Value) {
		p.dispatch(ui.Fold{Figure: strings.TrimPrefix(fold.Get("id").String(), "panel-"), Open: fold.Get("open").Bool()})
	}
	document := window.Get("document")
	early := document.Call("querySelectorAll", ".fold[open]")
	for i := range early.Length() {
		tell(early.Index(i))
	}
	on(document, "toggle", func(e js.Value) {
		if target := e.Get("target"); target.Call("matches", ".fold").Bool() {
			tell(target)
		}
	})
}
