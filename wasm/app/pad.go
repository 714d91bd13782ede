//go:build js

package main

import (
	"encoding/json"
	"fmt"
	"math"
	"syscall/js"
	"time"

	"honnef.co/go/js/dom/v2"

	"example.com/polylab/core/dataset"
	"example.com/polylab/ui/pad"
)

// canvas is the browser's side of the pad.
type canvas struct {
	// painted is the version of the ink that is on this element.
	element js.Value
	painted int
}

// listenToPad takes over from the page's script, which has followed the pen
// since the HTML arrived, and replays what it saw.
func (p *page) listenToPad() {
	var carried dataset.Drawing
	if json.Unmarshal([]byte(helpers.Call("carried").String()), &carried) == nil && len(carried) > 0 {
		p.dispatch(pad.Carried{Drawing: carried})
	}
	go p.runDemo()
	helpers.Call("followPen", callback(func(pen js.Value) {
		list := pen.Get("points")
		points := make([][2]float64, list.Length()/2)
		for i := range points {
			points[i] = [2]float64{list.Index(2 * i).Float(), list.Index(2*i + 1).Float()}
		}
		switch pen.Get("phase").String() {
		case "down":
			p.dispatch(pad.PenDown{At: points[0]})
		case "move":
			p.dispatch(pad.PenMoved{Through: points})
		default:
			p.dispatch(pad.PenUp{})
		}
	}))
}

// runDemo moves the pad's show on while it is in sight, until the visitor takes over.
func (p *page) runDemo() {
	const frame = 40 * time.Millisecond
	for p.state.Pad().Showing() {
		time.Sleep(frame)
		ink := window.Get("document").Call("querySelector", ":root[data-chapter=draw] .demo")
		if ink.IsNull() || window.Get("document").Get("hidden").Bool() || ink.Call("getBoundingClientRect").Get("bottom").Float() < 0 {
			time.Sleep(10 * frame)
		} else {
			p.dispatch(pad.Tick{Seconds: frame.Seconds()})
		}
	}
}

// paintPad draws the ink, or the test image, at the screen's own resolution.
func (p *page) paintPad() {
	canvas, ok := p.document.GetElementByID(pad.CanvasID).(*dom.HTMLCanvasElement)
	if !ok {
		return
	}
	ink, image, version := p.state.Ink()
	if version == p.canvas.painted && canvas.Underlying().Equal(p.canvas.element) {
		return
	}
	p.canvas.element, p.canvas.painted = canvas.Underlying(), version
	noted, _ := json.Marshal(p.state.Pad().Drawing) // its points are finite
	helpers.Call("noteDrawing", string(noted))
	side := math.Round(canvas.GetBoundingClientRect().Width() * window.Get("devicePixelRatio").Float())
	canvas.SetWidth(int(side))
	canvas.SetHeight(int(side))
	ctx := canvas.GetContext2d()
	edge := func(i int) float64 { return math.Round(float64(i) * side / dataset.Side) }
	for i, grey := range image {
		if x, y := i%dataset.Side, i/dataset.Side; grey > 0 {
			ctx.SetFillStyle(fmt.Sprintf("rgb(255 255 255/%.3f)", float64(grey)/255))
			ctx.FillRect(edge(x), edge(y), edge(x+1)-edge(x), edge(y+1)-edge(y))
		}
	}
	ctx.Scale(side, side)
	helpers.Call("dipPen", ctx.Value)
	for _, stroke := range ink.Drawing {
		ctx.MoveTo(stroke[0][0]-1e-4, stroke[0][1])
		for _, point := range stroke {
			ctx.LineTo(point[0], point[1])
		}
	}
	ctx.Stroke()
}
