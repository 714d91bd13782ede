package tablefit

import (
	"math"
	"slices"
	"strings"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/poly"
	"example.com/polylab/internal/twofold"
)

// variable is a number for each row: a column's own, its days since an origin, or 1 where it has some level and 0 elsewhere.
type variable struct {
	values []twofold.Float
	origin float64
	levels []uint8
	level  uint8
	source int // among the problem's
}

func (v *variable) indicates() bool { return v.levels != nil }

func (v *variable) at(row int32) twofold.Float {
	switch {
	case v.origin != 0:
		return v.values[row].Sub(twofold.Of(v.origin))
	case v.levels == nil:
		return v.values[row]
	case v.levels[row] == v.level:
		return twofold.Of(1)
	}
	return twofold.Float{}
}

// Source is a column that gives inputs, as the fitted rows show it.
type Source struct {
	Name string
	Kind Kind
	// Low and High bound numbers, and dates as days since 1970.
	Low, High float64
	// Levels lists the categories. The first has no input of its own, and is "" if some cells are empty.
	Levels []string

	column *column
	place  int
	codes  []uint8 // of the levels
}

// Origin returns the date from which a column of dates counts days, or else "".
func (s Source) Origin() string {
	if !s.Kind.isDate() {
		return ""
	}
	return sheet.SpellDate(math.Floor(s.Low))
}

func (p *Problem) newSource(c *column, place int) Source {
	s := Source{Name: c.name, Kind: c.kind, column: c, place: place, Low: math.Inf(1), High: math.Inf(-1)}
	if c.kind != Categories {
		values := c.quantities()
		for _, row := range p.rows {
			s.Low, s.High = min(s.Low, values[row].Hi), max(s.High, values[row].Hi)
		}
		return s
	}
	var seen [mostLevels + 1]bool
	for _, row := range p.rows {
		if code := c.levels.ofRow[row]; !seen[code] {
			seen[code], s.codes = true, append(s.codes, code)
		}
	}
	slices.SortFunc(s.codes, func(a, b uint8) int {
		return strings.Compare(strings.ToLower(c.levels.name(a)), strings.ToLower(c.levels.name(b)))
	})
	for _, code := range s.codes {
		s.Levels = append(s.Levels, c.levels.name(code))
	}
	return s
}

func (s Source) isConstant() bool { return s.Low == s.High || len(s.Levels) == 1 }

// variables returns the column's quantity, or an indicator for each level.
func (s Source) variables(source int) (all []variable) {
	for _, code := range s.codes {
		all = append(all, variable{levels: s.column.levels.ofRow, level: code, source: source})
	}
	if all != nil {
		return all
	}
	v := variable{values: s.column.quantities(), source: source}
	if s.Kind.isDate() {
		v.origin = math.Floor(s.Low)
	}
	return []variable{v}
}

func (p *Problem) addInputs(s Source) {
	variables := s.variables(len(p.Sources))
	p.Sources = append(p.Sources, s)
	if s.Kind != Categories {
		p.Inputs, p.x = append(p.Inputs, s.Name), append(p.x, variables...)
		return
	}
	p.x = append(p.x, variables[1:]...)
	for _, level := range s.Levels[1:] {
		p.Inputs = append(p.Inputs, s.Name+"="+level)
	}
}

// Monomials returns how many terms a polynomial of a degree has.
func (p *Problem) Monomials(degree int) (count float64) {
	quantities, ways := 0, []float64{1} // ways[k] counts the products of k indicators
	for _, s := range p.Sources {
		if s.Kind != Categories {
			quantities++
			continue
		}
		ways = append(ways, 0)
		for k := len(ways) - 1; k > 0; k-- {
			ways[k] += ways[k-1] * float64(len(s.Levels)-1)
		}
	}
	for k, n := range ways[:min(len(ways), degree+1)] {
		if quantities > 0 {
			n *= poly.Count(quantities, degree-k, degree-k)
		}
		count += n
	}
	return count
}

// monomials lists the terms. An indicator has no powers, and two of one column have no product.
func (p *Problem) monomials(degree int) (all []poly.Monomial) {
	alpha := make(poly.Monomial, len(p.x))
	var extend func(from, left int)
	extend = func(from, left int) {
		all = append(all, slices.Clone(alpha))
		for i := from; i < len(alpha) && left > 0; i++ {
			next := i
			for next < len(alpha) && p.x[i].indicates() && p.x[next].source == p.x[i].source {
				next++
			}
			alpha[i]++
			extend(next, left-1)
			alpha[i]--
		}
	}
	extend(0, degree)
	slices.SortFunc(all, poly.Monomial.Compare)
	return all
}
