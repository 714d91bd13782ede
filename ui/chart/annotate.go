package chart

import (
	"math"
	"slices"

	"example.com/polylab/ui/html"
)

// annotator writes labels inside a plot, each clear of those before it.
type annotator struct {
	x, y  scale
	taken []box
	// The labels are drawn over all the lines.
	lines, labels []*html.Node
}

// annotations returns the plot's levels and marks, and arrows for what its axes cannot hold.
func (p Plot) annotations(x, y scale) []*html.Node {
	a, dashes := annotator{x: x, y: y}, html.A("stroke-dasharray", "3 4")
	for _, m := range p.Levels {
		if finite(m.At) && y.beyond(m.At) == 0 {
			a.lines = append(a.lines, line(x.from, y.edge(m.At), x.to, y.edge(m.At), m.Color, dashes))
			a.label(m.Label, m.Color, x.from, y.edge(m.At))
		}
	}
	for _, m := range p.Marks {
		if finite(m.At) && x.beyond(m.At) == 0 {
			a.lines = append(a.lines, line(x.edge(m.At), y.from, x.edge(m.At), y.to, m.Color, dashes))
			a.label(m.Label, m.Color, x.edge(m.At), y.to)
		}
	}
	for _, s := range p.Series {
		a.arrows(s)
	}
	return append(a.lines, a.labels...)
}

// arrows points to the farthest value of each stretch of a series that is off
// the plot, and writes the farthest of all on each side.
func (a *annotator) arrows(s Series) {
	side := func(i int) int {
		if !s.has(i) {
			return 0
		}
		return a.y.beyond(s.Y[i])
	}
	farthest := map[int]int{}
	for i := 0; i < len(s.X); i++ {
		way, peak := side(i), i
		if way == 0 {
			continue
		}
		farther := func(j, k int) bool { return float64(way)*(s.Y[j]-s.Y[k]) > 0 }
		for ; s.Kind == Line && i+1 < len(s.X) && side(i+1) == way; i++ {
			if farther(i+1, peak) {
				peak = i + 1
			}
		}
		if best, found := farthest[way]; !found || farther(peak, best) {
			farthest[way] = peak
		}
		head := map[int]string{1: "m-4,0l4,-8l4,8z", -1: "m-4,0l4,8l4,-8z"}[way]
		path := html.A("d", "M"+point(a.x.edge(s.X[peak]), a.y.edge(s.Y[peak]))+head)
		a.lines = append(a.lines, html.El("path", path, fill(s.Style.Color), s.Style.opacity()))
	}
	for _, way := range []int{1, -1} {
		if i, found := farthest[way]; found && !s.Style.Thin {
			arrow := map[int]string{1: "↑", -1: "↓"}[way]
			a.label(arrow+a.y.spell(s.Y[i]), s.Style.Color, a.x.edge(s.X[i]), a.y.edge(s.Y[i]))
		}
	}
}

// label writes a text beside a point: on its right if there is room, and as near to its row as is free.
func (a *annotator) label(content string, c Color, column, row float64) {
	const space, leading = 5, 15
	anchor, start, room := "start", column+space, a.x.to-column
	if textWidth(content) > room && column-a.x.from > room {
		anchor, start, room = "end", column-space, column-a.x.from-space
	}
	lines, width := wrap(content, room), 0.0
	for _, l := range lines {
		width = max(width, textWidth(l))
	}
	place, height := box{left: start, right: start + width}, leading*float64(len(lines))
	if anchor == "end" {
		place = box{left: start - width, right: start}
	}
	// The rows are tried in turn: just above, just below, then farther and farther from the point.
	for try := 0.0; try < 2*(a.y.from-a.y.to) && lines != nil; try++ {
		place.top = row - 2 - height - math.Floor(try/2)
		if int(try)%2 == 1 {
			place.top = row + 2 + math.Floor(try/2)
		}
		place.bottom = place.top + height
		if place.top >= a.y.to-3 && place.bottom <= a.y.from && !slices.ContainsFunc(a.taken, place.overlaps) {
			a.taken = append(a.taken, place)
			for i, l := range lines {
				a.labels = append(a.labels, haloed(start, place.top+12+leading*float64(i), anchor, l, c))
			}
			return
		}
	}
}

// haloed returns a text that stays legible over lines.
func haloed(x, y float64, anchor, content string, c Color) *html.Node {
	return text(x, y, anchor, content, fill(c), html.A("stroke", Paper.paint()), html.A("stroke-width", 3),
		html.A("stroke-linejoin", "round"), html.A("paint-order", "stroke"))
}
