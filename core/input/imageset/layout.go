package imageset

import (
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/lazy"
)

// layout says which columns of a sheet hold what.
type layout struct {
	pixels []int // row after row of the image
	side   int
	label  int   // or −1
	oneHot []int // a column for each class, in place of a label
}

var (
	labelName = lazy.Regexp(`(?i)^(labels?|class(es)?|digit|target|y|category|letter|character|symbol)$`)
	otherName = lazy.Regexp(`(?i)^((image|row|sample)?[ _]?(id|index|no)|row|#|unnamed.*|file ?_?(name)?|path|remarks?|notes?|comments?|usage|split)$`)
	number    = lazy.Regexp(`[0-9]+`)
)

// findLayout goes by the header where there is one, and else by the values,
// for which it may read rows.
func findLayout(r *sheet.Reader) (layout, error) {
	l := layout{label: -1}
	headed := slices.ContainsFunc(r.Columns, func(c sheet.Column) bool { return c.Named })
	var rest []int
	for c, column := range r.Columns {
		switch {
		case labelName().MatchString(column.Name) && l.label < 0:
			l.label = c
		case !otherName().MatchString(column.Name) && !r.CountsRows(c):
			rest = append(rest, c)
		}
	}
	if pixels, classes := splitOneHot(r, rest); l.label < 0 && classes != nil {
		return layout{pixels: pixels, side: side(len(pixels)), label: -1, oneHot: classes}, nil
	}
	l.pixels = rest
	if family := largestFamily(r.Columns, rest); headed && (side(len(family)) > 0 || side(len(family)-1) > 0 && len(family) == len(rest)) {
		l.pixels = family
	}
	if l.side = side(len(l.pixels)); l.side > 0 {
		others := slices.DeleteFunc(slices.Clone(rest), func(c int) bool { return len(rest) == len(l.pixels) || slices.Contains(l.pixels, c) })
		if l.label < 0 && len(others) > 1 {
			return l, errWhichLabel()
		} else if l.label < 0 && len(others) == 1 {
			l.label = others[0]
		}
		return l, nil
	}
	if l.side = side(len(l.pixels) - 1); l.side == 0 || l.label >= 0 {
		return layout{}, fault.Errorf("%d columns do not make a square image, such as the 784 of 28×28; a table of measurements can be fitted instead", len(rest))
	}
	first, err := labelIsFirst(r, l.pixels)
	if last := len(l.pixels) - 1; first {
		l.label, l.pixels = l.pixels[0], l.pixels[1:]
	} else {
		l.label, l.pixels = l.pixels[last], l.pixels[:last]
	}
	return l, err
}

// splitOneHot finds a square image with columns after it, or before it, of which each row has a 1 in exactly one.
func splitOneHot(r *sheet.Reader, columns []int) (pixels, classes []int) {
	n := len(columns)
	if side(n) > 0 || side(n-1) > 0 || len(r.Head) == 0 {
		return nil, nil
	}
	oneHot := func(classes []int) bool {
		return !slices.ContainsFunc(r.Head, func(row sheet.Row) bool { return hotColumn(r, row, classes) < 0 })
	}
	for k := 2; k <= min(n, dataset.MaxClasses); k++ {
		switch {
		case side(n-k) == 0:
		case oneHot(columns[n-k:]):
			return columns[:n-k], columns[n-k:]
		case oneHot(columns[:k]):
			return columns[k:], columns[:k]
		}
	}
	return nil, nil
}

// hotColumn returns which of some columns has the only 1 among zeros, or −1.
func hotColumn(r *sheet.Reader, row sheet.Row, columns []int) int {
	values, _ := layout{pixels: columns}.values(r, row)
	return dataset.OneHot(values)
}

func errWhichLabel() error {
	return fault.Errorf(`it is not clear which column holds the labels; name it "label" in a header row`)
}

// side returns the side of a square image of n pixels, or 0.
func side(n int) int {
	if s := int(math.Sqrt(float64(max(n, 0)))); s*s == n && s >= dataset.MinScanSide {
		return s
	}
	return 0
}

// largestFamily returns the most columns whose names differ only in their
// numbers, like pixel0, pixel1, … or 1x1, 1x2, …, in the order of those numbers.
func largestFamily(columns []sheet.Column, among []int) []int {
	families, largest := map[string][]int{}, ""
	numbers := make([][]int, len(columns))
	for _, c := range among {
		pattern := number().ReplaceAllStringFunc(strings.ToLower(columns[c].Name), func(digits string) string {
			n, _ := strconv.Atoi(digits)
			numbers[c] = append(numbers[c], n)
			return "0"
		})
		if strings.Index(pattern, "x0") < strings.Index(pattern, "y0") { // rows go first
			slices.Reverse(numbers[c])
		}
		if families[pattern] = append(families[pattern], c); len(families[pattern]) > len(families[largest]) {
			largest = pattern
		}
	}
	slices.SortStableFunc(families[largest], func(a, b int) int { return slices.Compare(numbers[a], numbers[b]) })
	return families[largest]
}

// end gathers evidence on whether the first or last column holds labels.
type end struct {
	column, neighbour int
	words, fractions  bool
	unlike            int // rows in which it differs from its neighbour
	rows, far         int // all rows, and those in which it differs by more than grain does
	values            map[string]bool
}

func (e *end) see(r *sheet.Reader, row sheet.Row) {
	value, err := r.Float(row, e.column)
	beside, _ := r.Float(row, e.neighbour) // if it is no number, reading the image says so
	e.words = e.words || err != nil
	e.fractions = e.fractions || value != math.Trunc(value)
	if value != beside {
		e.unlike++
	}
	const grain = 40
	if e.rows++; math.Abs(value-beside) > grain {
		e.far++
	}
	if len(e.values) < 1000 {
		e.values[strings.Clone(row.Cells[e.column])] = true
	}
}

// standsOut reports whether e is nearly always far from its neighbour, as a
// label is from light paper, and the other end mostly is not.
func (e *end) standsOut(other end) bool { return 10*e.far > 9*e.rows && 2*other.far < e.far }

// labelIsFirst tells a label from the corner pixel at the row's other end. A
// corner is a number, and mostly equals the pixel beside it; in noisy images
// it takes more values than a label does. A file sorted by label may have to
// be read a long way.
func labelIsFirst(r *sheet.Reader, columns []int) (bool, error) {
	n := len(columns)
	first := end{column: columns[0], neighbour: columns[1], values: map[string]bool{}}
	last := end{column: columns[n-1], neighbour: columns[n-2], values: map[string]bool{}}
	for rows := 0; rows < 1000 || len(first.values) < 2 || len(last.values) < 2; rows++ {
		row, err := r.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return false, err
		}
		first.see(r, row)
		last.see(r, row)
		if max(first.unlike, last.unlike) > 1000+10*min(first.unlike, last.unlike) {
			break
		}
	}
	switch {
	case r.Columns[first.column].Numeric != r.Columns[last.column].Numeric:
		return r.Columns[last.column].Numeric, nil
	case first.fractions != last.fractions:
		return last.fractions, nil
	case first.unlike > 3*last.unlike, last.unlike > 3*first.unlike:
		return first.unlike > last.unlike, nil
	case first.words != last.words:
		return first.words, nil
	case first.unlike == 0: // the label is the same either way, and the image moves by one pixel
		return true, nil
	case first.standsOut(last), last.standsOut(first):
		return first.standsOut(last), nil
	case len(first.values) > 3*len(last.values), len(last.values) > 3*len(first.values):
		return len(first.values) < len(last.values), nil
	}
	return false, errWhichLabel()
}
