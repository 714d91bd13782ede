package diagram

import (
	"fmt"
	"math"
	"strings"

	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/html"
)

// width is that of every diagram, which a phone shows at about its own size.
const width = 360

// pen gathers the shapes of one diagram, and takes its labels in order. public/css/diagram.css gives their look.
type pen struct {
	shapes []*html.Node
	labels []string
	asked  int
}

func (p *pen) add(tag string, color chart.Color, class string, parts ...any) {
	p.shapes = append(p.shapes, html.El(tag, append([]any{html.Class(strings.TrimSpace(class + " " + string(color)))}, parts...)...))
}

func (p *pen) text(x, y float64, color chart.Color, words string) {
	p.add("text", color, "", html.A("x", x), html.A("y", y), words)
}

// label writes the next label, centred, with a new line at each slash.
func (p *pen) label(x, y float64, color chart.Color) {
	if p.asked++; p.asked > len(p.labels) {
		return
	}
	for i, line := range strings.Split(p.labels[p.asked-1], "/") {
		p.text(x, y+13*float64(i), color, strings.TrimSpace(line))
	}
}

// line draws through x, y, x, y, …
func (p *pen) line(color chart.Color, class string, xy ...float64) {
	var path []string
	for _, v := range xy {
		path = append(path, fmt.Sprint(math.Round(v*2)/2))
	}
	p.add("path", color, class, html.A("d", "M"+strings.Join(path, " ")))
}

func (p *pen) arrow(x1, y1, x2, y2 float64) {
	sin, cos := math.Sincos(math.Atan2(y2-y1, x2-x1))
	p.line(chart.Muted, "", x1, y1, x2, y2, x2-6*cos+3*sin, y2-6*sin-3*cos, x2, y2, x2-6*cos-3*sin, y2-6*sin+3*cos)
}

// box draws a rectangle by its centre.
func (p *pen) box(x, y, w, h float64, color chart.Color) {
	p.add("rect", color, "", html.A("x", x-w/2), html.A("y", y-h/2), html.A("width", w), html.A("height", h), html.A("rx", min(w/8, 4)))
}

func (p *pen) disc(x, y, r float64, color chart.Color, class string) {
	p.add("circle", color, class, html.A("cx", x), html.A("cy", y), html.A("r", r))
}

// graph draws f on [−1, 1] in a square about a centre.
func (p *pen) graph(x, y, half float64, color chart.Color, f func(float64) float64) {
	var xy []float64
	for i := -8.0; i <= 8; i++ {
		xy = append(xy, x+half*i/8, y-half*f(i/8))
	}
	p.line(color, "bold", xy...)
}

// network draws two inputs, some neurons and an output about a centre.
func (p *pen) network(x, y float64, neurons int, color chart.Color) {
	height := func(i int) float64 { return y + 48*(float64(i)+0.5)/float64(neurons) - 24 }
	for i := range neurons {
		p.line(color, "thin", x-26, y-10, x, height(i), x+26, y, x, height(i), x-26, y+10)
		p.disc(x, height(i), min(4, 18/float64(neurons)), color, "solid")
	}
	for _, end := range [][2]float64{{x - 26, y - 10}, {x - 26, y + 10}, {x + 26, y}} {
		p.disc(end[0], end[1], 3, color, "solid")
	}
}

// digit draws a 7 on a square of some side about a centre.
func (p *pen) digit(x, y, side float64) {
	p.box(x, y, side, side, chart.Muted)
	p.line(chart.Ink, "bold", x-side/4, y-side/4, x+side/4, y-side/4, x-side/12, y+side/3)
}

// stack draws some squares, one behind another.
func (p *pen) stack(x, y, side float64, count int, color chart.Color) {
	for i := range count {
		shift := 4 * (float64(count-1)/2 - float64(i))
		p.box(x+shift, y-shift, side, side, color)
	}
}

// scores draws a bar for each digit, with that of 7 in the lead.
func (p *pen) scores(x, y float64, color chart.Color) {
	for i, length := range []float64{3, 7, 9, 4, 2, 3, 2, 30, 3, 8} {
		p.line(color, "bold", x-15, y+5*float64(i)-22, x-15+length, y+5*float64(i)-22)
	}
}
