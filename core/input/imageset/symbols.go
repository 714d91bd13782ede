package imageset

import (
	"bufio"
	"slices"
	"strconv"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/picture"
)

func (p *Part) readPicture(transpose bool) error {
	return p.File.Read(func(r *bufio.Reader) (err error) {
		if p.Sheet, err = picture.ReadSheet(r); err != nil {
			return err
		}
		for form, view := range p.Sheet.Views {
			// Views may share their pixels, which must not be transposed twice.
			p.views[form] = view
			if transpose {
				p.views[form] = slices.Clone(view)
				Transpose(p.views[form])
			}
		}
		p.Sheet.Views, p.Set.Images = picture.Views{}, p.views[dataset.Pen]
		p.first, p.count = p.Set.Image(0), p.Set.Len()
		return nil
	})
}

// ByRows labels the symbols of each picture that has several rows of them: "#1"
// for the top row, and so on. If any image has a label already, it changes nothing.
func ByRows(parts []Part) ([]Part, error) {
	if slices.ContainsFunc(parts, func(p Part) bool { return p.Set.Labels != nil }) {
		return parts, nil
	}
	parts = slices.Clone(parts)
	for i, part := range parts {
		places := part.Sheet.Places
		if len(places) == 0 || places[len(places)-1].Row == 0 {
			continue
		}
		var rows labeller
		for _, place := range places {
			if err := rows.add("#" + strconv.Itoa(place.Row+1)); err != nil {
				return nil, part.File.Blame(err)
			}
		}
		parts[i].Set = rows.apply(part.Set.Images)
	}
	return parts, nil
}
