//go:build !js

package chapters

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/polylab/site/lang"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/html"
)

// TestLayout lays out every figure and preset, in each language, as on two phones and as
// pinned on a slide. No text may touch another, leave the chart or be cut short.
func TestLayout(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every figure")
	}
	spanish, err := lang.Load(os.DirFS("../../public"), "es")
	if err != nil {
		t.Fatal(err)
	}
	for _, chapter := range All() {
		t.Run(chapter.Name, func(t *testing.T) {
			s := newStudio(t, englishBook(t), chapter.Name, audits[chapter.Name])
			for _, f := range chapter.Figures {
				queries := []string{""}
				for _, preset := range f.Offered(s.base.Values) {
					queries = append(queries, preset.Query)
				}
				if _, err := s.base.Spec.Param("data"); err == nil { // its classes have long names
					queries = append(queries, "data=fashion")
				}
				if chapter.Name == "yours" { // its links stand for different files
					queries = append(queries, s.links...)
				}
				for _, query := range queries {
					l, _ := s.base.Apply(query)
					named := l.Values.Text("figure")
					if !f.Shown(l.Values) || named != "" && named != f.Name {
						continue
					}
					d, err := s.draw(t, f, l)
					if err != nil {
						t.Errorf("%s: %v", l, err)
						continue
					}
					d.checkLayout(d.Charts)
					d.Book = &spanish.Book
					d.checkLayout(f.Draw(d.Context).Charts)
				}
			}
		})
	}
}

func (d drawn) checkLayout(charts []chart.Chart) {
	var pinned []chart.Chart
	for _, c := range charts {
		pinned = append(pinned, chart.Prefixed("pinned", c))
	}
	for width, charts := range map[float64][]chart.Chart{288: charts, 358: charts, 780: {chart.Pair{charts, pinned}}} {
		texts := placedTexts(chart.Draw(width, "", func() {}, charts...), placed{size: 13})
		for i, a := range texts {
			if a.left < -4 || a.right > width+4 || strings.HasSuffix(a.text, "…") {
				d.t.Errorf("%s at %g: %q does not fit", d.link, width, a.text)
			}
			for _, b := range texts[:i] {
				if a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom {
					d.t.Errorf("%s at %g: %q touches %q", d.link, width, a.text, b.text)
				}
			}
		}
	}
}

// placed is a line of text and its box. On the way down a tree, left and top are the origin.
type placed struct {
	text                     string
	size                     float64
	left, top, right, bottom float64
}

// placedTexts lists the lines of text under a node, taking a letter to be 0.56 of the font's size wide.
func placedTexts(n *html.Node, at placed) (texts []placed) {
	number := func(name string) float64 {
		value, _ := n.Attr(name)
		x, _ := strconv.ParseFloat(value, 64)
		return x
	}
	transform, _ := n.Attr("transform")
	var dx, dy float64
	_, _ = fmt.Sscanf(transform, "translate(%g,%g)", &dx, &dy) // any other leaves them 0
	at.left, at.top, at.size = at.left+dx, at.top+dy, cmp.Or(number("font-size"), at.size)
	if n.Tag != "text" {
		for _, child := range n.Children {
			texts = append(texts, placedTexts(child, at)...)
		}
		return texts
	}
	if len(n.Children) == 0 || strings.TrimSpace(n.Children[0].Text) == "" {
		return nil
	}
	anchor, _ := n.Attr("text-anchor")
	content := n.Children[0].Text
	length := 0.56 * at.size * float64(utf8.RuneCountInString(content))
	x, y, before := at.left+number("x"), at.top+number("y"), map[string]float64{"middle": length / 2, "end": length}[anchor]
	if transform == "rotate(-90)" {
		return []placed{{content, at.size, x - 0.72*at.size, y + before - length, x + 0.18*at.size, y + before}}
	}
	return []placed{{content, at.size, x - before, y - 0.72*at.size, x - before + length, y + 0.18*at.size}}
}
