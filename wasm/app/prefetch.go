//go:build js

package main

import (
	"syscall/js"

	"example.com/polylab/ui"
)

// listenToReading tells the state what decides whether to fetch the next chapter early.
func (p *page) listenToReading() {
	if connection := window.Get("navigator").Get("connection"); connection.Truthy() && connection.Get("saveData").Truthy() {
		p.update(ui.SaveData{})
	}
	told := ""
	window.Call("addEventListener", "scroll", callback(func(js.Value) {
		if chapter := p.state.Link.Spec.Name; chapter != told {
			top := window.Get("scrollY").Float()
			if top > 0 && top+window.Get("innerHeight").Float() > element("root").Get("scrollHeight").Float()/2 {
				told = chapter
				p.update(ui.HalfRead{})
			}
		}
	}))
}
