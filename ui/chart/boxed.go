package chart

import "example.com/polylab/ui/html"

// Boxed is a picture with labelled rectangles on it.
type Boxed struct {
	Picture
	Boxes []Box
}

// Box is a rectangle, in fractions of a picture from its top left.
type Box struct {
	Left, Top, Width, Height float64
	Label                    string
}

func (b Boxed) draw(width float64) (*html.Node, float64) {
	const margin, yellow = 2, "#ffd54a" // a picture is black in either theme
	picture, height := b.Picture.draw(width)
	nodes := []*html.Node{picture}
	for _, box := range b.Boxes {
		x, y, w, h := box.Left*width-margin, box.Top*height-margin, box.Width*width+2*margin, box.Height*height+2*margin
		nodes = append(nodes, rect(x, y, w, h, html.A("fill", "none"), html.A("stroke", yellow), html.Flag("data-box", true)))
		if h >= fontSize {
			nodes = append(nodes, text(x+w/2, max(y-margin, fontSize), "middle", box.Label, html.A("fill", yellow)))
		}
	}
	return layer(nodes), height
}
