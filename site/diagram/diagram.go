// Package diagram draws the structures that the prose describes. They are built into the HTML, and show no results.
package diagram

import (
	"fmt"
	"math"

	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/html"
)

// all holds each diagram's drawing, which returns its height.
var all = map[string]func(*pen) float64{
	"neuron": neuron, "teacher": teacher, "bends": bends, "routes": routes, "filters": filters, "products": products,
	"average": average, "exact": exactFits, "clock": clock, "swap": swap, "columns": columns, "residual": residual,
}

// SVG returns a diagram with its labels, and a description for those who cannot see it.
func SVG(name, description string, labels []string) (string, error) {
	draw := all[name]
	if draw == nil {
		return "", fmt.Errorf("there is no diagram %q", name)
	}
	p := &pen{labels: labels}
	height := draw(p)
	if p.asked != len(labels) {
		return "", fmt.Errorf("the diagram %s takes %d labels, and has %d", name, p.asked, len(labels))
	}
	return html.El("svg", html.Class("diagram"), html.A("viewBox", fmt.Sprint("0 0 ", width, " ", height)),
		html.A("role", "img"), html.A("aria-label", description), p.shapes).String(), nil
}

func relu(z float64) float64   { return 1.4*max(z, 0) - 0.7 }
func square(z float64) float64 { return 1.5*z*z - 0.75 }

func neuron(p *pen) float64 {
	for i, color := range []chart.Color{chart.Green, chart.Gold, chart.Indigo} {
		y := 10 + 22*float64(i)
		p.text(18, y+4, chart.Ink, []string{"x₁", "x₂", "x₃"}[i])
		p.line(color, "bold", 32, y, 136, 32)
	}
	p.disc(150, 32, 16, chart.Ink, "")
	p.text(150, 36, chart.Ink, "+")
	p.arrow(170, 32, 218, 32)
	p.box(244, 32, 44, 44, chart.Ink)
	p.graph(244, 32, 16, chart.Purple, square)
	p.arrow(270, 32, 340, 32)
	for _, x := range []float64{70, 150, 244, 322} {
		p.label(x, 72, chart.Muted)
	}
	return 78
}

func teacher(p *pen) float64 {
	p.network(50, 28, 4, chart.Green)
	p.arrow(90, 28, 142, 28)
	p.box(180, 28, 56, 52, chart.Muted)
	for i, at := range [][2]float64{{164, 14}, {192, 12}, {178, 30}, {198, 42}, {162, 44}} {
		p.disc(at[0], at[1], 3, []chart.Color{chart.Blue, chart.Orange}[i%2], "solid")
	}
	p.arrow(218, 28, 266, 28)
	p.network(305, 28, 9, chart.Purple)
	p.label(50, 70, chart.Green)
	p.label(180, 70, chart.Muted)
	p.label(305, 70, chart.Purple)
	return 76
}

func bends(p *pen) float64 {
	for i, f := range []func(float64) float64{
		func(z float64) float64 { return (1 + z + z*z) / 3 }, func(z float64) float64 { return max(z, 0) },
		func(z float64) float64 { return 1 / (1 + math.Exp(-5*z)) }, func(z float64) float64 { return math.Tanh(3 * z) },
	} {
		x := 45 + 90*float64(i)
		p.line(chart.Muted, "thin", x-32, 32, x+32, 32, x, 32, x, 2, x, 62)
		p.graph(x, 32, 28, chart.Purple, f)
		p.label(x, 76, chart.Ink)
	}
	return 82
}

func routes(p *pen) float64 {
	p.digit(30, 62, 44)
	p.arrow(58, 52, 112, 30)
	p.arrow(58, 72, 112, 94)
	p.network(150, 26, 7, chart.Orange)
	p.label(150, 63, chart.Orange)
	p.box(150, 96, 64, 30, chart.Blue)
	p.text(150, 100, chart.Blue, "Xβ ≈ y")
	p.label(150, 125, chart.Blue)
	var steps []float64
	for i := range 12 {
		steps = append(steps, 186+8*float64(i), 26+2*float64(i)+float64(i%2)*7)
	}
	p.line(chart.Orange, "", steps...)
	p.arrow(188, 96, 274, 72)
	p.disc(302, 62, 22, chart.Ink, "")
	p.text(302, 66, chart.Ink, "= ?")
	return 130
}

func filters(p *pen) float64 {
	p.digit(28, 36, 50)
	p.box(36, 26, 14, 14, chart.Orange)
	p.line(chart.Orange, "thin", 43, 19, 96, 32, 43, 33)
	p.stack(108, 36, 38, 5, chart.Orange)
	p.arrow(140, 36, 160, 36)
	p.stack(188, 36, 20, 8, chart.Orange)
	p.arrow(216, 36, 234, 36)
	p.network(266, 36, 7, chart.Orange)
	p.scores(330, 36, chart.Orange)
	for _, x := range []float64{28, 108, 188, 262, 326} {
		p.label(x, 82, chart.Muted)
	}
	return 100
}

func products(p *pen) float64 {
	p.digit(30, 34, 54)
	p.box(40, 22, 16, 16, chart.Blue)
	p.line(chart.Blue, "thin", 48, 14, 82, 12, 82, 56, 48, 30)
	for i, name := range []string{"a", "b", "c", "d"} {
		x, y := 93+22*float64(i%2), 23+22*float64(i/2)
		p.box(x, y, 22, 22, chart.Blue)
		p.text(x, y+4, chart.Ink, name)
	}
	p.arrow(132, 34, 156, 34)
	p.text(212, 28, chart.Ink, "a, b, c, d,")
	p.text(212, 46, chart.Ink, "a·b, a·c, b·d, …")
	p.arrow(268, 34, 300, 34)
	p.scores(324, 34, chart.Blue)
	for _, x := range []float64{30, 104, 212, 320} {
		p.label(x, 78, chart.Muted)
	}
	return 96
}

func average(p *pen) float64 {
	for i := range 3 {
		y := 16 + 30*float64(i)
		p.stack(50, y, 16, 3, chart.Muted)
		p.arrow(76, y, 140, y)
		p.graph(168, y, 13, chart.Blue, func(z float64) float64 { return 0.6*z + 0.35*math.Sin(5*z+2.1*float64(i)) })
		p.arrow(194, y, 266, 40+6*float64(i))
	}
	p.graph(302, 46, 24, chart.Blue, func(z float64) float64 { return 0.6 * z })
	for _, x := range []float64{50, 168, 302} {
		p.label(x, 106, chart.Muted)
	}
	return 112
}

func exactFits(p *pen) float64 {
	p.line(chart.Blue, "bold", 20, 12, 340, 76)
	p.label(250, 28, chart.Blue)
	p.disc(90, 78, 3, chart.Ink, "solid")
	p.label(90, 96, chart.Muted)
	p.line(chart.Green, "", 90, 78, 100, 28)
	p.disc(100, 28, 5, chart.Green, "solid")
	p.label(112, 14, chart.Green)
	p.line(chart.Orange, "", 90, 78, 300, 68)
	p.disc(300, 68, 5, chart.Orange, "solid")
	p.label(296, 92, chart.Orange)
	return 102
}

func clock(p *pen) float64 {
	const hours, first, second = 31, 20, 15
	at := func(hour, radius float64) (x, y float64) {
		sin, cos := math.Sincos(2 * math.Pi * hour / hours)
		return 110 + radius*sin, 62 - radius*cos
	}
	for hour := range hours {
		x, y := at(float64(hour), 44)
		p.disc(x, y, 1.5, chart.Muted, "solid")
	}
	arc := func(from, to int, radius float64, color chart.Color) {
		var xy []float64
		for hour := from; hour <= to; hour++ {
			x, y := at(float64(hour), radius)
			xy = append(xy, x, y)
		}
		p.line(color, "bold", xy...)
	}
	arc(0, first, 36, chart.Blue)
	arc(first, first+second, 29, chart.Orange)
	for _, hour := range []int{0, first, (first + second) % hours} {
		x, y := at(float64(hour), 55)
		p.text(x, y+4, chart.Ink, fmt.Sprint(hour))
	}
	p.text(224, 66, chart.Blue, fmt.Sprint(first))
	p.text(252, 66, chart.Orange, fmt.Sprint("+ ", second))
	p.text(284, 66, chart.Ink, fmt.Sprint("= ", (first+second)%hours))
	return 112
}

func swap(p *pen) float64 {
	for i, f := range []func(float64) float64{relu, func(z float64) float64 { return 1.4*(z*z/2+z/2+1.0/16) - 0.7 }} {
		x, color := 88+184*float64(i), []chart.Color{chart.Orange, chart.Blue}[i]
		for _, y := range []float64{16, 46, 76} {
			p.line(chart.Muted, "thin", x-60, 32, x-13, y, x-60, 60)
			p.line(chart.Muted, "thin", x+13, y, x+56, 46)
			p.box(x, y, 26, 26, chart.Muted)
			p.graph(x, y, 10, color, f)
		}
		p.label(x, 106, color)
	}
	p.arrow(160, 46, 198, 46)
	return 112
}

func columns(p *pen) float64 {
	table := func(left float64, color chart.Color, names ...string) {
		for i, name := range names {
			p.text(left+26*float64(i), 12, color, name)
			p.box(left+26*float64(i), 42, 20, 48, color)
		}
	}
	table(20, chart.Ink, "x₁", "x₂")
	p.arrow(64, 42, 100, 42)
	table(118, chart.Blue, "1", "x₁", "x₂", "x₁²", "x₁x₂", "x₂²")
	p.text(288, 46, chart.Ink, "× β ≈")
	table(328, chart.Green, "y")
	p.label(34, 82, chart.Muted)
	p.label(184, 82, chart.Blue)
	p.label(324, 82, chart.Green)
	return 88
}

func residual(p *pen) float64 {
	p.arrow(30, 66, 330, 66)
	p.line(chart.Blue, "bold", 30, 66, 240, 14)
	p.line(chart.Orange, "bold", 240, 66, 240, 14)
	p.label(110, 28, chart.Blue)
	p.label(296, 42, chart.Orange)
	p.label(150, 84, chart.Muted)
	return 90
}
