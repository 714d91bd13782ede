package imageset

import (
	"math"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/internal/lazy"
)

// isTable reports whether a sheet reads well, but is not meant as images.
func isTable(f userfile.File) (table bool) {
	const widest = 250 // beyond it, columns that make no square are more likely a faulty image
	// Reading the images reports what is wrong with a sheet.
	_ = readSheet(f, sheet.Point, func(r *sheet.Reader) error {
		l, _ := findLayout(r)
		if l.side == 0 {
			table = len(r.Columns) <= widest
		} else {
			table = l.side != dataset.Side && !l.holdsImages(r)
		}
		return nil
	})
	return table
}

var (
	pixelName  = lazy.Regexp(`(?i)p[ií]x|^px|^[0-9]+x[0-9]+$|^r(ow)?_?[0-9]+_?c(ol)?_?[0-9]+$`)
	shortPixel = lazy.Regexp(`(?i)^p_?[0-9]+$`)
	wordyName  = lazy.Regexp(`\pL{3}`)
)

// holdsImages tells images from measurements that happen to make a square: by
// the columns' names where these tell, and else by the values.
func (l layout) holdsImages(r *sheet.Reader) bool {
	name := r.Columns[l.pixels[len(l.pixels)/2]].Name
	labelled := l.label >= 0 && labelName().MatchString(r.Columns[l.label].Name)
	numbered := 2*len(largestFamily(r.Columns, l.pixels)) > len(l.pixels)
	switch {
	case numbered && (pixelName().MatchString(name) || labelled && shortPixel().MatchString(name)):
		return true
	case !numbered && wordyName().MatchString(name):
		return false
	}
	var t texture
	for _, row := range r.Head {
		values, _ := l.values(r, row)
		t.see(values, l.side)
	}
	return t.pictorial()
}

// texture measures how rows of values vary when they are laid out as squares.
type texture struct {
	// The mean differences between a value and the one beside it, the one below
	// it, the one half a row away, and one anywhere in the square.
	beside, below, halfRow, anywhere float64
	rows, greys, plain               int // all, those within the range of grey, and those that are half one value
}

func (t *texture) see(values []float64, side int) {
	t.beside += meanDifference(values, 1)
	t.below += meanDifference(values, side)
	t.halfRow += meanDifference(values, side/2)
	sorted := slices.DeleteFunc(slices.Sorted(slices.Values(values)), math.IsNaN)
	n := len(sorted)
	for i, v := range sorted { // Gini's mean difference
		t.anywhere += 2 * float64(2*i-n+1) * v / float64(max(n*(n-1), 1))
	}
	if t.rows++; 2*n < len(values) {
		return
	}
	if sorted[0] >= -1.001 && sorted[n-1] < 256 {
		t.greys++
	}
	if sorted[0] == sorted[n/2] || sorted[n/2] == sorted[n-1] {
		t.plain++
	}
}

// pictorial reports whether values are like their neighbours both across and
// down. A survey's are like neither. A smooth series is nearer to itself half
// a row on than a whole row on, and has no plain background.
func (t texture) pictorial() bool {
	const alike = 0.85
	smooth := t.beside <= alike*t.anywhere+1e-9 && t.below <= alike*t.anywhere+1e-9
	return 2*t.greys > t.rows && smooth && (t.below < t.halfRow || 2*t.plain > t.rows)
}

// meanDifference returns the mean of |v[i] − v[i+lag]| over the pairs that are numbers.
func meanDifference(values []float64, lag int) float64 {
	var sum, pairs float64
	for i, v := range values[lag:] {
		if d := math.Abs(v - values[i]); !math.IsNaN(d) {
			sum, pairs = sum+d, pairs+1
		}
	}
	return sum / max(pairs, 1)
}
