package yours

import (
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/lab/table"
)

// The tables of pictures that hold several symbols. Boxes are in pixels of the upright picture,
// and so is the part of each picture that its preview shows.
var (
	boxesTable    = table.Declare("boxes", "picture", "file", "index", "prediction", "row", "left", "top", "width", "height")
	picturesTable = table.Declare("pictures", "picture", "file", "left", "top", "width", "height", "preview_width", "preview_height")
)

// picturesShown is the most pictures that are shown with their boxes.
const picturesShown = 4

// sheets gathers the pictures of several symbols.
type sheets struct {
	boxes, pictures *table.Table
	ink             []byte // of the pictures that are shown, end to end
	count           int
}

func (s *sheets) add(part imageset.Part, predictions []string) {
	sheet := part.Sheet
	if sheet.Places == nil {
		return
	}
	for i, place := range sheet.Places {
		box := place.Box
		s.boxes.Add(s.count, part.File.Name, i, predictions[i], place.Row, box.Min.X, box.Min.Y, box.Dx(), box.Dy())
	}
	if s.count < picturesShown {
		shown, preview := sheet.Written, sheet.Ink.Rect
		s.pictures.Add(s.count, part.File.Name, shown.Min.X, shown.Min.Y, shown.Dx(), shown.Dy(), preview.Dx(), preview.Dy())
		s.ink = append(s.ink, sheet.Ink.Pix...)
	}
	s.count++
}
