//go:build js

package main

import (
	"syscall/js"

	"example.com/polylab/ui/shelf"
	"example.com/polylab/wasm/port"
)

// work returns the browser's store: see public/js/store.js.
func work() js.Value { return helpers.Get("work") }

// watchWork keeps the shelf in step with the store. If that cannot be read, the visitor is told when there is something to keep.
func (p *page) watchWork() {
	hear := callback(func(entries js.Value) {
		values := map[string][]byte{}
		for i := range entries.Length() {
			key, value := entries.Index(i).Index(0).String(), entries.Index(i).Index(1)
			values[key] = nil
			if !value.IsUndefined() {
				values[key] = port.Bytes(value)
			}
		}
		p.dispatch(shelf.Stored{Values: values})
	})
	work().Call("watch", hear, callback(func(lasting js.Value) { p.dispatch(shelf.Promised{Lasting: lasting.Bool()}) }))
}

// write waits for a change to the store, whose outcome the watcher hears unless it fails.
func (p *page) write(key string, change js.Value) {
	if _, err := port.Await(change); err != nil {
		p.dispatch(shelf.NotStored{Key: key})
	}
}
