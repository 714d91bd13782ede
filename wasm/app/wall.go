//go:build js

package main

import (
	"strconv"
	"syscall/js"

	"example.com/polylab/ui"
	"example.com/polylab/ui/act"
	"example.com/polylab/wasm/port"
)

// wall is the page's side of the frame that wasm/wall draws in.
type wall struct {
	// frame is the iframe that has said it is ready, and sent what it was last given.
	frame js.Value
	sent  [2]int
}

func (p *page) listenToWall() {
	on(window, "message", func(e js.Value) {
		frame := element("wall")
		if frame.IsNull() || !helpers.Call("isFrom", e, frame).Bool() {
			return
		}
		switch message := e.Get("data"); message.Get("wall").String() {
		case "hello":
			tell(frame, map[string]any{"module": p.state.Asset(act.WallProgram)})
		case "ready":
			p.wall.frame, p.wall.sent = frame, [2]int{}
			p.feedWall()
			p.dispatch(ui.WallReady{})
		case "pick":
			// The presenter's keys are heard only while the focus is out of the frame.
			frame.Call("blur")
			p.dispatch(ui.Set{Param: "tile", Value: strconv.Itoa(message.Get("tile").Int())})
		case "failed":
			p.dispatch(ui.NoWall{})
		}
	})
}

func tell(frame js.Value, message map[string]any) {
	frame.Get("contentWindow").Call("postMessage", message, "/")
}

func (p *page) feedWall() {
	scene, version, tile := p.state.Scene()
	if now := [2]int{version, tile}; version > 0 && now != p.wall.sent && element("wall").Equal(p.wall.frame) {
		p.wall.sent = now
		tell(p.wall.frame, map[string]any{"scene": port.Array(scene.Encode()), "tile": tile})
	}
}
