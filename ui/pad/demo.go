package pad

import (
	"math"

	"example.com/polylab/core/dataset"
	"example.com/polylab/ui/html"
)

// demoDigits draw themselves until the visitor takes over. A stroke is a chain of cubic Bézier
// curves, in hundredths of the pad: a start, and then three points for each curve.
var demoDigits = [][][]float64{
	{{32, 27, 45, 12, 72, 17, 66, 33, 63, 42, 54, 47, 45, 48, 66, 46, 75, 58, 69, 70, 62, 85, 38, 86, 29, 74}},
	{{28, 24, 42, 23, 58, 23, 72, 21, 62, 40, 52, 60, 45, 82}, {38, 53, 48, 52, 60, 52, 70, 51}},
	{{31, 33, 36, 14, 68, 14, 67, 35, 66, 52, 42, 66, 29, 80, 44, 77, 58, 79, 74, 79}},
	{{66, 28, 58, 12, 30, 19, 36, 35, 41, 48, 68, 52, 67, 68, 66, 86, 33, 87, 33, 69, 33, 52, 62, 47, 66, 28}},
	{{40, 21, 39, 30, 37, 39, 35, 48, 52, 38, 71, 47, 69, 63, 67, 83, 42, 86, 30, 75}, {40, 21, 50, 21, 60, 20, 70, 20}},
	{{62, 19, 42, 25, 30, 48, 33, 66, 36, 87, 68, 85, 68, 64, 68, 45, 42, 45, 33, 63}},
}

// Each digit has a turn of some seconds, and is drawn in the first of them.
const demoTurn, demoDrawing = 3.6, 1.6

// demo returns the ink some seconds into the show. It starts with the first digit whole, as the style sheet has drawn it.
func demo(seconds float64) (ink dataset.Drawing, version int) {
	const pointsInCurve = 12
	turn, within := math.Modf((seconds + demoDrawing) / demoTurn)
	strokes, curves := demoDigits[int(turn)%len(demoDigits)], 0
	for _, s := range strokes {
		curves += len(s) / 6
	}
	points := 1 + int(math.Round(min(within*demoTurn/demoDrawing, 1)*float64(curves*pointsInCurve)))
	left := points
	for _, s := range strokes {
		var stroke [][2]float64
		for i := range min(left, len(s)/6*pointsInCurve+1) {
			curve := min(i/pointsInCurve, len(s)/6-1)
			stroke = append(stroke, bezier(s[6*curve:], float64(i-curve*pointsInCurve)/pointsInCurve))
		}
		if stroke != nil {
			ink, left = append(ink, stroke), left-len(stroke)+1
		}
		if left <= 1 {
			break
		}
	}
	return ink, 1000*int(turn) + points
}

func bezier(c []float64, t float64) (at [2]float64) {
	u := 1 - t
	for k := range at {
		at[k] = (u*u*u*c[k] + 3*u*u*t*c[2+k] + 3*u*t*t*c[4+k] + t*t*t*c[6+k]) / 100
	}
	return at
}

// viewDemo lays the show's ink over the pad.
func viewDemo(ink dataset.Drawing) *html.Node {
	var path string
	for _, stroke := range ink {
		path += "M"
		for _, p := range stroke {
			path += html.Tenths(100*p[0]) + "," + html.Tenths(100*p[1]) + " "
		}
	}
	return html.El("svg", html.Class("demo"), html.A("viewBox", "0 0 100 100"), html.A("aria-hidden", true),
		html.El("path", html.A("d", path), html.A("pathLength", 1)))
}
