package imageset

import (
	"bufio"
	"errors"
	"io"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/fault"
	"example.com/polylab/core/picture"
	"example.com/polylab/core/sheet"
	"example.com/polylab/core/userfile"
)

func readSheet(f userfile.File, mark sheet.Mark, use func(*sheet.Reader) error) error {
	return f.Read(func(text *bufio.Reader) error {
		r, err := sheet.NewReader(text, mark)
		if err != nil {
			return err
		}
		return use(r)
	})
}

// isTable reports whether a sheet reads well, but is not meant as images.
func isTable(f userfile.File) (table bool) {
	const widest = 250 // just under a 16×16 image
	// Reading the images reports what is wrong with a sheet.
	_ = readSheet(f, sheet.Point, func(r *sheet.Reader) error {
		if len(r.Columns) <= widest {
			l, _ := findLayout(r)
			table = l.side == 0
		}
		return nil
	})
	return table
}

// readCSV reads a sheet with one image in each row.
func readCSV(f userfile.File, mark sheet.Mark) (set dataset.Set, err error) {
	var l layout
	if err := readSheet(f, mark, func(r *sheet.Reader) (err error) {
		l, err = findLayout(r)
		return err
	}); err != nil {
		return set, err
	}
	images, err := reserve(f, 2*len(l.pixels)-1)
	if err != nil {
		return set, err
	}
	err = readSheet(f, mark, func(r *sheet.Reader) (err error) {
		set, err = l.read(r, images)
		return err
	})
	return set, err
}

// read appends the images of the sheet's rows.
func (l layout) read(r *sheet.Reader, images []uint8) (dataset.Set, error) {
	low, high, err := l.findRange(r)
	if err != nil {
		return dataset.Set{}, err
	}
	var labels labeller
	pixels, scale := make([]uint8, len(l.pixels)), 255/(high-low)
	for {
		row, err := r.Next()
		if errors.Is(err, io.EOF) {
			return labels.apply(images), nil
		} else if err != nil {
			return dataset.Set{}, err
		}
		for i, c := range l.pixels {
			value, err := r.Float(row, c)
			if err != nil {
				return dataset.Set{}, err
			}
			grey := (value-low)*scale + 0.5
			if grey < 0 || grey >= 256 {
				return dataset.Set{}, fault.Errorf("line %d, column %q: %q is outside the file's range of grey, %g to %g",
					row.Line, sheet.Brief(r.Columns[c].Name), sheet.Brief(row.Cells[c]), low, high)
			}
			pixels[i] = uint8(grey)
		}
		image := pixels
		if l.side != dataset.Side {
			image, err = picture.Normalize(pixels, l.side, l.side)
		}
		if err == nil && l.label >= 0 {
			err = labels.add(row.Cells[l.label])
		}
		if err != nil {
			return dataset.Set{}, fault.Errorf("line %d: %w", row.Line, err)
		}
		images = append(images, image...)
	}
}

// findRange returns the values of black and white. The typical image decides,
// so that a stray value is an error and does not darken all the others.
func (l layout) findRange(r *sheet.Reader) (low, high float64, err error) {
	var darkest, lightest []float64
	for _, row := range r.Head {
		least, most := 0.0, 0.0
		for _, c := range l.pixels {
			value, err := r.Float(row, c)
			if err != nil {
				return 0, 0, err
			}
			least, most = min(least, value), max(most, value)
		}
		if least != most {
			darkest, lightest = append(darkest, least), append(lightest, most)
		}
	}
	if darkest == nil {
		return 0, 255, nil
	}
	slices.Sort(darkest)
	slices.Sort(lightest)
	const one = 1.001
	switch least, most := darkest[len(darkest)/2], lightest[len(lightest)/2]; {
	case most <= one && least < -0.5: // as the US postal digits are
		return -1, 1, nil
	case most <= one:
		return 0, 1, nil
	case lightest[len(lightest)-1] == 16 && l.side == 8: // as the optical digits are
		return 0, 16, nil
	}
	return 0, 255, nil
}
