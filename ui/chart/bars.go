package chart

import (
	"math"

	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// Bars shows a few named values as horizontal bars from zero, such as a model's scores.
type Bars struct {
	Title  string
	Names  []string
	Values []float64
	Color  Color
	// Axis spells the values, and may fix their range.
	Axis Axis
	// Lead brings out the largest value.
	Lead bool
}

func (b Bars) heading() string { return b.Title }

func (b Bars) span() (least, most float64) { return 150, 560 }

func (b Bars) draw(width float64) (*html.Node, float64) {
	const row = 19.0
	names, numbers, best := 0.0, 36.0, 0
	labels := make([]string, len(b.Values))
	for i, v := range b.Values {
		if labels[i] = b.Axis.spell(v); b.Lead {
			labels[i] = words.Fixed(v, 2)
		}
		if v > b.Values[best] {
			best = i
		}
		numbers = max(numbers, textWidth(labels[i]))
	}
	for _, name := range b.Names {
		names = min(max(names, textWidth(name)), 0.45*width)
	}
	x := b.Axis.fit(append([]float64{0}, b.Values...), false)
	x.from, x.to = names+8, width-numbers-6
	var nodes []*html.Node
	for i, name := range b.Names {
		y := float64(i) * row
		if i >= len(b.Values) || !finite(b.Values[i]) {
			nodes = append(nodes, text(names, y+14, "end", clip(name, names+1), fill(Muted)))
			continue
		}
		style, ink := Style{Color: b.Color, Thin: b.Lead && i != best}, fill(Ink)
		if style.Thin {
			ink = fill(Muted)
		}
		zero, end := x.edge(0), x.edge(b.Values[i])
		nodes = append(nodes, text(names, y+14, "end", clip(name, names+1), ink), text(width, y+14, "end", labels[i], ink),
			rect(min(zero, end), y+3, math.Abs(end-zero), row-6, fill(b.Color), style.opacity()))
	}
	height := row * float64(len(b.Names))
	return layer(line(x.edge(0), 0, x.edge(0), height, Faint), nodes), height
}
