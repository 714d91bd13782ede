package sheet

import (
	"math"
	"slices"
	"strconv"
)

// scale describes a first row of numbers, which may name its columns, as years,
// doses or a data frame's 0, 1, 2 do.
type scale struct {
	count  int
	even   bool // the numbers rise or fall in equal steps
	sorted bool
	step   float64
	// counts says that they are 0, 1, 2, … or 1, 2, 3, …
	counts bool
	years  bool
	// corner says that the row starts with an empty cell, and no row below it does.
	corner bool
	// Of most of the columns: apart says that the number is far from those below it or in another unit,
	// unlike that those below are fractions or too large to count columns, and yearsBelow that they could be years.
	apart, unlike, yearsBelow bool
	// continued says that the rows below carry on from this one.
	continued bool
}

// heads reports whether the row is a header.
func (s scale) heads() bool {
	switch {
	case s.count < 2:
		return false
	case !s.sorted:
		return s.years && s.apart && !s.yearsBelow
	case s.years && !s.yearsBelow && !s.continued:
		return s.apart || s.corner || s.even && math.Abs(s.step) == 1 || s.even && s.count > 2
	case s.corner && s.counts:
		return true
	case s.continued:
		return false
	case s.counts:
		return s.apart || s.count > 2 && s.unlike || s.count > 5
	}
	return s.apart && (s.even && s.count > 2 || s.count > 4) || s.even && s.count > 5
}

// readScale compares a row with those below it, in the columns of numbers.
func readScale(cells []string, below []Row, numeric []bool) scale {
	const enough = 50
	below = below[:min(len(below), enough)]
	var s scale
	var top, second []float64
	apart, unlike, years := 0, 0, 0
	for c, cell := range cells[:min(len(cells), len(numeric))] {
		x, unit, ok := roughly(cell)
		column, columnUnit := roughColumn(below, c)
		if !numeric[c] || !ok || column == nil {
			continue
		}
		top, second = append(top, x), append(second, column[0])
		low, high := slices.Min(column), slices.Max(column)
		far := len(column) > 2 && max(low-x, x-high) > high-low || isYear(x) && (high < x/2 || low > 2*x)
		if far || unit != columnUnit {
			apart++
		}
		if len(column) > 3 && (2*count(column, isWhole) < len(column) || low > float64(2*len(cells))) {
			unlike++
		}
		if 2*count(column, isYear) > len(column) {
			years++
		}
		// A column of times or row numbers runs on from its first value.
		if len(column) > 2 && column[0] != x && isEven([]float64{x, column[0], column[1], column[2]}) {
			s.continued = true
		}
	}
	if s.count = len(top); s.count < 2 {
		return s
	}
	s.step, s.even = top[1]-top[0], isEven(top)
	s.sorted = true
	for i := 1; i < len(top); i++ {
		s.sorted = s.sorted && (top[i]-top[i-1])*s.step > 0
	}
	s.counts = s.even && s.step == 1 && (top[0] == 0 || top[0] == 1)
	s.years = count(top, isYear) == s.count
	s.corner = cells[0] == "" && !slices.ContainsFunc(below, func(row Row) bool { return row.Cells[0] == "" })
	s.apart, s.unlike, s.yearsBelow = 2*apart > s.count, 2*unlike > s.count, 2*years > s.count
	if s.count > 2 {
		s.continued = !s.apart && (s.continued || s.even && isEven(second))
	}
	return s
}

// roughly reads a number before the decimal mark of its column is known.
func roughly(cell string) (x float64, unit string, ok bool) {
	s, spelt := spell(cell)
	mark, fits := s.mark()
	if mark == Unknown {
		mark = Point
	}
	x, err := strconv.ParseFloat(s.plain(mark), 64)
	return x, s.unit, spelt && fits && err == nil
}

func roughColumn(rows []Row, c int) (column []float64, unit string) {
	for _, row := range rows {
		if c >= len(row.Cells) {
			continue
		}
		if x, own, ok := roughly(row.Cells[c]); ok {
			column, unit = append(column, x), own
		}
	}
	return column, unit
}

func isWhole(x float64) bool { return x == math.Trunc(x) }

func isYear(x float64) bool { return isWhole(x) && x >= 1800 && x <= 2100 }

func isEven(numbers []float64) bool {
	step := numbers[1] - numbers[0]
	for i := 2; i < len(numbers); i++ {
		if math.Abs(numbers[i]-numbers[i-1]-step) > 1e-6*math.Abs(step) {
			return false
		}
	}
	return true
}

func count(numbers []float64, test func(float64) bool) (n int) {
	for _, x := range numbers {
		if test(x) {
			n++
		}
	}
	return n
}
