package chart

import (
	"cmp"
	"math"
	"strconv"

	"example.com/polylab/ui/html"
)

// ends returns where an edge leaves one box and meets the next.
func (p plan) ends(e Edge) (x0, y0, x1, y1 float64) {
	x0, y0 = p.centre(e.Column, e.From)
	x1, y1 = p.centre(e.Column+1, e.To)
	return x0 + p.side/2, y0, x1 - p.side/2, y1
}

// along returns the point a fraction t of the way along an edge, which is a Bézier curve that is level at both ends.
func (p plan) along(e Edge, t float64) (x, y float64) {
	x0, y0, x1, y1 := p.ends(e)
	return x0 + (x1-x0)*(1.5*t*(1-t)+t*t*t), y0 + (y1-y0)*t*t*(3-2*t)
}

func (p plan) appendCurve(path []byte, e Edge) []byte {
	x0, y0, x1, y1 := p.ends(e)
	middle := (x0 + x1) / 2
	for i, number := range [...]float64{x0, y0, middle, y0, middle, y1, x1, y1} {
		path = strconv.AppendInt(append(path, "M,C,,,,,"[i]), int64(number+0.5), 10)
	}
	return path
}

// edges draws all that look alike as one path, since there may be hundreds in every frame.
func (p plan) edges() (nodes []*html.Node) {
	const grades = 10
	type look struct {
		color Color
		grade int
	}
	var order []look
	paths := map[look][]byte{}
	for _, e := range p.Edges {
		l := look{e.Color, int(grades * min(math.Abs(e.Weight)/cmp.Or(e.Scale, 2), 1))}
		if l.color == "" {
			l.color = map[bool]Color{true: Orange, false: Blue}[e.Weight < 0]
		}
		if paths[l] == nil {
			order = append(order, l)
		}
		paths[l] = p.appendCurve(paths[l], e)
		if e.Chosen {
			nodes = append(nodes, html.El("path", html.A("d", string(p.appendCurve(nil, e))), html.A("stroke", Ink.paint()), html.A("stroke-width", 9), html.A("opacity", "0.3")))
		}
	}
	for _, l := range order {
		strength := float64(l.grade) / grades
		nodes = append(nodes, html.El("path", html.A("d", string(paths[l])), html.A("stroke", l.color.paint()),
			html.A("stroke-width", 0.7+4.3*strength*p.side/34), html.A("opacity", 0.35+0.5*strength)))
	}
	return []*html.Node{html.El("g", html.A("fill", "none"), nodes)}
}

// pull is the event of dragging an edge: the one that is given, or else the nearest to where the drag began.
type pull struct {
	plan
	edge *Edge
}

// Spelling implements [html.Spelled].
func (e pull) Spelling() string {
	if e.edge == nil {
		return "pull"
	}
	return "pull " + strconv.Itoa(e.edge.Index)
}

// Fill implements [html.Blank]. Right and up make a weight greater.
func (e pull) Fill(in html.Input) any {
	const pixelsToFullWidth = 160
	edge := e.edge
	if edge == nil {
		edge = e.nearest(in.From[0]*e.width, e.top+in.From[1]*e.depth)
	}
	if edge == nil {
		return nil
	}
	return e.Pull(*edge, edge.Weight+cmp.Or(edge.Scale, 2)*(in.Moved[0]-in.Moved[1])/pixelsToFullWidth, in.Held)
}

func (p plan) nearest(x, y float64) (found *Edge) {
	const reach, pieces = 12, 40
	least := float64(reach * reach)
	for i, e := range p.Edges {
		for k := range pieces + 1 {
			px, py := p.along(e, float64(k)/pieces)
			if square := (px-x)*(px-x) + (py-y)*(py-y); square < least {
				least, found = square, &p.Edges[i]
			}
		}
	}
	return found
}

// surface lies over the edges, and takes a drag on any of them.
func (p plan) surface() *html.Node {
	if p.Pull == nil {
		return html.El("g")
	}
	area := rect(0, p.top, p.width, p.depth, html.A("fill", "transparent"), html.A(html.DragAttr, "pull"))
	return html.El("rect", area.Attrs, html.On{Event: pull{plan: p}})
}

// handles writes the edges' labels near the ends from which they fan out.
func (p plan) handles() (nodes []*html.Node) {
	for i, e := range p.Edges {
		if e.Label == "" {
			continue
		}
		place := 0.5
		if len(p.Columns[e.Column+1].Neurons) > 1 {
			place = 0.31 + 0.1*float64(e.From%2) // neighbours then stand at different heights
		}
		x, y := p.along(e, place)
		parts := []any{html.A("data-edge", e.Index), html.A("role", "slider"), html.A("tabindex", 0), html.A("aria-label", e.Name),
			html.A("aria-valuenow", strconv.FormatFloat(e.Weight, 'g', 3, 64)), html.A(html.DragAttr, "handle")}
		if p.Pull != nil {
			parts = append(parts, html.On{Event: pull{p, &p.Edges[i]}})
		}
		nodes = append(nodes, html.El("g", append(parts,
			rect(x-21, y-11.5, 42, 23, html.A("rx", 11.5), fill(Paper), html.A("stroke", e.Color.paint()), html.A("stroke-width", 1.5)),
			text(x, y+4.5, "middle", e.Label, fill(e.Color), html.A("font-weight", 600)))...))
	}
	return nodes
}
