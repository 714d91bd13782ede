package picture

import (
	"image"
	"io"

	"example.com/polylab/core/dataset"
)

// readPlane returns a picture's greys, upright, with at least side pixels each way if it has them.
func readPlane(r io.Reader, side int) (plane, error) {
	picture, turn, err := decode(r)
	if err != nil {
		return plane{}, err
	}
	box := picture.Bounds()
	// A long picture gives its middle.
	short := min(box.Dx(), box.Dy())
	corner := box.Min.Add(image.Pt(box.Dx()-short, box.Dy()-short).Div(2))
	square := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(short, short))}
	return turn.apply(reduce(picture, square, max(1, short/side)).greys()), nil
}

// ReadGreys returns the middle square of a picture as a 28×28 image in its own grey levels.
func ReadGreys(r io.Reader) ([]uint8, error) {
	grey, err := readPlane(r, 4*dataset.Side)
	if err != nil {
		return nil, err
	}
	if grey.w < dataset.Side {
		grey = inBlocks(grey, dataset.Side)
	} else if grey.w > dataset.Side {
		grey = grey.resampled(0, 0, float64(grey.w)/dataset.Side, dataset.Side, dataset.Side)
	}
	pixels := make([]uint8, dataset.Pixels)
	for i, v := range grey.v {
		pixels[i] = uint8(255*clamped(v) + 0.5)
	}
	return pixels, nil
}

// IsInk reports whether a picture shows strokes, dark or light, on paper.
func IsInk(r io.Reader) (bool, error) {
	grey, err := readPlane(r, 4*dataset.Side)
	return err == nil && (darkStrokes(grey) || darkStrokes(grey.negative())), err
}

// darkStrokes wipes out what is thin and dark. Paper then has no edges, and most of it has not changed.
func darkStrokes(grey plane) bool {
	paper := grey.closed(max(1, grey.w/6))
	var ink, edges []float32
	for y := range grey.h {
		for x := range grey.w {
			here := paper.at(x, y)
			across, down := paper.at(min(x+1, grey.w-1), y)-here, paper.at(x, min(y+1, grey.h-1))-here
			ink, edges = append(ink, here-grey.at(x, y)), append(edges, max(across, -across, down, -down))
		}
	}
	strength := quantile(ink, 0.998)
	bare := quantile(ink, 0.65) < 0.1*strength || quantile(ink, 0.5) < 0.01*strength // grainy, or clean and crowded
	return strength > 0.04 && bare && quantile(edges, 0.98) < 0.1*strength
}
