package imageset

import (
	"bufio"
	"errors"
	"io"
	"slices"

	"example.com/polylab/core/fault"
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
func (c *collector) readCSV(f userfile.File) error {
	var l layout
	if err := readSheet(f, c.Decimal, func(r *sheet.Reader) (err error) {
		l, err = findLayout(r)
		return err
	}); err != nil {
		return err
	}
	if err := c.expectLines(f, 2*len(l.pixels)-1); err != nil {
		return err
	}
	return readSheet(f, c.Decimal, func(r *sheet.Reader) error { return c.readRows(r, l) })
}

func (c *collector) readRows(r *sheet.Reader, l layout) error {
	low, high, err := l.findRange(r)
	if err != nil {
		return err
	}
	pixels, scale := make([]uint8, len(l.pixels)), 255/(high-low)
	for {
		row, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		for i, column := range l.pixels {
			value, err := r.Float(row, column)
			if err != nil {
				return err
			}
			grey := (value-low)*scale + 0.5
			if grey < 0 || grey >= 256 {
				return fault.Errorf("line %d, column %q: %q is outside the file's range of grey, %g to %g",
					row.Line, sheet.Brief(r.Columns[column].Name), sheet.Brief(row.Cells[column]), low, high)
			}
			pixels[i] = uint8(grey)
		}
		if err = c.addRaster(pixels, l.side, l.side); err == nil && l.label >= 0 {
			err = c.add(row.Cells[l.label])
		}
		if err != nil {
			return fault.Errorf("line %d: %w", row.Line, err)
		}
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
