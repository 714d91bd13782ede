package tablefit

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
)

// Evidence that a row sums up others is counted in bits: b bits mean that a row
// of data would match as well about once in 2^b tries.
const (
	// certain is the evidence that leaves a row out, once the number of places where it could have been is paid for.
	certain = 14
	// firm is enough beside a row that is certain.
	firm = 8
	// mismatch is the cost of a number that the statistic does not explain.
	mismatch = 8
	// recent is how many of a block's rows show its grain, and how its columns depend on each other.
	recent = 32
)

// claim says that a row is a statistic of a block.
type claim struct {
	statistic statistic
	bits      float64
	misses    int
}

// bestClaim returns the strongest claim that a row has, among the statistics
// before some limit. Its statistic is none if there is no such claim.
func (s *search) bestClaim(row int32, b *block, limit statistic) (best claim) {
	own := s.labels[row]
	for statistic := sum; statistic < limit; statistic++ {
		named := own.names == statistic
		if len(b.rows) < 2 && !named {
			continue
		}
		hits, misses := s.match(row, b, statistic)
		if hits == 0 || misses > hits && !named || misses > 0 && len(b.rows) < 2 {
			continue
		}
		bits := s.weigh(row, b, statistic) + s.form.evidence(own)
		switch {
		case !named && statistic > mean:
			bits -= 3 + float64(mismatch*misses) // these are rarer, and there are many to try
		case !named && statistic == sum && misses == 0 && len(b.rows) > 4:
			bits += 2 // the commonest by far
		case !named:
			bits -= float64(mismatch * misses)
		case statistic.isCommonName():
			bits += float64(certain - 2 - mismatch*misses)
		case statistic == sum: // which often has weighted means and ratios beside it
			bits += certain + 2 - mismatch*2*float64(misses)/float64(hits+misses)
		default:
			bits += float64(certain + 2 - mismatch*misses)
		}
		if best.statistic == none || bits > best.bits {
			best = claim{statistic, bits, misses}
		}
	}
	return best
}

// match sets s.matched to the statistic that each of a row's numbers equals, and
// counts those that equal the one asked for, and those that equal none. A row of
// sums may have some means and counts, and any row may repeat its group's key.
func (s *search) match(row int32, b *block, asked statistic) (hits, misses int) {
	for j, c := range s.columns {
		x, t := c.values[row].Hi, &b.tallies[j]
		equals := func(statistic statistic) bool {
			return b.distance(statistic, j, x) <= c.tolerance(row, t, statistic)
		}
		s.matched[j] = none
		switch {
		case math.IsNaN(x) || t.n == 0:
		case equals(asked):
			s.matched[j] = asked
			hits++
		case x == t.low && x == t.high:
		case asked == sum && equals(mean):
			s.matched[j] = mean
		case asked <= mean && x == t.n:
		default:
			misses++
		}
	}
	return hits, misses
}

// weigh returns the evidence in the numbers that match has just matched. Each
// column counts as far as the coarser ones do not already predict it.
func (s *search) weigh(row int32, b *block, statistic statistic) (bits float64) {
	if statistic >= minimum && s.repeats(row, b) {
		return 0
	}
	rows := b.rows[max(0, len(b.rows)-recent):]
	var all []witness
	for j, column := range s.columns {
		if !math.IsNaN(column.values[row].Hi) && b.tallies[j].n > 0 {
			all = append(all, s.examine(row, b, rows, j))
		}
	}
	sort.SliceStable(all, func(i, j int) bool { return cmp.Less(all[i].fineness, all[j].fineness) })
	var basis [][]float64
	for _, w := range all {
		freedom := float64(len(rows) - len(basis))
		length := floats.Norm(w.centred, 2)
		for _, direction := range basis {
			floats.AddScaled(w.centred, -floats.Dot(w.centred, direction), direction)
		}
		left := floats.Norm(w.centred, 2)
		if freedom <= 0 || left <= 1e-9*length || len(basis) > 0 && left/math.Sqrt(freedom) < w.step/2 {
			continue
		}
		own := w.bits + min(0, math.Log2(left/length*math.Sqrt(float64(len(rows))/freedom)))
		if bits > 0 {
			own-- // many columns of weak evidence are seldom independent
		}
		bits += max(0, own)
		floats.Scale(1/left, w.centred)
		basis = append(basis, w.centred)
	}
	if statistic == count { // which is one number, in however many columns
		return min(bits, firm+3)
	}
	return bits
}

// repeats reports whether a row has the same numbers as one in the block.
func (s *search) repeats(row int32, b *block) bool {
	return slices.ContainsFunc(b.rows, func(other int32) bool {
		return !slices.ContainsFunc(s.columns, func(c *gauge) bool {
			return !math.IsNaN(c.values[row].Hi) && c.values[row] != c.values[other]
		})
	})
}

// witness is what one column says of a claim.
type witness struct {
	bits     float64
	step     float64 // the place of the last digit in the data
	fineness float64 // how many values the data could tell apart
	centred  []float64
}

// examine weighs the match in column j, given the block's most recent rows.
func (s *search) examine(row int32, b *block, rows []int32, j int) witness {
	column, t, statistic := s.columns[j], &b.tallies[j], s.matched[j]
	x, numbers := column.values[row].Hi, column.numbersIn(rows)
	w := witness{centred: make([]float64, len(rows)+1), step: math.Inf(1)}
	for i, other := range rows {
		if value := column.values[other].Hi; !math.IsNaN(value) {
			w.centred[i], w.step = value-t.mean, min(w.step, column.step(other))
		}
	}
	w.centred[len(rows)] = x - t.mean
	floats.AddConst(-floats.Sum(w.centred)/float64(len(w.centred)), w.centred)
	deviation, grid := math.Sqrt(t.variance()), gridOf(numbers, w.step)
	w.fineness = deviation / grid
	if statistic == none || deviation == 0 || len(numbers) == 0 || column.geometric {
		return w
	}
	last := len(numbers) - 1
	if statistic == sum && last > 0 && column.inSteps(numbers[last-1], numbers[last], x) {
		return w
	}
	// A number with more decimals than any of the data is itself a surprise.
	width := column.step(row)
	finer := width < w.step && gridOf(append(numbers, x), width) < w.step
	if !finer {
		width = max(width, gridOf(append(numbers, x), min(width, w.step)))
	}
	if b.distance(statistic, j, x) > 0.501*column.step(row) {
		width = max(width, 2*column.tolerance(row, t, statistic))
	}
	if math.Abs(x-t.mean) <= width/2 && math.Abs(t.low+t.high-2*t.mean) <= w.step { // the centre of a symmetric design
		if finer {
			slices.Sort(numbers)
			w.bits = 3 * math.Log2(float64(len(slices.Compact(numbers)))/2)
		}
		return w
	}
	// The data are taken to follow Student's t with 2 degrees of freedom, whose tails are heavy.
	z := (x - t.mean) / deviation
	w.bits = math.Log2(2*math.Sqrt2*deviation/width) + min(1.5*math.Log2(1+z*z/2), 3*math.Log2(t.n))
	if finer {
		w.bits += min(1.5*math.Log2(t.n), 7)
	}
	if ties := column.ties[x] - 1; ties > 0 {
		w.bits = min(w.bits, math.Log2(float64(min(len(s.labels), sampleSize))/float64(ties)))
	}
	return w
}

// gridOf returns the largest multiple of a step that divides all the numbers.
func gridOf(numbers []float64, step float64) float64 {
	var divisor int64
	for _, x := range numbers {
		steps := math.Round(math.Abs(x) / step)
		if steps > 1e15 {
			return max(step, 1e-15*math.Abs(x))
		}
		for rest := int64(steps); rest != 0; {
			divisor, rest = rest, divisor%rest
		}
	}
	return step * float64(max(divisor, 1))
}
