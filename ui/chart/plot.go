package chart

import (
	"cmp"
	"math"
	"slices"

	"example.com/polylab/ui/html"
)

// Plot shows series against two axes.
type Plot struct {
	Title  string
	X, Y   Axis
	Series []Series
	// Key explains, above the plot, what series of several colours have in common.
	Key []Series
	// Marks are vertical lines, and Levels horizontal ones.
	Marks, Levels []Mark
	// Handles are points that the visitor can move.
	Handles Handles
	// Pick, if not nil, makes a button of each position on the lines, and returns its event.
	Pick func(x float64) any
	// Still keeps the linear ranges as they are given, as handles need. Arrows show where a series leaves them.
	Still bool
	// Wide gives the plot a row to itself.
	Wide bool
	// Low makes it shorter, to stand beside maps. Moving leaves out the values on hover, for a frame of an animation.
	Low, Moving bool
	// Height, if not 0, is its height in pixels.
	Height float64
}

// Mark is a labelled line across a plot.
type Mark struct {
	At    float64
	Label string
	Color Color
}

func (p Plot) heading() string { return p.Title }

func (p Plot) span() (least, most float64) {
	if p.Wide {
		return 900, 2000
	}
	if p.Low {
		return 310, 760
	}
	return 330, 1400
}

func (p Plot) draw(width float64) (*html.Node, float64) {
	height := math.Round(min(max(0.56*width, 290), 390))
	if p.Low {
		height = math.Round(min(max(0.48*width, 190), 290))
	}
	height = cmp.Or(p.Height, height)
	x, y := p.scales()
	labelWidth := p.labelWidth(width)
	key, top := legend(p.Key, width)
	if labelWidth == 0 {
		key, top = legend(slices.Concat(p.Series, p.Key), width)
	}
	// The plot keeps its own height, however many lines the words around it take.
	xLines, yLines := max(len(wrap(x.Label, width)), 1), max(len(wrap(y.Label, width)), 1)
	y.to = top + float64(yLines)*lineHeight + 12
	y.from = height - 42 + max(y.to-4*lineHeight, 0)
	height = y.from + 42 + float64(xLines-1)*lineHeight
	yTicks := y.ticks(int((y.from - y.to) / 40))
	x.from, x.to = 38, width-max(labelWidth, 16)
	for _, t := range yTicks {
		x.from = max(x.from, textWidth(t.label)+8)
	}
	var series []*html.Node
	for _, s := range p.Series {
		series = append(series, s.draw(x, y))
	}
	// An inner svg clips; its margin leaves whole the points that lie on an edge.
	const margin = 5
	box := []float64{x.from - margin, y.to - margin, x.to - x.from + 2*margin, y.from - y.to + 2*margin}
	clipped := html.El("svg", html.A("x", box[0]), html.A("y", box[1]), html.A("width", box[2]), html.A("height", box[3]),
		html.A("viewBox", point(box[0], box[1])+","+point(box[2], box[3])), layer(series))
	var labels *html.Node
	if labelWidth > 0 {
		labels = endLabels(p.Series, x, y)
	}
	var values []*html.Node
	if !p.Moving {
		values = tips(p.Series, x, y, p.Pick)
	}
	return html.El("g", layer(key, axes(x, y, yTicks, width)), clipped, layer(p.annotations(x, y), labels), layer(values),
		p.Handles.draw(x, y)), height
}

func (p Plot) scales() (x, y scale) {
	var xs, ys []float64
	loose := false
	for _, s := range p.Series {
		xs, ys = append(xs, s.X...), slices.Concat(ys, s.Y, s.Low, s.High)
		loose = loose || s.Kind == Dots
		if s.Kind == Columns && len(s.X) > 0 {
			xs, ys = append(xs, slices.Min(s.X)-s.spacing()/2, slices.Max(s.X)+s.spacing()/2), append(ys, 0)
		}
	}
	if p.Still {
		return p.X.fit(nil, false), p.Y.fit(nil, false)
	}
	xs, ys = append(xs, p.X.reach(p.Marks)...), append(ys, p.Y.reach(p.Levels)...)
	return p.X.fit(xs, loose && !p.X.Log), p.Y.fit(ys, true)
}

// reach returns the places of the marks for which an axis makes room. One that has a range makes none.
func (a Axis) reach(marks []Mark) (places []float64) {
	for _, m := range marks {
		if a.Min >= a.Max {
			places = append(places, m.At)
		}
	}
	return places
}

// labelWidth returns the room for labels at the ends of the lines, or 0 if a legend must do.
func (p Plot) labelWidth(width float64) (room float64) {
	count := 0
	for _, s := range p.Series {
		if s.Label == "" {
			continue
		}
		if s.Kind == Dots || s.Kind == Columns {
			return 0
		}
		room, count = max(room, textWidth(s.Label)+24), count+1
	}
	if room > 0.27*width || count > 10 {
		return 0
	}
	return room
}

func axes(x, y scale, yTicks []tick, width float64) (nodes []*html.Node) {
	muted := fill(Muted)
	for _, t := range yTicks {
		row := y.pixel(t.value)
		nodes = append(nodes, line(x.from, row, x.to, row, Faint), text(x.from-6, row+4, "end", t.label, muted))
	}
	widest := 0.0
	for _, t := range x.ticks(int((x.to - x.from) / 58)) {
		widest = max(widest, textWidth(t.label))
	}
	// Names cannot be thinned out as numbers are, so crowded ones alternate between two rows.
	drop := 0.0
	if widest*float64(len(x.Names)) > x.to-x.from {
		drop = 12
	}
	for i, t := range x.ticks(int((x.to - x.from) / max(40, widest+18))) {
		column, foot := x.pixel(t.value), y.from+drop*float64(i%2)
		nodes = append(nodes, line(column, y.from, column, foot+4, Muted),
			text(min(column, width-textWidth(t.label)/2), foot+18-drop/3, "middle", t.label, muted))
	}
	for i, label := range wrap(x.Label, width) {
		middle := min((x.from+x.to)/2, width-textWidth(label)/2)
		nodes = append(nodes, text(middle, y.from+37+drop/3+float64(i)*lineHeight, "middle", label, muted))
	}
	above := wrap(y.Label, width)
	return append(nodes, line(x.from, y.from, x.to, y.from, Muted),
		paragraph(0, y.to-10-float64(len(above))*lineHeight, above, muted))
}

// Over returns p drawn over the series of an earlier plot, which fade and
// share one label. It reports false if their axes do not mean the same.
func (p Plot) Over(earlier Plot, label string) (Plot, bool) {
	var ghosts []Series
	for _, s := range earlier.Series {
		s.Style, s.Low, s.High, s.Label = s.Style.Fade().Dash(), nil, nil, ""
		ghosts = append(ghosts, s)
	}
	if len(ghosts) > 0 {
		ghosts[len(ghosts)-1].Label = label
	}
	p.Series = append(ghosts, p.Series...)
	p.X, p.Y = p.X.widen(earlier.X), p.Y.widen(earlier.Y)
	return p, p.X.Label == earlier.X.Label && p.Y.Label == earlier.Y.Label && slices.Equal(p.X.Names, earlier.X.Names)
}

func (a Axis) widen(other Axis) Axis {
	if a.Min < a.Max && other.Min < other.Max {
		a.Min, a.Max = min(a.Min, other.Min), max(a.Max, other.Max)
	}
	return a
}
