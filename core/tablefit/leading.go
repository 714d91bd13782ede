package tablefit

import (
	"math"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/internal/fault"
)

// Leading is the rows of a table that have a number in each of its first columns.
type Leading struct {
	Names []string
	// Named says whether the file gives any of those names.
	Named bool
	// X holds the rows one after another, and Lines says where each is in the file.
	X     []float64
	Lines []int
	// LeftOut counts the other rows, those that sum up others included.
	LeftOut int
}

// Leading takes the first n columns, after any that only numbers the rows, as the inputs of a network.
func (t *Table) Leading(n int) (Leading, error) {
	columns := t.columns
	if len(columns) > n && columns[0].role == Index {
		columns = columns[1:]
	}
	if len(columns) < n {
		return Leading{}, fault.Errorf("the network has %d inputs, but the table has only %d columns", n, len(columns))
	}
	var l Leading
	for _, c := range columns[:n] {
		if c.role != Unused {
			return Leading{}, fault.Errorf("the first %d columns must be the network's inputs, but %q is not of numbers", n, sheet.Brief(c.name))
		}
		if c.fault != nil {
			return Leading{}, c.fault
		}
		l.Names, l.Named = append(l.Names, c.name), l.Named || c.heading != ""
	}
	for row, line := range t.lines {
		start, sum := len(l.X), 0.0
		for _, c := range columns[:n] {
			l.X, sum = append(l.X, c.number(row)), sum+c.number(row)
		}
		if math.IsNaN(sum) {
			l.X = l.X[:start]
		} else {
			l.Lines = append(l.Lines, int(line))
		}
	}
	if l.Lines == nil {
		return Leading{}, fault.Errorf("each of the %d rows lacks one of the network's inputs", len(t.lines))
	}
	l.LeftOut = len(t.lines) - len(l.Lines) + len(t.totals)
	return l, nil
}
