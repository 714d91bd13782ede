package chart

import (
	"math"
	"strconv"

	"example.com/polylab/ui/html"
)

// Matrix is a confusion matrix: Counts[i][j] images of class i were taken for class j.
type Matrix struct {
	Title string
	// RowLabel and ColumnLabel say what the rows and the columns are.
	RowLabel, ColumnLabel string
	Classes               []string
	Counts                [][]int
}

func (m Matrix) heading() string { return m.Title }

func (m Matrix) span() (least, most float64) { return 380, 520 }

func (m Matrix) draw(width float64) (*html.Node, float64) {
	n, names := len(m.Classes), 0.0
	for _, name := range m.Classes {
		names = min(max(names, textWidth(name)), 76)
	}
	left := names + 24
	cell := min((width-left)/float64(max(n, 1)), 56)
	top, side := lineHeight+22, cell*float64(n)
	upright := names <= cell
	if !upright {
		top = lineHeight + names + 8
	}
	nodes := []*html.Node{
		text(left+side/2, 12, "middle", m.ColumnLabel, fill(Muted)),
		at(11, top+side/2, text(0, 0, "middle", m.RowLabel, fill(Muted), html.A("transform", "rotate(-90)"))),
	}
	every := int(math.Ceil(fontSize / cell))
	for i := 0; i < n; i += every {
		middle, name := (float64(i)+0.5)*cell, clip(m.Classes[i], names+1)
		head := text(left+middle, top-6, "middle", name)
		if !upright {
			head = at(left+middle+4, top-5, text(0, 0, "start", name, html.A("transform", "rotate(-90)")))
		}
		nodes = append(nodes, head, text(left-5, top+middle+4, "end", name))
	}
	picture, _ := m.shading().draw(side)
	return layer(nodes, at(left, top, picture, m.numbers(cell))), top + side
}

// shading is blue on the diagonal and orange off it, each up to its own largest count.
func (m Matrix) shading() Picture {
	most := map[bool]float64{}
	for i, row := range m.Counts {
		for j, count := range row {
			most[i == j] = max(most[i == j], float64(count), 1)
		}
	}
	p := Picture{Columns: len(m.Classes), Signed: true, Limit: 2.2}
	for i, row := range m.Counts {
		for j, count := range row {
			strength := math.Sqrt(float64(count) / most[i == j])
			if i != j {
				strength = -strength
			}
			p.Values = append(p.Values, strength)
		}
	}
	return p
}

func (m Matrix) numbers(cell float64) (nodes []*html.Node) {
	if cell < 14 {
		return nil
	}
	for i, row := range m.Counts {
		for j, count := range row {
			if count == 0 {
				continue
			}
			x, y, label := float64(j)*cell, float64(i)*cell, strconv.Itoa(count)
			size := min(12, 1.7*cell/float64(len(label)))
			nodes = append(nodes, text(x+cell/2, y+cell/2+size/3, "middle", label, html.A("font-size", size)),
				tip(x, y, cell, cell, named(m.RowLabel, m.Classes[i]), named(m.ColumnLabel, m.Classes[j]), label))
		}
	}
	return nodes
}
