package tablefit

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/twofold"
)

// Code is a number, such as −999, that stands for no value in a column.
type Code struct {
	Column string
	Value  float64
	Cells  int
}

// codeSizes lists, without their signs, the numbers that instruments, surveys and programs write for no value.
var codeSizes = []float64{
	9.99, 9.999, 99, 99.9, 99.99, 99.999, 777, 888, 997, 998, 999, 999.25, 999.9, 999.99, 999.999, 6999, 7777, 7999, 8888,
	9997, 9998, 9999, 9999.9, 9999.99, 32767, 32768, 65535, 77777, 88888, 99999, 99999.9, 99999.99, 999999, 999999.9,
	9999999, 99999999, 999999999, 2147483647, 2147483648, 9999999999, 1e20, 1e30, 1e34, 9.96921e36, 9.9e37, 9.91e37,
}

func isCode(x float64) bool {
	_, found := slices.BinarySearch(codeSizes, math.Abs(x))
	return found || x == -1 || x == -9
}

// blankCodes empties the cells of codes, judging by some of the rows, and
// reports whether there were any. A code in doubt is its column's fault.
func (t *Table) blankCodes(rows []int32) (blanked bool) {
	spreads := make([]spread, len(t.columns))
	strays := map[int32]bool{} // rows with a number far from the rest of its column
	for i, c := range t.columns {
		if c.role == Unused {
			spreads[i] = spreadOf(c.values, rows)
		}
		if row, ok := spreads[i].stray(); ok {
			strays[row] = true
		}
	}
	for i, s := range spreads {
		c := &t.columns[i]
		for _, code := range slices.Sorted(maps.Keys(s.codes)) {
			at := s.codes[code]
			if slices.Contains(c.meant, code) || len(at) == 1 && strays[at[0]] {
				continue
			}
			switch s.judge(code) {
			case missing:
				for _, row := range at {
					c.values[row] = twofold.Of(math.NaN())
				}
				c.codes, blanked = append(c.codes, Code{c.name, code, len(at)}), true
			case doubtful:
				c.fault = cmp.Or(c.fault, fault.Errorf(
					"line %d, column %q: %s may be a code for a missing value; if so empty its cells, and if not write it as %s",
					t.lines[at[0]], sheet.Brief(c.name), link.Number(code), link.Number(code)+"e0"))
			}
		}
	}
	return blanked
}

// spread says where the numbers of a column lie, apart from those that look like codes.
type spread struct {
	codes map[float64][]int32 // the rows of each
	count int
	// low and high hold the most extreme different numbers, from the outside in.
	low, high       []float64
	lowRow, highRow int32
	nines           int // numbers that end in 9, as prices do
}

// variety is how many different numbers it takes to show a column's range.
const variety = 5

func spreadOf(values []twofold.Float, rows []int32) spread {
	s := spread{codes: map[float64][]int32{}}
	for _, row := range rows {
		x := values[row].Hi
		if isCode(x) {
			s.codes[x] = append(s.codes[x], row)
			continue
		} else if math.IsNaN(x) {
			continue
		}
		if s.count == 0 || x < s.low[0] {
			s.lowRow = row
		}
		if s.count == 0 || x > s.high[0] {
			s.highRow = row
		}
		s.low, s.high = keepExtreme(s.low, x, 1), keepExtreme(s.high, x, -1)
		s.count++
		if cents := int64(math.Round(100 * x)); cents%100 == 99 || cents%1000 == 900 {
			s.nines++
		}
	}
	return s
}

// keepExtreme adds x to the few different numbers for which sign·x is least.
func keepExtreme(few []float64, x, sign float64) []float64 {
	at := len(few)
	for at > 0 && sign*x < sign*few[at-1] {
		at--
	}
	if at == variety || at > 0 && few[at-1] == x {
		return few
	}
	few = slices.Insert(few, at, x)
	return few[:min(len(few), variety)]
}

// stray returns the row of a number that is far from all the others.
func (s spread) stray() (row int32, ok bool) {
	switch {
	case len(s.low) < 3:
		return 0, false
	case s.high[0]-s.high[1] > 2*(s.high[1]-s.low[0]):
		return s.highRow, true
	}
	return s.lowRow, s.low[1]-s.low[0] > 2*(s.high[0]-s.low[1])
}

type reading int

const (
	measured reading = iota
	doubtful
	missing
)

// judge says what a number that looks like a code is in this column.
func (s spread) judge(code float64) reading {
	if len(s.low) < 2 || code > s.low[0] && code < s.high[0] || s.codes[-code] != nil && math.Abs(code) < 999 {
		return measured
	}
	near := s.high
	if code < s.low[0] {
		near = s.low
	}
	gap, width := math.Abs(code-near[0]), s.high[0]-s.low[0]
	times := math.Abs(code) / max(-s.low[0], s.high[0])
	varied, repeated, long := len(s.low) == variety, len(s.codes[code]) > 1, math.Abs(code) > 99
	alone := code < 0 && s.low[0] >= 0 // in its sign
	// A series may lead up to it, in steps or in multiples.
	led := gap <= 1.01*math.Abs(near[0]-near[1]) && (!alone || gap >= 0.99*math.Abs(near[0]-near[1])) ||
		!repeated && near[1] != 0 && code/near[0] > 1 && code/near[0] <= 1.5*near[0]/near[1]
	switch {
	case led, code > 0 && 2*s.nines > s.count, !alone && times < 2:
		return measured
	case math.Abs(code) < 9.9: // −1 and −9 are common as codes, and commoner as values
		return when(alone && varied && repeated && gap >= max(3, width/4), doubtful)
	case alone && (gap >= 2*width && len(s.low) > 2 || varied && (repeated || long)):
		return missing
	case alone:
		return when(long || repeated || gap >= width/4, doubtful)
	case len(s.low) > 2 && gap >= 8*width && times >= 4, s.count >= 8 && gap >= 20*width && times >= 10:
		return missing
	case varied && code < 0 && (gap >= 4*width || gap >= width && repeated):
		return missing
	}
	return when(gap >= 2*width && (long || repeated || times >= 4) || code < 0 && gap >= width, doubtful)
}

func when(condition bool, r reading) reading {
	if condition {
		return r
	}
	return measured
}
