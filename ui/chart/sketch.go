package chart

import (
	"math"
	"strings"

	"example.com/polylab/ui/html"
)

// Sketch returns pen strokes as a square icon that they fill.
func Sketch(strokes [][][2]float64, side float64) *html.Node {
	low, high := [2]float64{math.Inf(1), math.Inf(1)}, [2]float64{math.Inf(-1), math.Inf(-1)}
	for _, stroke := range strokes {
		for _, p := range stroke {
			low, high = [2]float64{min(low[0], p[0]), min(low[1], p[1])}, [2]float64{max(high[0], p[0]), max(high[1], p[1])}
		}
	}
	zoom := (side - 10) / max(high[0]-low[0], high[1]-low[1], 1e-9)
	var path strings.Builder
	for _, stroke := range strokes {
		pen := "M"
		for _, p := range stroke {
			path.WriteString(pen + point(side/2+zoom*(p[0]-(low[0]+high[0])/2), side/2+zoom*(p[1]-(low[1]+high[1])/2)))
			pen = "L"
		}
		path.WriteString("h0")
	}
	return root(side, side, html.A("aria-hidden", true), html.A("stroke-linecap", "round"), Style{}.stroke(path.String()))
}
