package chart

import (
	"math"
	"strconv"

	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// Tally compares two counts, as blocks with a cell for each thing.
type Tally struct {
	Title string
	Piles [2]Pile
}

// Pile is a count of something.
type Pile struct {
	Count int
	Name  string
	Color Color
}

func (t Tally) heading() string { return t.Title }

func (t Tally) span() (least, most float64) { return 150, 420 }

// draw stands both blocks on one floor. They are equally wide, so their heights are as their counts.
func (t Tally) draw(width float64) (*html.Node, float64) {
	const space = 12
	half, depth := (width-space)/2, width-24
	largest := float64(max(t.Piles[0].Count, t.Piles[1].Count, 200))
	columns := math.Ceil(math.Sqrt(largest * half / depth))
	cell := min(half/columns, depth/math.Ceil(largest/columns))
	var nodes []*html.Node
	for i, p := range t.Piles {
		left, count := float64(i)*(half+space), float64(p.Count)
		block := rect(left, depth-max(cell*count/columns, 1), cell*columns, max(cell*count/columns, 1), fill(p.Color))
		if cell >= 2.5 {
			var rows string
			for row := 0.0; row*columns < count; row++ {
				rows += "M" + point(left, depth-(row+0.5)*cell) + "h" + html.Tenths(cell*min(columns, count-row*columns))
			}
			dashes := strconv.FormatFloat(0.8*cell, 'f', 3, 64) + " " + strconv.FormatFloat(0.2*cell, 'f', 3, 64)
			block = html.El("path", html.A("d", rows), html.A("stroke", p.Color.paint()), html.A("stroke-width", 0.8*cell), html.A("stroke-dasharray", dashes))
		}
		name, size := squeeze(p.Name, half+space/2)
		nodes = append(nodes, block, text(left, depth+20, "start", words.Count(p.Count), fill(p.Color), html.A("font-size", min(20, half/5)), html.A("font-weight", 700)),
			paragraph(left, depth+24, name, fill(Muted), size))
	}
	return layer(nodes), depth + 24 + 2*lineHeight
}
