// Package chart draws figures as SVG. A chart is a plain value; [Draw] lays
// some out side by side, or stacked where the page is narrow.
package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/polylab/ui/html"
)

// Chart is one panel of a figure: a [Plot], [Picture], [Gallery], [Matrix], [Bars], [Sheet], [Field], [Diagram] or [Pair].
type Chart interface {
	heading() string
	// span returns the least width that the chart needs, and the most that it can use.
	span() (least, most float64)
	draw(width float64) (content *html.Node, height float64)
}

// Prefixed returns c with a word before its title, and nothing in it to press or drag. It shares a row only with others that have one.
func Prefixed(word string, c Chart) Chart { return prefixed{c, word} }

type prefixed struct {
	Chart
	word string
}

func (p prefixed) heading() string { return "(" + p.word + ") " + p.Chart.heading() }

func (p prefixed) draw(width float64) (*html.Node, float64) {
	content, height := p.Chart.draw(width)
	return inert(content), height
}

// inert returns n without its controls, and with nothing that sends an event.
func inert(n *html.Node) *html.Node {
	return withoutControls(n, func(n *html.Node) ([]html.Attr, bool) {
		if n.Event == nil {
			return n.Attrs, true
		}
		return slices.DeleteFunc(slices.Clone(n.Attrs), func(a html.Attr) bool {
			return slices.Contains([]string{html.EventAttr, html.DragAttr, "role", "tabindex"}, a.Name) || strings.HasPrefix(a.Name, "aria-")
		}), true
	})
}

const gap = 24.0

// gutter returns the space between the charts of a row.
func gutter(width float64) float64 {
	if width < 500 {
		return 12
	}
	return gap
}

// Break ends a row of charts.
type Break struct{}

func (Break) heading() string { return "" }

func (Break) span() (least, most float64) { return math.Inf(1), 0 }

func (Break) draw(float64) (*html.Node, float64) { return nil, 0 }

// Pair shows two lists of charts side by side, each laid out in half of the width.
type Pair [2][]Chart

func (Pair) heading() string { return "" }

func (Pair) span() (least, most float64) { return 900, 2000 }

func (p Pair) draw(width float64) (*html.Node, float64) {
	half := math.Floor((width - 1.5*gap) / 2)
	left, leftHeight := layOut(half, p[0], func() {})
	right, rightHeight := layOut(half, p[1], func() {})
	height := max(leftHeight, rightHeight)
	return html.El("g", at(0, 0, left), line(width/2, 0, width/2, height, Faint), at(width-half, 0, right)), height
}

// Beside shows one chart with some others to its right, for a slide that has width to spare but no height.
type Beside struct {
	Left  Chart
	Right []Chart
}

func (Beside) heading() string { return "" }

func (Beside) span() (least, most float64) { return 640, 2000 }

func (b Beside) draw(width float64) (*html.Node, float64) {
	if least, _ := b.span(); width < least {
		panels, height := layOut(width, append([]Chart{b.Left}, b.Right...), func() {})
		return html.El("g", panels), height
	}
	split := math.Floor(0.46 * width)
	left, leftHeight := layOut(split, []Chart{b.Left}, func() {})
	right, rightHeight := layOut(width-split-gap, b.Right, func() {})
	return html.El("g", at(0, 0, left), at(split+gap, 0, right)), max(leftHeight, rightHeight)
}

// Draw returns charts as one SVG element of the given width. It calls pause before each.
func Draw(width float64, label string, pause func(), charts ...Chart) *html.Node {
	content, height := layOut(width, charts, pause)
	return root(width, height, html.Class("chart"), html.A("role", "group"), html.A("aria-label", label), html.A("tabindex", 0), content)
}

// Inert is like [Draw] for charts that are only to be looked at. With none it returns nil.
func Inert(width float64, label string, charts ...Chart) *html.Node {
	if len(charts) == 0 {
		return nil
	}
	content, height := layOut(width, charts, func() {})
	return withoutControls(root(width, height, html.A("role", "img"), html.A("aria-label", label), content), func(n *html.Node) ([]html.Attr, bool) {
		_, isTip := n.Attr("data-tip")
		return n.Attrs, !isTip
	})
}

// Still is like [Draw] for a small chart that has nothing to hover over or focus on.
func Still(width float64, label string, c Chart) *html.Node {
	content, height := c.draw(width)
	return root(width, height, html.A("role", "img"), html.A("aria-label", label), content)
}

func root(width, height float64, parts ...any) *html.Node {
	return html.El("svg", append(parts,
		html.A("viewBox", "0 0 "+html.Tenths(width)+" "+html.Tenths(height)), html.A("width", width), html.A("height", height),
		html.A("font-size", fontSize), html.A("font-family", "system-ui, sans-serif"), html.A("fill", Ink.paint()))...)
}

// layOut fills rows from the left, as evenly as they fit.
func layOut(width float64, charts []Chart, pause func()) (panels []*html.Node, height float64) {
	for len(charts) > 0 {
		if isBreak(charts[0]) {
			charts = charts[1:]
			continue
		}
		row := charts[:rowLength(width, charts)]
		charts = charts[len(row):]
		widths, used := share(width, row)
		titleLines := 0
		for i, c := range row {
			lines, _ := squeeze(c.heading(), widths[i]/bold)
			titleLines = max(titleLines, len(lines))
		}
		x, top, tallest := (width-used)/2, float64(titleLines)*lineHeight+math.Min(float64(titleLines), 1)*6, 0.0
		for i, c := range row {
			pause()
			content, h := c.draw(widths[i])
			lines, size := squeeze(c.heading(), widths[i]/bold)
			title := paragraph(0, 0, lines, html.A("font-weight", 600), size)
			panels = append(panels, at(x, height, title, at(0, top, content)))
			x, tallest = x+widths[i]+gutter(width), max(tallest, h)
		}
		height += top + tallest + gap
	}
	return panels, max(height-gap+2, 1)
}

// bare returns a chart without its prefix, and whether it had one.
func bare(c Chart) (Chart, bool) {
	if p, is := c.(prefixed); is {
		return p.Chart, true
	}
	return c, false
}

func isBreak(c Chart) bool {
	c, _ = bare(c)
	_, is := c.(Break)
	return is
}

func rowLength(width float64, charts []Chart) int {
	_, first := bare(charts[0])
	pictures := 0
	for i, c := range charts {
		c, hasPrefix := bare(c)
		if hasPrefix != first || isBreak(c) {
			charts = charts[:i]
			break
		}
		if _, is := c.(Picture); is {
			pictures++
		}
	}
	n := 0
	for needed := -gap; n < len(charts); n++ {
		least, _ := charts[n].span()
		if needed += least + gap; needed > width {
			break
		}
	}
	// Three pictures that are compared stay in one row, even on a phone.
	if len(charts) == 3 && pictures == 3 {
		return 3
	}
	// Four panels look better as two and two than as three and one.
	if n > 2 && len(charts) == n+1 {
		n--
	}
	return max(n, 1)
}

// share divides a row's width in proportion to what its charts need, up to what they can use.
func share(width float64, row []Chart) (widths []float64, used float64) {
	used = gutter(width) * float64(len(row)-1)
	free, needed := width-used, 0.0
	for _, c := range row {
		least, _ := c.span()
		needed += least
	}
	for _, c := range row {
		least, most := c.span()
		w := math.Floor(min(most, free*least/needed))
		widths, used, free, needed = append(widths, w), used+w, free-w, needed-least
	}
	return widths, used
}

func at(x, y float64, parts ...any) *html.Node {
	return html.El("g", append(parts, html.A("transform", "translate("+point(x, y)+")"))...)
}

// layer groups what is redrawn as a whole.
func layer(parts ...any) *html.Node {
	return html.El("g", append(parts, html.Flag("data-layer", true))...)
}

func point(x, y float64) string { return html.Tenths(x) + "," + html.Tenths(y) }

func text(x, y float64, anchor, content string, attrs ...html.Attr) *html.Node {
	return html.El("text", html.A("x", x), html.A("y", y), html.A("text-anchor", anchor), attrs, content)
}

func paragraph(x, top float64, lines []string, attrs ...html.Attr) *html.Node {
	var nodes []*html.Node
	for i, line := range lines {
		nodes = append(nodes, text(x, top+fontSize+float64(i)*lineHeight, "start", line))
	}
	return layer(attrs, nodes)
}

func rect(x, y, width, height float64, attrs ...html.Attr) *html.Node {
	return html.El("rect", html.A("x", x), html.A("y", y), html.A("width", max(width, 0)), html.A("height", max(height, 0)), attrs)
}

func line(x1, y1, x2, y2 float64, color Color, attrs ...html.Attr) *html.Node {
	return html.El("path", html.A("d", "M"+point(x1, y1)+"L"+point(x2, y2)), html.A("stroke", color.paint()), attrs)
}

func fill(c Color) html.Attr { return html.A("fill", c.paint()) }

// tip makes an invisible area that shows values on hover and on focus.
func tip(x, y, width, height float64, lines ...string) *html.Node {
	return rect(x, y, width, height, html.A("fill", "transparent"), html.A("data-tip", strings.Join(lines, "\n")))
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// File returns charts as an SVG file in light colours, with a title above,
// and below them a caption and the link that made them.
func File(title, caption, link string, charts ...Chart) string {
	const width, margin = fileWidth, 20.0
	content, height := layOut(width, charts, func() {})
	head, foot := wrap(title, width/1.3), append(wrap(caption, width), wrap(link, width)...)
	top := margin + float64(len(head))*lineHeight + 16
	total := top + height + 12 + float64(len(foot))*lineHeight + margin
	svg := root(width+2*margin, total, namespace,
		html.El("title", title), html.El("desc", link), rect(0, 0, width+2*margin, total, fill(Paper)),
		paragraph(margin, margin, head, html.A("font-size", 16), html.A("font-weight", 600)),
		at(margin, top, content), paragraph(margin, top+height+12, foot, fill(Muted)))
	return fmt.Sprintln(plain(svg))
}

// BareFile is like [File] with nothing around the charts and nothing behind them, for a paper.
func BareFile(charts ...Chart) string {
	const margin = 6.0
	content, height := layOut(fileWidth, charts, func() {})
	return fmt.Sprintln(plain(root(fileWidth+2*margin, height+2*margin, namespace, at(margin, margin, content))))
}

const fileWidth = 880.0

var namespace = html.A("xmlns", "http://www.w3.org/2000/svg")

// pageOnly marks a control, which an exported file leaves out.
const pageOnly = "data-control"

// plain returns n without what only the page understands.
func plain(n *html.Node) *html.Node {
	return withoutControls(n, func(n *html.Node) (attrs []html.Attr, kept bool) {
		for _, a := range n.Attrs {
			if name, ok := strings.CutPrefix(a.Value, "var(--"); ok && (a.Name == "fill" || a.Name == "stroke") {
				a.Value = palette[Color(strings.TrimSuffix(name, ")"))].light
			}
			if !strings.HasPrefix(a.Name, "data-") {
				attrs = append(attrs, a)
			}
		}
		paint, _ := n.Attr("fill")
		return attrs, paint != "transparent"
	})
}

// withoutControls copies a tree but for its controls and events. Edit gives each other node's attributes, or leaves it out.
func withoutControls(n *html.Node, edit func(*html.Node) (attrs []html.Attr, kept bool)) *html.Node {
	if n == nil {
		return nil
	}
	attrs, kept := edit(n)
	if _, control := n.Attr(pageOnly); control || !kept {
		return nil
	}
	copied := &html.Node{Tag: n.Tag, Text: n.Text, Attrs: attrs}
	for _, child := range n.Children {
		if child = withoutControls(child, edit); child != nil {
			copied.Children = append(copied.Children, child)
		}
	}
	return copied
}
