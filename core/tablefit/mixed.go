package tablefit

import (
	"math"
	"slices"
	"strings"

	"example.com/polylab/internal/lazy"
	"example.com/polylab/internal/twofold"
)

// serial matches an identifier such as PC 17599 or A/5 21171.
var serial = lazy.Regexp(`^\p{Lu}.*\d`)

// settleMixed decides a column that has words among its numbers. A few values that all recur, as 0, 1, 2 and 3+ do,
// are categories. Whole numbers among many serials are identifiers. Any other word stays a fault.
func (c *column) settleMixed() {
	if c.kind != Numbers || c.imposed || c.words == 0 {
		return
	}
	isFraction := func(x twofold.Float) bool { return math.Abs(x.Hi-math.Trunc(x.Hi)) > 0 }
	switch {
	case c.isGraded():
		c.kind, c.aside = Categories, identifying().MatchString(c.heading)
	case c.serials >= max(5, c.numbers/20) && 2*c.serials > c.words && !slices.ContainsFunc(c.values, isFraction):
		c.kind = Words
	default:
		return
	}
	c.role, c.fault, c.codes = Text, nil, nil
}

// isGraded reports whether the column has few values, and each that is no number is a word that recurs.
func (c *column) isGraded() bool {
	const mostGrades = 12
	if c.levels.many || c.levels.count() > min(mostGrades, c.levels.filled()/4) {
		return false
	}
	sizes := c.levels.sizes()
	for row, level := range c.levels.ofRow {
		if level == 0 || !math.IsNaN(c.values[row].Hi) {
			continue
		}
		name := c.levels.name(level)
		doubtfulMark := strings.Trim(name, "0123456789.,-") == "" && strings.ContainsAny(name, ".,")
		if sizes[level] < 2 || name[0] == '#' || doubtfulMark {
			return false
		}
	}
	return true
}
