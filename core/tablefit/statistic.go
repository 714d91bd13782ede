package tablefit

import (
	"math"
	"slices"
)

// statistic is a way to sum up a column.
type statistic uint8

const (
	none statistic = iota
	sum
	mean
	deviation
	variance
	standardError
	count
	extent
	// The rest come from the order of the values.
	minimum
	maximum
	median
	lowerQuartile
	upperQuartile
	statistics
)

// isCommonName reports whether the statistic's names, such as Max or SE, also name other things.
func (s statistic) isCommonName() bool { return s >= standardError && s <= maximum }

// tally holds the running statistics of some numbers.
type tally struct{ n, sum, mean, squares, low, high float64 }

func (t *tally) add(x float64) {
	if math.IsNaN(x) {
		return
	}
	if t.n == 0 || x < t.low {
		t.low = x
	}
	if t.n == 0 || x > t.high {
		t.high = x
	}
	t.n, t.sum = t.n+1, t.sum+x
	before := x - t.mean
	t.mean += before / t.n
	t.squares += before * (x - t.mean)
}

// remove undoes add, but for the extremes.
func (t *tally) remove(x float64) {
	if math.IsNaN(x) {
		return
	}
	t.n, t.sum = t.n-1, t.sum-x
	before := x - t.mean
	t.mean -= before / max(t.n, 1)
	t.squares = max(0, t.squares-before*(x-t.mean))
}

func (t *tally) variance() float64 { return t.squares / max(t.n-1, 1) }

// block is a stretch of rows of data, which a later row may sum up.
type block struct {
	rows    []int32
	tallies []tally     // by column
	sorted  [][]float64 // by column, or nil until the quantiles are needed
}

func (b *block) add(columns []*gauge, row int32) {
	b.rows, b.sorted = append(b.rows, row), nil
	for j, c := range columns {
		b.tallies[j].add(c.values[row].Hi)
	}
}

func (b *block) empty() {
	b.rows, b.sorted = b.rows[:0], nil
	clear(b.tallies)
}

func (b *block) sort(columns []*gauge) {
	b.sorted = make([][]float64, len(columns))
	for j, c := range columns {
		b.sorted[j] = c.numbersIn(b.rows)
		slices.Sort(b.sorted[j])
	}
}

// numbersIn returns the column's numbers in some rows.
func (c *column) numbersIn(rows []int32) []float64 {
	numbers := make([]float64, 0, len(rows))
	for _, row := range rows {
		if x := c.values[row].Hi; !math.IsNaN(x) {
			numbers = append(numbers, x)
		}
	}
	return numbers
}

// distance returns how far x is from a statistic of column j. Deviations are
// of a sample or of a population, and quantiles are as spreadsheets have them.
func (b *block) distance(s statistic, j int, x float64) float64 {
	t := &b.tallies[j]
	either := func(a, b float64) float64 { return min(math.Abs(x-a), math.Abs(x-b)) }
	switch s {
	case sum:
		return math.Abs(x - t.sum)
	case mean:
		return math.Abs(x - t.mean)
	case deviation:
		return either(math.Sqrt(t.variance()), math.Sqrt(t.squares/t.n))
	case variance:
		return either(t.variance(), t.squares/t.n)
	case standardError:
		return math.Abs(x - math.Sqrt(t.variance()/t.n))
	case count:
		return math.Abs(x - t.n)
	case extent:
		return math.Abs(x - t.high + t.low)
	case minimum:
		return math.Abs(x - t.low)
	case maximum:
		return math.Abs(x - t.high)
	}
	if b.sorted == nil {
		return math.Inf(1)
	}
	share := [...]float64{0.5, 0.25, 0.75}[s-median]
	rank, part := math.Modf(share * (t.n - 1))
	below, above := b.sorted[j][int(rank)], b.sorted[j][int(min(rank+1, t.n-1))]
	return math.Abs(x - below - part*(above-below))
}
