// Package picture finds the handwritten symbols in a picture or a photograph,
// and makes each into the 28×28 image that the pad would have made.
//
// The steps are: decode the file; reduce it to one small plane of tones; tell
// the ink from the paper; turn it upright; and frame it as MNIST does.
package picture

import (
	"image"
	"io"

	"example.com/polylab/core/dataset"
	"example.com/polylab/internal/fault"
)

// Read returns the 28×28 image of the symbol in a PNG, JPEG, GIF, WebP or BMP
// file. A picture without one is an error.
func Read(r io.Reader) ([]uint8, error) {
	views, err := ReadViews(r)
	return views[dataset.Pen], err
}

// Views holds a picture as a model of each [dataset.Form] should see it.
type Views [dataset.Whole + 1][]uint8

// ReadViews is [Read] for models of every form. A picture that is already an
// image of a form, perhaps enlarged or inverted, is not cropped or redrawn for it.
func ReadViews(r io.Reader) (Views, error) {
	picture, turn, err := decode(r)
	if err != nil {
		return Views{}, err
	}
	whole, exact := asItIs(picture, turn)
	return viewsOf(search(picture), turn, whole, exact)
}

// viewsOf chooses, for each form, between the mark that was found and the picture as it is.
func viewsOf(found mark, turn orientation, whole []uint8, exact bool) (Views, error) {
	redrawn, err := normalize(found, turn)
	switch {
	case whole == nil:
		return Views{redrawn, redrawn, redrawn}, err
	case redrawn == nil: // no pen strokes, as in a garment
		return Views{whole, whole, whole}, nil
	case exact && dataset.Framed(whole):
		return Views{redrawn, whole, whole}, nil
	}
	return Views{redrawn, redrawn, whole}, nil
}

// Normalize finds and frames the symbol in a grey raster of any size and either
// polarity, row after row. pixels must hold width·height values, and at least one.
func Normalize(pixels []uint8, width, height int) ([]uint8, error) {
	if width < 1 || height < 1 || len(pixels) != width*height {
		panic("picture: the raster does not have the given size")
	}
	return normalize(search(&image.Gray{Pix: pixels, Stride: width, Rect: image.Rect(0, 0, width, height)}), upright)
}

func normalize(found mark, turn orientation) ([]uint8, error) {
	if !found.legible {
		return nil, fault.Errorf("the picture is blank: no pen strokes stand out from its background")
	}
	return frame(turn.apply(found.ink)), nil
}

// Sizes in pixels that steer the search.
const (
	workingSide = 512 // larger pictures are reduced to this
	tinySide    = 40  // up to this, there is little room for shadows or ruled lines
	closeUpSide = 64  // a mark that was reduced below this gets a closer look
)

// search returns the likeliest mark in a picture.
func search(picture image.Image) mark {
	whole := picture.Bounds()
	tones, factor := working(picture, whole)
	scan := onScan(tones)
	if longer(whole) <= tinySide && (scan.legible || longer(whole) < tinySide/2) {
		return scan
	}
	found := onPage(tones, factor)
	if scan.legible && scan.spans(tones) && !writtenOn(found, scan, tones) {
		return scan
	}
	if size := longer(found.box); factor > 1 && size > 0 && size < closeUpSide {
		near := found.box.Inset(-size - 16)
		near = image.Rectangle{near.Min.Mul(factor), near.Max.Mul(factor)}.Add(whole.Min).Intersect(whole)
		closer := onPage(working(picture, near))
		// What seemed a speck may prove legible, but not grow.
		speck := size < 4*smallestMark && longer(closer.box) <= (size+2)*factor
		if closer.legible && (found.legible || speck) {
			return closer
		}
	}
	return found
}

// working returns the tones of a part of a picture, and by what factor it was reduced.
func working(picture image.Image, part image.Rectangle) (tones plane, factor int) {
	factor = workingFactor(part)
	return reduce(picture, part, factor).tones(), factor
}

func workingFactor(part image.Rectangle) int { return (longer(part) + workingSide - 1) / workingSide }

// writtenOn reports whether what looks like a cropped symbol is only the
// setting of the one found: a sheet on a desk, much bolder, or ruled lines.
func writtenOn(found, setting mark, tones plane) bool {
	sheet := setting.boldness() > 0.15 && setting.width > 3*found.width
	ruled := setting.penLike(18) && setting.length > 1.2*found.length && setting.width < found.width
	return found.legible && !found.atEdge(tones) && found.penLike(4.5) && (sheet || ruled)
}

func longer(r image.Rectangle) int { return max(r.Dx(), r.Dy()) }
