package chart

import (
	"cmp"
	"math"

	"example.com/polylab/ui/html"
)

// Patch is a square of a picture's cells. There is none if its side is 0.
type Patch struct{ Left, Top, Side int }

// Covered is a square picture under a black patch. A tap or a drag puts the patch
// under the pointer, the arrow keys move it, and Enter lays it or takes it away.
type Covered struct {
	Picture
	Patch Patch
	// Edit returns the event for another patch, and Label names the control for screen readers.
	Edit  func(patch Patch, held bool) any
	Label string
}

// usualPatch is the side of a patch that is newly laid.
const usualPatch = 8

// patchGrip is the event of the picture.
type patchGrip struct{ Covered }

// Spelling implements [html.Spelled].
func (patchGrip) Spelling() string { return "patch" }

// Fill implements [html.Blank].
func (g patchGrip) Fill(in html.Input) any {
	patch := g.Patch
	patch.Side = cmp.Or(patch.Side, usualPatch)
	corner := func(fraction float64) int {
		return int(math.Round(fraction*float64(g.Columns) - float64(patch.Side)/2))
	}
	switch {
	case in.To != [2]float64{}:
		patch.Left, patch.Top = corner(in.To[0]), corner(in.To[1])
	case in.Moved != [2]float64{}:
		patch.Left += cmp.Compare(in.Moved[0], 0)
		patch.Top += cmp.Compare(in.Moved[1], 0)
	case g.Patch.Side > 0:
		patch.Side = 0
	}
	within := func(cell int) int { return max(min(cell, g.Columns-max(patch.Side, 1)), 0) }
	patch.Left, patch.Top = within(patch.Left), within(patch.Top)
	return g.Edit(patch, in.Held)
}

func (c Covered) draw(width float64) (*html.Node, float64) {
	picture, height := c.Picture.draw(width)
	cell := width / float64(c.Columns)
	x, y, side := cell*float64(c.Patch.Left), cell*float64(c.Patch.Top), cell*float64(c.Patch.Side)
	patch := rect(x, y, min(side, width-x), min(side, width-y), html.A("fill", "#000"), html.A("stroke", "#fff"), html.A("stroke-dasharray", "4 3"))
	area := rect(0, 0, width, width, html.A("fill", "transparent"), html.A("data-handle", "patch"), html.A(html.DragAttr, "handle"))
	return html.El("g", picture, patch, html.El("rect", area.Attrs, pressable(c.Label), html.On{Event: patchGrip{c}})), height
}
