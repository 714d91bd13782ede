package chart

import (
	"strconv"

	"example.com/polylab/ui/html"
)

// Sheet is rows of text, of which the first is a header. It stands for a table in an exported figure.
type Sheet [][]string

func (Sheet) heading() string { return "" }

func (Sheet) span() (least, most float64) { return 900, 2000 }

// columnSpace separates the columns of a sheet.
const columnSpace = 12

// columns gives each column room for its longest word, so that no number is
// broken, and shares what is left among those that have more to say.
func (s Sheet) columns(width float64) (rooms []float64, total float64) {
	rooms = make([]float64, len(s[0]))
	more, wanted := make([]float64, len(rooms)), 0.0
	for column := range rooms {
		whole := 0.0
		for _, row := range s {
			rooms[column] = max(rooms[column], min(longestWord(row[column]), 220))
			whole = max(whole, min(textWidth(row[column]), 400))
		}
		more[column] = whole - rooms[column] + 1
		total, wanted = total+bold*rooms[column]+columnSpace, wanted+more[column]
	}
	for column := range rooms {
		rooms[column] = bold*rooms[column] + max(width-total, 0)*more[column]/wanted
	}
	return rooms, max(total, width)
}

func (s Sheet) draw(width float64) (*html.Node, float64) {
	rooms, total := s.columns(width)
	var nodes []*html.Node
	top := 0.0
	for i, row := range s {
		weight, wider := 400, 1.0
		if i == 0 {
			weight, wider = 600, bold
		}
		left, tallest := 0.0, 1
		for column, cell := range row {
			lines := wrap(cell, rooms[column]/wider)
			nodes = append(nodes, paragraph(left, top, lines, html.A("font-weight", weight)))
			left, tallest = left+rooms[column]+columnSpace, max(tallest, len(lines))
		}
		top += float64(tallest)*lineHeight + 6
		nodes = append(nodes, line(0, top-2, total, top-2, Faint))
	}
	// A sheet whose words do not fit side by side is made smaller.
	zoom := width / total
	return layer(html.A("transform", "scale("+strconv.FormatFloat(zoom, 'f', 4, 64)+")"), nodes), zoom * top
}
