package chart

import (
	"cmp"
	"math"
	"strconv"

	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// Picture shows a grid of numbers, such as an image, a heat map or a matrix.
// It is drawn as vectors, so keep it to about 64×64 cells.
type Picture struct {
	Title string
	// Caption goes under the picture, in CaptionColor.
	Caption      string
	CaptionColor Color
	// Values holds the cells row by row, from the top, Columns to a row.
	Values  []float64
	Columns int
	// Signed shows positive values in blue and negative ones in orange on the
	// page's own background. Otherwise they run from black at 0 to white.
	Signed bool
	// Limit is the value drawn at full strength. If it is 0, the largest is.
	Limit float64
	// Key adds a bar that says what the colours mean.
	Key bool
	// Dots and Links are drawn on top, as (x, y) and (x₁, y₁, x₂, y₂) in
	// fractions of the picture from its top left.
	Dots  [][2]float64
	Links []Link
	// Least and Size bound the side in pixels. If they are 0, they are 150 and 300.
	Least, Size float64
}

// Link is a line over a picture.
type Link struct {
	From, To [2]float64
	Color    Color
}

// Image returns the picture of a square image, where 255 is white.
func Image(pixels []uint8) Picture {
	p := Grid(pixels, int(math.Sqrt(float64(len(pixels)))))
	p.Limit = 255
	return p
}

// Grid returns the picture of any numbers.
func Grid[T uint8 | float32 | float64](values []T, columns int) Picture {
	p := Picture{Columns: columns, Values: make([]float64, len(values))}
	for i, v := range values {
		p.Values[i] = float64(v)
	}
	return p
}

func (p Picture) heading() string { return p.Title }

func (p Picture) span() (least, most float64) {
	most = cmp.Or(p.Size, 300)
	return min(cmp.Or(p.Least, 150), most), most
}

func (p Picture) limit() float64 {
	limit := p.Limit
	for _, v := range p.Values {
		if v < 0 {
			v = -v
		}
		if p.Limit == 0 && v > limit && v <= math.MaxFloat64 {
			limit = v
		}
	}
	return limit
}

func (p Picture) draw(width float64) (*html.Node, float64) {
	columns := max(p.Columns, 1)
	height := width
	if len(p.Values) > 0 {
		height = width * float64(len(p.Values)/columns) / float64(columns)
	}
	ground := rect(0, 0, width, height, html.A("fill", "#000"))
	if p.Signed {
		ground = rect(0.5, 0.5, width-1, height-1, fill(Paper), html.A("stroke", Faint.paint()))
	}
	zoom := html.A("transform", "scale("+strconv.FormatFloat(width/float64(columns), 'f', 4, 64)+")")
	nodes := []*html.Node{ground, html.El("g", zoom, html.A("shape-rendering", "crispEdges"), p.cells())}
	for _, l := range p.Links {
		nodes = append(nodes, line(l.From[0]*width, l.From[1]*height, l.To[0]*width, l.To[1]*height, l.Color,
			html.A("stroke-width", 4), html.A("stroke-linecap", "round")))
	}
	dots := ""
	for _, d := range p.Dots {
		dots += Style{}.outline(d[0]*width, d[1]*height, len(p.Dots) > 60)
	}
	nodes = append(nodes, html.If(dots != "", html.El("path", html.A("d", dots), html.A("stroke", Paper.paint()))))
	if p.Key {
		nodes = append(nodes, at(0, height+6, p.key(width)))
		height += 30
	}
	caption, size := squeeze(p.Caption, width+4)
	for i, l := range caption {
		nodes = append(nodes, text(width/2, height+15+float64(i)*15, "middle", l, fill(p.CaptionColor), size))
	}
	return layer(nodes), height + float64(len(caption))*15 + math.Min(float64(len(caption)), 1)*4
}

// shades is the number of strengths of each colour.
const shades = 16

// shading returns each cell's shade, from -shades to shades. It makes no call
// for a cell, since calls are slow in WebAssembly and a figure has many thousands.
func (p Picture) shading() []int {
	unit, cells := p.limit()/shades, make([]int, len(p.Values))
	for i, v := range p.Values {
		switch strength := v / unit; {
		case strength >= shades:
			cells[i] = shades
		case strength > 0:
			cells[i] = int(strength + 0.5)
		case strength <= -shades && p.Signed:
			cells[i] = -shades
		case strength < 0 && p.Signed:
			cells[i] = int(strength - 0.5)
		}
	}
	return cells
}

// cells returns one path for each shade, made of the horizontal runs of cells that have it.
func (p Picture) cells() (nodes []*html.Node) {
	cells, numerals := p.shading(), make([]string, max(p.Columns, len(p.Values)/max(p.Columns, 1))+1)
	for n := range numerals {
		numerals[n] = strconv.Itoa(n)
	}
	var paths [2*shades + 1][]byte
	for i, run := 0, 0; i < len(cells); i += run {
		for run = 1; (i+run)%p.Columns != 0 && i+run < len(cells) && cells[i+run] == cells[i]; {
			run++
		}
		if d := &paths[cells[i]+shades]; cells[i] != 0 {
			*d = append(*d, "M"+numerals[i%p.Columns]+","+numerals[i/p.Columns]+"h"+numerals[run]+"v1H"+numerals[i%p.Columns]...)
		}
	}
	for i, d := range paths {
		if s := i - shades; d != nil {
			color := html.A("fill", "#fff")
			if p.Signed {
				color = fill(map[bool]Color{true: Blue, false: Orange}[s > 0])
			}
			nodes = append(nodes, html.El("path", html.A("d", string(d)), color,
				html.A("fill-opacity", strconv.FormatFloat(math.Abs(float64(s))/shades, 'f', 3, 64))))
		}
	}
	return nodes
}

func (p Picture) key(width float64) *html.Node {
	ramp, lowest := Picture{Signed: p.Signed, Limit: shades}, 0
	if p.Signed {
		lowest = -shades
	}
	for s := lowest; s <= shades; s++ {
		ramp.Values = append(ramp.Values, float64(s))
	}
	ramp.Columns = len(ramp.Values)
	zoom := html.A("transform", "scale("+strconv.FormatFloat(width/float64(ramp.Columns), 'f', 4, 64)+",7)")
	low, high := words.Number(p.limit()*float64(lowest)/shades), words.Number(p.limit())
	if p.Signed && textWidth(low+"  "+high) > width {
		low, high = "−", "+"+high // the ends differ only in sign
	}
	return html.El("g", html.If(!p.Signed, rect(0, 0, width, 7, html.A("fill", "#000"))),
		html.El("g", zoom, html.A("shape-rendering", "crispEdges"), ramp.cells()),
		text(0, 21, "start", low, fill(Muted)), text(width, 21, "end", high, fill(Muted)))
}

// Gallery shows many small pictures in rows. Their titles are not shown.
type Gallery struct {
	Title    string
	Pictures []Picture
	// Size is the least side of a picture in pixels. If it is 0, that is 60.
	Size float64
}

func (g Gallery) heading() string { return g.Title }

func (g Gallery) span() (least, most float64) { return 330, 2000 }

func (g Gallery) draw(width float64) (*html.Node, float64) {
	const space = 8
	size := cmp.Or(g.Size, 60)
	fit := max(int((width+space)/(size+space)), 1)
	rows := max((len(g.Pictures)+fit-1)/fit, 1)
	perRow := max((len(g.Pictures)+rows-1)/rows, 1)
	size = math.Floor(min((width+space)/float64(perRow)-space, 1.6*size))
	var nodes []*html.Node
	top, tallest := 0.0, size
	for i, p := range g.Pictures {
		if i > 0 && i%perRow == 0 {
			top, tallest = top+tallest+space, size
		}
		content, height := p.draw(size)
		nodes, tallest = append(nodes, at(float64(i%perRow)*(size+space), top, content)), max(tallest, height)
	}
	return html.El("g", nodes), top + tallest
}
