package chart

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/polylab/ui/html"
)

// Kind is how a series is drawn.
type Kind int

// The kinds of series.
const (
	Line    Kind = iota // a plain line
	Marked              // a line with a shape at each point
	Dots                // shapes alone
	Columns             // bars up from zero
)

// Series is a list of points. Those that are not finite are left out.
type Series struct {
	// Label names the series at its end, or in the legend. It may be empty.
	Label string
	Kind  Kind
	Style Style
	X, Y  []float64
	// Low and High, if given, bound a band around a line, or whiskers on dots and columns.
	Low, High []float64

	// In a comparison, tip names it on hover, and lead says that it stands for its value, whose place is given.
	tip   string
	lead  bool
	value int
}

func (s Series) has(i int) bool { return finite(s.X[i]) && finite(s.Y[i]) }

// spacing returns the least distance between neighbouring points.
func (s Series) spacing() float64 {
	least := math.Inf(1)
	for i := 1; i < len(s.X); i++ {
		if d := math.Abs(s.X[i] - s.X[i-1]); d > 0 {
			least = min(least, d)
		}
	}
	if !finite(least) {
		return 1
	}
	return least
}

func (s Series) draw(x, y scale) *html.Node {
	var stroke, shapes, whiskers strings.Builder
	var upper, lower []string
	joined, half := false, 0.0
	if s.Kind == Columns {
		half = min(0.42*(x.to-x.from)*(s.spacing()/(x.high-x.low)), 40)
	}
	for i := range s.X {
		if !s.has(i) {
			joined = false
			continue
		}
		px, py := x.pixel(s.X[i]), y.pixel(s.Y[i])
		switch s.Kind {
		case Columns:
			shapes.WriteString("M" + point(px-half, y.edge(0)) + "V" + html.Tenths(py) + "H" + html.Tenths(px+half) + "V" + html.Tenths(y.edge(0)) + "z")
		case Dots, Marked:
			shapes.WriteString(s.Style.outline(px, y.edge(s.Y[i]), len(s.X) > 60))
		}
		if s.Kind == Line || s.Kind == Marked {
			stroke.WriteString(map[bool]string{false: "M", true: "L"}[joined] + point(px, py))
			joined = true
		}
		if s.Low != nil && finite(s.Low[i]) && finite(s.High[i]) {
			upper, lower = append(upper, point(px, y.pixel(s.High[i]))), append(lower, point(px, y.pixel(s.Low[i])))
			whiskers.WriteString("M" + upper[len(upper)-1] + "L" + lower[len(lower)-1])
		}
	}
	var spread *html.Node
	if slices.Reverse(lower); len(upper) > 1 && stroke.Len() > 0 {
		spread = html.El("path", html.A("d", "M"+strings.Join(append(upper, lower...), "L")+"z"), fill(s.Style.Color), html.A("opacity", "0.16"))
	} else if len(upper) > 0 {
		spread = Style{Color: s.Style.Color, Thin: true}.stroke(whiskers.String())
	}
	return html.El("g", spread, s.Style.stroke(stroke.String()), s.Style.shapes(shapes.String()))
}

func (s Style) opacity() html.Attr {
	if s.Thin {
		return html.A("opacity", "0.55")
	}
	return html.Attr{}
}

func (s Style) stroke(path string) *html.Node {
	width, dashes := 2.2, html.Attr{}
	if s.Thin {
		width = 1.4
	}
	if s.Dashed {
		dashes = html.A("stroke-dasharray", "6 4")
	}
	return html.If(path != "", html.El("path", html.A("d", path), html.A("fill", "none"), html.A("stroke", s.Color.paint()),
		html.A("stroke-width", width), html.A("stroke-linejoin", "round"), dashes, s.opacity()))
}

func (s Style) shapes(path string) *html.Node {
	if s.Shape == Cross {
		s.Dashed = false
		return s.stroke(path)
	}
	return html.If(path != "", html.El("path", html.A("d", path), fill(s.Color), s.opacity()))
}

// outline returns the path of the style's shape around a point.
func (s Style) outline(x, y float64, crowded bool) string {
	outlines := [...]string{
		"m-3.4,0a3.4,3.4 0 1 0 6.8,0a3.4,3.4 0 1 0-6.8,0", "m-3,-3h6v6h-6z", "m0,-4.3l4.3,4.3l-4.3,4.3l-4.3,-4.3z",
		"m0,-4.2l4,7h-8z", "m-4,-4l8,8m0,-8l-8,8",
	}
	if crowded || s.Thin {
		outlines = [...]string{
			"m-2.2,0a2.2,2.2 0 1 0 4.4,0a2.2,2.2 0 1 0-4.4,0", "m-2,-2h4v4h-4z", "m0,-2.8l2.8,2.8l-2.8,2.8l-2.8,-2.8z",
			"m0,-2.8l2.6,4.6h-5.2z", "m-3,-3l6,6m0,-6l-6,6",
		}
	}
	return "M" + point(x, y) + outlines[s.Shape]
}

// sample returns a short piece of the series, from x to x+14, to stand beside its label.
func (s Series) sample(x, y float64) *html.Node {
	var stroke, shape *html.Node
	if s.Kind == Line || s.Kind == Marked {
		stroke = s.Style.stroke("M" + point(x, y) + "h16")
	}
	if s.Kind != Line {
		shape = s.Style.shapes(s.Style.outline(x+8, y, false))
	}
	return html.El("g", stroke, shape)
}

// legend lists the labelled series in rows, and returns their height.
func legend(series []Series, width float64) (*html.Node, float64) {
	var nodes []*html.Node
	x, y := 0.0, 0.0
	for _, s := range series {
		if s.Label == "" {
			continue
		}
		if x > 0 && x+20+textWidth(s.Label) > width {
			x, y = 0, y+lineHeight
		}
		lines := wrap(s.Label, width-20)
		nodes = append(nodes, s.sample(x, y+8), paragraph(x+20, y-1, lines, fill(s.Style.Color)))
		x, y = x+28+textWidth(s.Label), y+float64(len(lines)-1)*lineHeight
	}
	if nodes == nil {
		return nil, 0
	}
	return html.El("g", nodes), y + lineHeight + 4
}

// endLabels names each series level with its last point, pushing the names apart where they would touch.
func endLabels(series []Series, x, y scale) *html.Node {
	type label struct {
		Series
		row float64
	}
	var labels []label
	for _, s := range series {
		for i := len(s.X) - 1; i >= 0 && s.Label != ""; i-- {
			if s.has(i) {
				labels = append(labels, label{s, y.edge(s.Y[i])})
				break
			}
		}
	}
	slices.SortStableFunc(labels, func(a, b label) int { return cmp.Compare(a.row, b.row) })
	for i := 1; i < len(labels); i++ {
		labels[i].row = max(labels[i].row, labels[i-1].row+15)
	}
	var nodes []*html.Node
	floor := y.from
	for _, l := range slices.Backward(labels) {
		row := min(l.row, floor)
		floor = row - 15
		nodes = append(nodes, l.sample(x.to+6, row), text(x.to+25, row+4, "start", l.Label, fill(l.Style.Color)))
	}
	return html.El("g", nodes)
}
