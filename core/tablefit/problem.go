package tablefit

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/twofold"
)

// Problem is a table with a choice of target and inputs.
type Problem struct {
	Target string
	// Inputs are in the file's order.
	Inputs []string
	// Columns lists all of the file's columns.
	Columns []Column
	// LeftOut counts the rows with no value in the target or in an input.
	LeftOut int
	// Totals lists the lines that were left out because they sum up others.
	Totals []int
	// Codes lists the numbers in the target and the inputs that were read as no value.
	Codes []Code

	x     [][]twofold.Float // by input, then by the table's row
	y     []twofold.Float
	rows  []int32 // the complete ones
	lines []int32
}

// Rows returns the number of rows that are fitted.
func (p *Problem) Rows() int { return len(p.rows) }

// ListTotals spells the first lines of Totals.
func (p *Problem) ListTotals() string {
	const most = 50
	var lines []string
	for _, line := range p.Totals[:min(len(p.Totals), most)] {
		lines = append(lines, strconv.Itoa(line))
	}
	if len(p.Totals) > most {
		lines = append(lines, "…")
	}
	return strings.Join(lines, ", ")
}

// Choose sets the problem of predicting target from inputs, or from every other
// column of numbers if there are none. With no target, it is the last column of
// numbers. [Table.Find] says how to name a column.
func (t *Table) Choose(target string, inputs []string) (*Problem, error) {
	columns, err := t.Columns(target, inputs)
	if err != nil {
		return nil, err
	}
	p := &Problem{Columns: columns, Totals: t.totals, lines: t.lines}
	for i, c := range t.columns {
		switch {
		case columns[i].Role != Target && columns[i].Role != Input:
			continue
		case c.fault != nil:
			return nil, c.fault
		case columns[i].Role == Target:
			p.Target, p.y = c.name, c.values
		default:
			p.Inputs, p.x = append(p.Inputs, c.name), append(p.x, c.values)
		}
		p.Codes = append(p.Codes, c.codes...)
	}
	if p.Inputs == nil {
		return nil, fault.Errorf("there is no column of numbers, apart from %q, to predict it from", sheet.Brief(p.Target))
	}
	if p.keepCompleteRows(); p.Rows() == 0 {
		return nil, fault.Errorf("each of the %d rows has an empty cell; choose fewer inputs", p.LeftOut)
	}
	for i, c := range t.columns {
		if columns[i].Role == Input && !slices.ContainsFunc(p.rows, func(row int32) bool { return c.values[row] != c.values[p.rows[0]] }) {
			columns[i].Role = Constant
		}
	}
	return p, nil
}

func (p *Problem) keepCompleteRows() {
	p.rows = make([]int32, 0, len(p.y))
	for row, y := range p.y {
		if math.IsNaN(y.Hi) || slices.ContainsFunc(p.x, func(x []twofold.Float) bool { return math.IsNaN(x[row].Hi) }) {
			p.LeftOut++
		} else {
			p.rows = append(p.rows, int32(row))
		}
	}
}
