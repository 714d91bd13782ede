package chart

import (
	"cmp"
	"math"
	"strconv"

	"example.com/polylab/internal/contour"
	"example.com/polylab/ui/html"
)

// Diagram shows a network from left to right: a column of neurons for each layer, and the weights between them.
type Diagram struct {
	Title   string
	Columns []Column
	Edges   []Edge
	// Rows is the number of neurons for which a column has room, if that is more than any has.
	Rows int
	// Pull, if not nil, returns the event for an edge that has been dragged, or moved by a key, towards a new weight.
	Pull func(e Edge, weight float64, held bool) any
}

// Column is a layer, or as much of it as is drawn.
type Column struct {
	// Title goes above it, and Foot below.
	Title, Foot string
	Neurons     []Neuron
	// Buttons go under the title.
	Buttons []Button
}

// Neuron is a small map of what one neuron computes, or a box with a label.
type Neuron struct {
	Shades []Shade
	// Label is written in a box that has no shades, and otherwise to its left.
	Label string
	// Off fades it, and Chosen brings it out.
	Off, Chosen bool
	// Event, if not nil, makes it a button, which Name names.
	Event any
	Name  string
}

// Button is a small round button with a sign on it. One with no event is disabled.
type Button struct {
	Sign, Name string
	Event      any
}

// Edge is the weight from a neuron to one in the next column.
type Edge struct {
	// Column is that of the neuron which it leaves, and From and To count within the columns.
	Column, From, To int
	// Index is the caller's own number for it.
	Index  int
	Weight float64
	// Scale is the weight that is drawn at full width. If it is 0, that is 2.
	Scale float64
	// Color, if empty, is blue for a positive weight and orange for a negative one.
	Color  Color
	Chosen bool
	// Label is written on it, as a handle that the keyboard can reach and that Name names.
	Label, Name string
}

func (d Diagram) heading() string { return d.Title }

func (d Diagram) span() (least, most float64) { return 310, 760 }

// plan is where a diagram's parts go.
type plan struct {
	Diagram
	width, left, spacing float64
	// top and depth bound the neurons, whose boxes have some side.
	top, depth, side float64
}

func (d Diagram) plan(width float64) plan {
	p := plan{Diagram: d, width: width, side: 30}
	rows, labels := d.Rows, 0.0
	for _, c := range d.Columns {
		rows = max(rows, len(c.Neurons))
		if c.Title != "" {
			p.top = max(p.top, lineHeight+6)
		}
		if c.Buttons != nil {
			p.top = lineHeight + 34
		}
	}
	for _, n := range d.Columns[0].Neurons {
		if n.Shades != nil || n.Event != nil {
			labels = max(labels, textWidth(n.Label)+6)
		}
	}
	pitch := 34.0
	if rows <= 4 {
		p.side, pitch = 44, 82
	}
	gaps := float64(len(d.Columns) - 1)
	p.side = min(p.side, math.Floor((width-labels)/(1.5*gaps+1)))
	p.left, p.depth = labels+p.side/2+2, float64(rows)*pitch
	p.spacing = (width - p.left - p.side/2 - 2) / gaps
	return p
}

// centre returns the middle of a neuron. A column's neurons are evenly spaced about the diagram's middle.
func (p plan) centre(column, neuron int) (x, y float64) {
	count := float64(len(p.Columns[column].Neurons))
	pitch := min(p.depth/count, 3*p.side)
	return p.left + float64(column)*p.spacing, p.top + p.depth/2 + (float64(neuron)-(count-1)/2)*pitch
}

func (d Diagram) draw(width float64) (*html.Node, float64) {
	p := d.plan(width)
	height := p.top + p.depth
	var boxes, words, buttons []*html.Node
	for k, c := range d.Columns {
		x, _ := p.centre(k, 0)
		words = append(words, p.words(x, fontSize, c.Title), p.words(x, p.top+p.depth+fontSize, c.Foot))
		if c.Foot != "" {
			height = p.top + p.depth + lineHeight
		}
		radius := min(13, p.spacing/4-0.5)
		for i, b := range c.Buttons {
			buttons = append(buttons, b.draw(x+(2*float64(i)+1-float64(len(c.Buttons)))*(radius+0.5), lineHeight+14, radius))
		}
		for i, n := range c.Neurons {
			x, y := p.centre(k, i)
			boxes, buttons = append(boxes, n.draw(x, y, p.side)), append(buttons, n.button(x, y, p.side))
		}
	}
	return html.El("g", layer(p.edges()), p.surface(), layer(boxes), layer(words), html.El("g", buttons), html.El("g", p.handles())), height
}

// words centres a text over a column, as far as the diagram's sides allow.
func (p plan) words(x, y float64, content string) *html.Node {
	if content == "" {
		return nil
	}
	content = clip(content, p.spacing)
	half := textWidth(content) / 2
	return text(min(max(x, half), p.width-half), y, "middle", content, fill(Muted))
}

func (n Neuron) draw(x, y, side float64) *html.Node {
	stroke, thickness := Muted, 1.0
	if n.Chosen {
		stroke, thickness = Ink, 2.5
	}
	label := text(x, y+4.5, "middle", n.Label)
	if n.Shades != nil || n.Event != nil {
		label = text(x-side/2-5, y+4.5, "end", n.Label, fill(map[bool]Color{true: Muted, false: Ink}[n.Off]))
	}
	x, y = x-side/2, y-side/2
	zoom := html.A("transform", "translate("+point(x, y)+") scale("+strconv.FormatFloat(side/contour.Side, 'f', 3, 64)+")")
	opacity, dashes := "0.2", html.Attr{}
	if n.Off {
		opacity, dashes = "0.05", html.A("stroke-dasharray", "2 2")
	}
	return html.El("g", rect(x, y, side, side, fill(Paper)), html.El("g", zoom, shade(n.Shades, opacity)),
		rect(x, y, side, side, html.A("rx", 2), html.A("fill", "none"), html.A("stroke", stroke.paint()), html.A("stroke-width", thickness), dashes),
		html.If(n.Label != "", label))
}

func (n Neuron) button(x, y, side float64) *html.Node {
	if n.Event == nil {
		return nil
	}
	area := rect(x-side/2-2, y-side/2-2, side+4, side+4, html.A("fill", "transparent"))
	return html.El("rect", area.Attrs, pressable(n.Name), html.On{Event: n.Event}, html.A("aria-pressed", n.Chosen || n.Label != "" && !n.Off))
}

func (b Button) draw(x, y, radius float64) *html.Node {
	parts := []any{pressable(b.Name), html.Flag(pageOnly, true), html.A("aria-disabled", b.Event == nil)}
	ink := Ink
	if b.Event == nil {
		ink = Faint
	} else {
		parts = append(parts, html.On{Event: b.Event})
	}
	return html.El("g", append(parts,
		html.El("circle", html.A("cx", x), html.A("cy", y), html.A("r", radius-1), fill(Paper), html.A("stroke", cmp.Or(map[Color]Color{Ink: Muted}[ink], ink).paint())),
		text(x, y+4.5, "middle", b.Sign, fill(ink)))...)
}

func pressable(name string) []html.Attr {
	return []html.Attr{html.A("role", "button"), html.A("tabindex", 0), html.A("aria-label", name)}
}
