package tablefit

import (
	"math"
	"slices"
)

// search finds the rows that sum up others: totals, subtotals, means and the like.
// It compares each row with running statistics of the rows above it, below it and around it.
type search struct {
	rows, found []int32 // of data, and not

	fileLines []int32
	labels    []label
	form      form
	columns   []*gauge
	matched   []statistic
	spare     *block
	sortable  int // how many more rows may be sorted for their quantiles
}

// Limits that keep the search linear.
const (
	searchColumns = 32
	searchRounds  = 3      // taking out one total can uncover another
	smallBlock    = 64     // rows, which can always be sorted
	largeTable    = 20_000 // rows, which are not sorted only to try the last few
	longestRun    = 12     // rows in a row that sum up the same block
)

func newSearch(t *Table) *search {
	s := &search{rows: t.rows(), fileLines: t.lines, labels: t.labels, form: formOf(t.labels), sortable: 4*len(t.lines) + 100_000}
	for i := range t.columns {
		c := &t.columns[i]
		if c.numbers > 0 && len(s.columns) < searchColumns {
			s.columns = append(s.columns, newGauge(c))
		}
	}
	s.matched, s.spare = make([]statistic, len(s.columns)), s.newBlock()
	return s
}

// lines returns where the rows that were found are in the file.
func (s *search) lines() (lines []int) {
	for _, row := range s.found {
		lines = append(lines, int(s.fileLines[row]))
	}
	slices.Sort(lines)
	return lines
}

func (s *search) run() {
	for range searchRounds {
		before := len(s.found)
		for _, find := range []func() []int32{s.downwards, s.upwards, s.amongOthers} {
			found := find()
			if s.doubtNames(found) {
				found = find()
			}
			s.take(found)
		}
		if len(s.found) == before {
			break
		}
	}
	s.take(s.namedLast())
}

func (s *search) take(found []int32) {
	slices.Sort(found)
	s.found = append(s.found, found...)
	s.rows = slices.DeleteFunc(s.rows, func(row int32) bool {
		_, taken := slices.BinarySearch(found, row)
		return taken
	})
}

// doubtNames forgets a name if some rows were found under it but many were not,
// as when "Average" is a rating. It reports whether it forgot any.
func (s *search) doubtNames(found []int32) (forgot bool) {
	var named, taken [statistics]int
	for _, row := range s.rows {
		named[s.labels[row].names]++
	}
	for _, row := range found {
		taken[s.labels[row].names]++
	}
	for _, row := range s.rows {
		l := &s.labels[row]
		if l.names != none && taken[l.names] > 0 && 4*taken[l.names] < 3*named[l.names] {
			l.names, l.whole, forgot = none, false, true
		}
	}
	return forgot
}

func (s *search) downwards() []int32 { return s.sweep(s.rows) }

func (s *search) upwards() []int32 {
	slices.Reverse(s.rows)
	defer slices.Reverse(s.rows)
	return s.sweep(s.rows)
}

func (s *search) newBlock() *block { return &block{tallies: make([]tally, len(s.columns))} }

// isMarked reports whether a row's label sets it apart.
func (s *search) isMarked(row int32) bool {
	return s.labels[row].names != none || s.form.evidence(s.labels[row]) > 0
}

// amongOthers finds a total or a mean of all the other rows, as sorting leaves
// it. A marked row is also tried on the rows that are not marked.
func (s *search) amongOthers() (found []int32) {
	all, plain := s.newBlock(), s.newBlock()
	for _, row := range s.rows {
		all.add(s.columns, row)
		if !s.isMarked(row) {
			plain.add(s.columns, row)
		}
	}
	if len(plain.rows) < len(s.rows) && len(plain.rows) <= s.sortable {
		plain.sort(s.columns)
	}
	others := s.newBlock()
	for i, row := range s.rows {
		copy(others.tallies, all.tallies)
		for j, column := range s.columns {
			others.tallies[j].remove(column.values[row].Hi)
		}
		from := max(0, min(i-recent/2, len(s.rows)-recent-1))
		others.rows = append(append(others.rows[:0], s.rows[from:i]...), s.rows[i+1:min(from+recent+1, len(s.rows))]...)
		best := s.bestClaim(row, others, mean+1)
		if s.isMarked(row) && len(plain.rows) > 1 && len(s.rows)-len(plain.rows) <= longestRun {
			best.bits = max(best.bits, s.bestClaim(row, plain, statistics).bits)
		}
		if len(s.rows) > 3 && best.bits-s.placeCost(row, 1+math.Log2(float64(len(s.rows)))) >= certain {
			found = append(found, row)
		}
	}
	return found
}

// placeCost returns what a row pays for being one of many that are tried. One
// that is called a total or a mean is not one of many.
func (s *search) placeCost(row int32, bits float64) float64 {
	if names := s.labels[row].names; names != none && !names.isCommonName() {
		return 0
	}
	return bits
}

// namedLast finds the last rows that are only called Total, Mean or the like.
// They may cover rows that are not in the file, or be weighted.
func (s *search) namedLast() (found []int32) {
	end := len(s.rows)
	for end > 0 && s.labels[s.rows[end-1]].whole {
		end--
	}
	for end < len(s.rows) && s.labels[s.rows[end]].names.isCommonName() && !s.followsFound(s.rows[end]) {
		end++
	}
	if end == len(s.rows) {
		return nil
	}
	data := s.newBlock()
	var ordinary [statistics]bool
	for _, row := range s.rows[:end] {
		data.add(s.columns, row)
		ordinary[s.labels[row].names] = ordinary[s.labels[row].names] || s.labels[row].whole
	}
	for _, row := range s.rows[end:] {
		names, outside := s.labels[row].names, false
		for j, c := range s.columns {
			x := c.values[row].Hi
			outside = outside || x < data.tallies[j].low || x > data.tallies[j].high
		}
		if end > 0 && !ordinary[names] && (names != sum || outside) {
			found = append(found, row)
		}
	}
	return found
}

// followsFound reports whether the row above one was found.
func (s *search) followsFound(row int32) bool { return slices.Contains(s.found, row-1) }
