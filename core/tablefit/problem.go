package tablefit

import (
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/internal/fault"
)

// Problem is a table with a choice of target and inputs.
type Problem struct {
	Target string
	// Classes names the target's values, and is nil if it is a quantity.
	Classes []string
	// Sources are the columns of the inputs, in the file's order.
	Sources []Source
	// Inputs name the polynomial's variables. A category's are like garden=yes.
	Inputs []string
	// Columns lists all of the file's columns.
	Columns []Column
	// LeftOut counts the rows with no value in the target or in an input.
	LeftOut int
	// Totals lists the lines that were left out because they sum up others.
	Totals []int
	// Codes lists the numbers in the target and the inputs that were read as no value.
	Codes []Code

	target  Source
	x       []variable
	targets []variable // the quantity, or an indicator for each class
	y       variable   // the one being fitted
	open    []int32    // the rows with no target
	rows    []int32    // the complete ones
	lines   []int32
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
// column of numbers, categories or dates if there are none.
// With no target, it is the last column of numbers, or a last column headed as classes are.
// [Table.Find] says how to name a column.
func (t *Table) Choose(target string, inputs []string) (*Problem, error) {
	columns, err := t.Columns(target, inputs)
	if err != nil {
		return nil, err
	}
	p := &Problem{Columns: columns, Totals: t.totals, lines: t.lines}
	var places []int
	for i := range t.columns {
		c := &t.columns[i]
		switch {
		case columns[i].Role != Target && columns[i].Role != Input:
			continue
		case c.fault != nil:
			return nil, c.fault
		case columns[i].Role == Target:
			p.Target, p.target.column = c.name, c
		default:
			places = append(places, i)
		}
		p.Codes = append(p.Codes, c.codes...)
	}
	if places == nil {
		return nil, fault.Errorf("there is no column of numbers, categories or dates, apart from %q, to predict it from", sheet.Brief(p.Target))
	}
	if p.keepCompleteRows(t, places); p.Rows() == 0 {
		return nil, fault.Errorf("each of the %d rows has an empty cell; choose fewer inputs", p.LeftOut)
	}
	for _, i := range places {
		s := p.newSource(&t.columns[i], i)
		if p.addInputs(s); s.isConstant() {
			columns[i].Role = Constant
		}
	}
	p.target = p.newSource(p.target.column, 0)
	p.Classes, p.targets = p.target.Levels, p.target.variables(0)
	p.targets[0].origin = 0 // a date is predicted as days since 1970
	p.y = p.targets[0]
	if p.x == nil {
		return nil, fault.Errorf("there is no column of numbers, categories or dates, apart from %q, to predict it from", sheet.Brief(p.Target))
	}
	return p, nil
}

// keepCompleteRows takes an empty cell among categories for a category of its own.
func (p *Problem) keepCompleteRows(t *Table, inputs []int) {
	p.rows = make([]int32, 0, len(t.lines))
	for row := range t.lines {
		switch {
		case p.target.column.lacks(row):
			p.LeftOut, p.open = p.LeftOut+1, append(p.open, int32(row))
		case slices.ContainsFunc(inputs, func(i int) bool { return t.columns[i].kind != Categories && t.columns[i].lacks(row) }):
			p.LeftOut++
		default:
			p.rows = append(p.rows, int32(row))
		}
	}
}
