package imageset

import (
	"bufio"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/internal/fault"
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

// eachRow calls use with every row of a sheet, until it returns an error.
func eachRow(f userfile.File, mark sheet.Mark, use func(*sheet.Reader, sheet.Row) error) error {
	return readSheet(f, mark, func(r *sheet.Reader) error {
		for {
			row, err := r.Next()
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err == nil {
				err = use(r, row)
			}
			if err != nil {
				return err
			}
		}
	})
}

// readCSV reads a sheet with one image in each row.
func (c *collector) readCSV(f userfile.File, kind Kind) error {
	var l layout
	err := readSheet(f, c.Decimal, func(r *sheet.Reader) (err error) {
		l, err = findLayout(r)
		return err
	})
	if kind == Table && l.side > 0 {
		return fault.Errorf("these rows look like a table of measurements, which can be fitted; if they are images, name their columns pixel0, pixel1 and so on")
	}
	if err != nil {
		return err
	}
	if err := c.expectLines(f, 2*len(l.pixels)-1); err != nil {
		return err
	}
	greys, err := c.survey(f, l)
	if err != nil {
		return err
	}
	pixels := make([]uint8, len(l.pixels))
	return eachRow(f, c.Decimal, func(r *sheet.Reader, row sheet.Row) error {
		if err := l.readPixels(pixels, r, row, greys); err != nil {
			c.skip(err)
			return nil
		}
		if err := c.report(); err != nil {
			return err
		}
		hot := hotColumn(r, row, l.oneHot)
		if l.oneHot != nil && hot < 0 {
			c.skip(fault.Errorf("line %d: the columns of the classes do not hold one 1 among zeros", row.Line))
			return nil
		}
		if err := c.addRaster(pixels, l.side, l.side); err != nil {
			c.skip(fault.Errorf("line %d: %w", row.Line, err))
			return nil
		}
		if l.oneHot != nil {
			return c.add(strconv.Itoa(hot))
		}
		if l.label < 0 {
			return nil
		}
		if err := c.add(row.Cells[l.label]); err != nil {
			return fault.Errorf("line %d: %w", row.Line, err)
		}
		return nil
	})
}

// greyRange holds the values of black and white.
type greyRange struct{ low, high float64 }

// grey returns a value's grey, and whether it is within the range.
func (g greyRange) grey(value float64) (uint8, bool) {
	grey := (value-g.low)*(255/(g.high-g.low)) + 0.5
	return uint8(min(max(grey, 0), 255)), grey >= 0 && grey < 256
}

func (l layout) readPixels(pixels []uint8, r *sheet.Reader, row sheet.Row, greys greyRange) error {
	for i, column := range l.pixels {
		value, err := r.Float(row, column)
		if err != nil {
			return err
		}
		var within bool
		if pixels[i], within = greys.grey(value); !within {
			return fault.Errorf("line %d, column %q: %q is outside the file's range of grey, %g to %g",
				row.Line, sheet.Brief(r.Columns[column].Name), sheet.Brief(row.Cells[column]), greys.low, greys.high)
		}
	}
	return nil
}

// survey finds the range of grey and the inking from a sample of the rows.
func (c *collector) survey(f userfile.File, l layout) (greyRange, error) {
	var sample [][]float64
	draw := newSampler(c.expected)
	err := eachRow(f, c.Decimal, func(r *sheet.Reader, row sheet.Row) error {
		if !draw.takes() {
			return nil
		}
		if values, ok := l.values(r, row); ok {
			sample = append(sample, values)
		}
		return nil
	})
	greys := findRange(sample, l.side)
	if l.side == dataset.Side {
		var images dataset.Set
		for _, value := range slices.Concat(sample...) {
			grey, _ := greys.grey(value)
			images.Images = append(images.Images, grey)
		}
		c.inking = findInking(images)
	}
	return greys, err
}

// values returns a row's pixels, with NaN for a cell that is no number, and whether there is none such.
func (l layout) values(r *sheet.Reader, row sheet.Row) (values []float64, ok bool) {
	values, ok = make([]float64, len(l.pixels)), true
	for i, column := range l.pixels {
		var err error
		if values[i], err = r.Float(row, column); err != nil {
			values[i], ok = math.NaN(), false
		}
	}
	return values, ok
}

// findRange lets the typical image decide, so that a stray value is an error
// and does not darken all the others.
func findRange(sample [][]float64, side int) greyRange {
	var darkest, lightest []float64
	for _, values := range sample {
		if least, most := min(slices.Min(values), 0), max(slices.Max(values), 0); least != most {
			darkest, lightest = append(darkest, least), append(lightest, most)
		}
	}
	if darkest == nil {
		return greyRange{0, 255}
	}
	slices.Sort(darkest)
	slices.Sort(lightest)
	const one = 1.001
	switch least, most := darkest[len(darkest)/2], lightest[len(lightest)/2]; {
	case most <= one && least < -0.5: // as the US postal digits are
		return greyRange{-1, 1}
	case most <= one:
		return greyRange{0, 1}
	case lightest[len(lightest)-1] == 16 && side == 8: // as the optical digits are
		return greyRange{0, 16}
	}
	return greyRange{0, 255}
}
