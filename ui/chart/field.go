package chart

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"example.com/polylab/internal/contour"
	"example.com/polylab/ui/html"
)

// Field shows a function on a square as layers of colour, with points on it.
// Its paths are those of package contour, so it is smooth at any size.
type Field struct {
	Title, Caption string
	Shades         []Shade
	// Boundary is drawn as a solid line, and Rival as a dashed one.
	Boundary, Rival string
	Spots           []Spots
	// Paint, if not nil, is the event that a pointer sends from the square. It keeps a finger from scrolling.
	Paint html.Blank
	// Nib is the brush for the keyboard, if it has an event.
	Nib Nib
	// Least and Size bound the side in pixels. If they are 0, they are 150 and 420.
	Least, Size float64
}

// Nib is a ring at a point of [−1, 1]², seen while it has the focus. Arrow keys and Enter send its event.
type Nib struct {
	Name  string
	At    [2]float64
	Event html.Blank
}

func (n Nib) draw(side float64) *html.Node {
	if n.Event == nil {
		return nil
	}
	return html.El("circle", html.Class("nib"), html.A("cx", side*(1+n.At[0])/2), html.A("cy", side*(1-n.At[1])/2), html.A("r", 7),
		html.A("fill", "transparent"), html.A("role", "button"), html.A("tabindex", 0), html.A("aria-label", n.Name),
		html.A(html.DragAttr, "handle"), html.On{Event: n.Event})
}

// Shade is a translucent layer, so that colour deepens where several lie.
type Shade struct {
	Path  string
	Color Color
}

// Spots is a path of dots, to be drawn in a style. Thin ones are hollow.
type Spots struct {
	Path  string
	Style Style
}

func (f Field) heading() string { return f.Title }

func (f Field) span() (least, most float64) {
	most = cmp.Or(f.Size, 420)
	return min(cmp.Or(f.Least, 150), most), most
}

func (f Field) draw(width float64) (*html.Node, float64) {
	pixel := contour.Side / width
	outline := func(path string, attrs ...html.Attr) *html.Node {
		return html.If(path != "", html.El("path", html.A("d", path), html.A("fill", "none"), html.A("stroke-linejoin", "round"), attrs))
	}
	dashes := html.A("stroke-dasharray", point(4*pixel, 3*pixel))
	var spots []*html.Node
	for _, s := range f.Spots {
		spots = append(spots, s.draw(pixel*min(max(width/85, 2), 3.8), pixel))
	}
	square := html.El("svg", html.A("width", width), html.A("height", width), html.A("viewBox", "0 0 "+point(contour.Side, contour.Side)),
		layer(shade(f.Shades, "0.13"),
			outline(f.Rival, html.A("stroke", Purple.paint()), html.A("stroke-width", 1.6*pixel), dashes),
			outline(f.Boundary, html.A("stroke", Ink.paint()), html.A("stroke-width", 1.3*pixel))),
		layer(spots))
	var surface *html.Node
	if f.Paint != nil {
		surface = rect(0, 0, width, width, html.A("fill", "transparent"), html.A(html.DragAttr, "paint"))
		surface = html.El("rect", surface.Attrs, html.On{Event: f.Paint})
	}
	// The caption's two lines are kept for it, since it changes as the picture does.
	lines, size := squeeze(f.Caption, width+4)
	var caption []*html.Node
	for i, l := range lines {
		caption = append(caption, text(width/2, width+16+float64(i)*15, "middle", l, fill(Muted), size))
	}
	height := width
	if f.Caption != "" {
		height += 4 + 15*float64(max(len(lines), 2))
	}
	frame := rect(0.5, 0.5, width-1, width-1, html.A("fill", "none"), html.A("stroke", Muted.paint()), html.A("stroke-opacity", "0.5"))
	return html.El("g", square, frame, layer(caption), surface, f.Nib.draw(width)), height
}

func shade(shades []Shade, opacity string) *html.Node {
	paths := make([]*html.Node, len(shades))
	for i, s := range shades {
		paths[i] = html.El("path", html.A("d", s.Path), fill(s.Color))
	}
	return html.El("g", html.A("fill-opacity", opacity), paths)
}

// draw gives each dot the style's shape, of some radius.
func (s Spots) draw(radius, pixel float64) *html.Node {
	r := int(radius + 0.5)
	shape := [...]string{
		Circle:   fmt.Sprintf("m-%[1]d,0a%[1]d,%[1]d 0 1 0 %[2]d,0a%[1]d,%[1]d 0 1 0-%[2]d,0z", r, 2*r),
		Square:   fmt.Sprintf("m-%[1]d,-%[1]dv%[2]dh%[2]dv-%[2]dz", r*9/10, r*9/10*2),
		Diamond:  fmt.Sprintf("m0,-%[1]dl-%[1]d,%[1]d,%[1]d,%[1]d,%[1]d,-%[1]dz", r*13/10),
		Triangle: fmt.Sprintf("m0,-%[1]dl-%[1]d,%[2]dh%[3]dz", r*12/10, 2*r, r*12/10*2),
	}[s.Style.Shape]
	inner, outer := s.Style.Color, Paper
	if s.Style.Thin {
		inner, outer = outer, inner
	}
	return html.El("path", html.A("d", strings.ReplaceAll(s.Path, "z", shape)), fill(inner), html.A("stroke", outer.paint()),
		html.A("stroke-width", strconv.Itoa(int(0.6*pixel+0.5))))
}

// Icon returns some spots alone, as a square of some side that is only a decoration.
func Icon(side float64, spots []Spots) *html.Node {
	var paths []*html.Node
	for _, s := range spots {
		paths = append(paths, s.draw(1.5*contour.Side/side, 0))
	}
	return html.El("svg", html.A("width", side), html.A("height", side), html.A("viewBox", "0 0 "+point(contour.Side, contour.Side)), html.A("aria-hidden", true), paths)
}
