package chart

import (
	"math"
	"slices"
	"strconv"

	"example.com/polylab/ui/html"
)

// Handles are points that the visitor can drag, add by a tap beside them, and take away by a tap on one; or do all that by keys.
// Their plot must be still.
type Handles struct {
	// Points holds them as x, y, x, y, …
	Points []float64
	// Edit returns the event for other points. Without it there are no handles.
	Edit func(points []float64, held bool) any
	// Label names a handle for screen readers, and Add the place where one is added.
	Label, Add string
}

const handleRadius = 17

// grip is the event of one of the handles or, if Index is -1, of the plot around them.
type grip struct {
	Handles
	Index int
	x, y  scale
}

// Spelling implements [html.Spelled].
func (g grip) Spelling() string { return "grip " + strconv.Itoa(g.Index) }

// Fill implements [html.Blank].
func (g grip) Fill(in html.Input) any {
	points, tapped := slices.Clone(g.Points), in.Moved == [2]float64{}
	switch {
	case g.Index < 0 && !tapped:
		return nil
	case g.Index < 0 && in.To == [2]float64{}:
		return g.Edit(append(points, g.widestGap()...), false)
	case g.Index < 0:
		return g.Edit(append(points, g.x.value(in.To[0]), g.y.value(1-in.To[1])), false)
	case tapped:
		return g.Edit(slices.Delete(points, 2*g.Index, 2*g.Index+2), false)
	}
	for k, axis := range []scale{g.x, g.y} {
		moved := in.Moved[k] // by a key
		if in.From != in.To {
			moved = 2 * handleRadius * (in.To[k] - in.From[k]) // in the chart's units, at whatever size it is shown
		}
		at := &points[2*g.Index+k]
		*at = axis.value((axis.pixel(*at) + moved - axis.from) / (axis.to - axis.from))
	}
	return g.Edit(points, in.Held)
}

// value returns the value a fraction of the way along a linear scale, within its range.
func (s scale) value(fraction float64) float64 {
	return s.low + (s.high-s.low)*min(max(fraction, 0), 1)
}

// widestGap returns the point midway between the two neighbours that are farthest apart.
func (h Handles) widestGap() []float64 {
	middle, widest := []float64{0, 0}, 0.0
	for left := range slices.Chunk(h.Points, 2) {
		gap, next := math.Inf(1), left
		for right := range slices.Chunk(h.Points, 2) {
			if right[0] > left[0] && right[0]-left[0] < gap {
				gap, next = right[0]-left[0], right
			}
		}
		if next[0]-left[0] > widest {
			middle, widest = []float64{(left[0] + next[0]) / 2, (left[1] + next[1]) / 2}, gap
		}
	}
	return middle
}

func (h Handles) draw(x, y scale) *html.Node {
	if h.Edit == nil {
		return nil
	}
	area := rect(x.from, y.to, x.to-x.from, y.from-y.to, html.A("fill", "transparent"), html.A(html.DragAttr, "tap"))
	nodes := []*html.Node{html.El("rect", area.Attrs, pressable(h.Add), html.On{Event: grip{h, -1, x, y}})}
	for i := range len(h.Points) / 2 {
		px, py := h.Points[2*i], h.Points[2*i+1]
		nodes = append(nodes, at(x.edge(px), y.edge(py), html.A("data-handle", i), html.A(html.DragAttr, "handle"), html.On{Event: grip{h, i, x, y}},
			pressable(h.Label+" ("+x.spell(px)+", "+y.spell(py)+")"),
			html.El("circle", html.A("r", handleRadius), html.A("fill", "transparent")),
			html.El("circle", html.A("r", 6.5), fill(Ink), html.A("stroke", Paper.paint()), html.A("stroke-width", 2))))
	}
	return html.El("g", nodes)
}
