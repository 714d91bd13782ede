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
	sent  ui.WallView
}

func (p *page) listenToWall() {
	on(window, "message", func(e js.Value) {
		frame := element("wall")
		if frame.IsNull() || !helpers.Call("isFrom", e, frame).Bool() {
			return
		}
		switch message := e.Get("data"); message.Get("wall").String() {
		case "hello":
			go p.startWall(frame)
		case "ready":
			p.wall.frame, p.wall.sent = frame, ui.WallView{}
			p.feedWall()
			p.dispatch(ui.WallReady{})
		case "pick":
			// The presenter's keys are heard only while the focus is out of the frame.
			frame.Call("blur")
			p.dispatch(ui.Set{Param: "tile", Value: strconv.Itoa(message.Get("tile").Int())})
		case "zoom":
			p.dispatch(ui.ZoomWall{Steps: message.Get("steps").Int()})
		case "failed":
			p.dispatch(ui.NoWall{})
		}
	})
}

// startWall has the wall's program compiled, for the frame alone to hold.
func (p *page) startWall(frame js.Value) {
	progress := callback(func(js.Value) {})
	defer progress.Release()
	module, err := port.Await(helpers.Call("fetchAsset", p.state.Asset(act.WallProgram), progress, false))
	switch {
	case !element("wall").Equal(frame): // the visitor has moved on
	case err != nil:
		p.dispatch(ui.NoWall{})
	default:
		tell(frame, map[string]any{"module": module})
	}
}

func tell(frame js.Value, message map[string]any) {
	frame.Get("contentWindow").Call("postMessage", message, "/")
}

func (p *page) feedWall() {
	view, result := p.state.Scene()
	if view.Version == 0 || view == p.wall.sent || !element("wall").Equal(p.wall.frame) {
		return
	}
	p.wall.sent = view
	tell(p.wall.frame, map[string]any{"scene": port.Array(ui.PackScene(result)), "tile": view.Tile, "differ": view.Differ})
}
