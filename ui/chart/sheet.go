package chart

import "example.com/polylab/ui/html"

// Sheet is rows of text, of which the first is a header. It stands for a table in an exported figure.
type Sheet [][]string

func (Sheet) heading() string { return "" }

func (Sheet) span() (least, most float64) { return 900, 2000 }

func (s Sheet) draw(width float64) (*html.Node, float64) {
	const space = 10
	wanted, total := make([]float64, len(s[0])), 0.0
	for column := range wanted {
		for _, row := range s {
			wanted[column] = min(max(wanted[column], textWidth(row[column])+space), 220)
		}
		total += wanted[column]
	}
	var nodes []*html.Node
	top := 0.0
	for i, row := range s {
		left, tallest := 0.0, 1
		for column, cell := range row {
			room := wanted[column] * width / total
			lines := wrap(cell, room-space+1)
			nodes = append(nodes, paragraph(left, top, lines, html.A("font-weight", map[bool]int{true: 600, false: 400}[i == 0])))
			left, tallest = left+room, max(tallest, len(lines))
		}
		top += float64(tallest)*lineHeight + 6
		nodes = append(nodes, line(0, top-2, width, top-2, Faint))
	}
	return layer(nodes), top
}
