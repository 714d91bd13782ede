package tablefit

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/fault"
	"example.com/polylab/core/sheet"
	"example.com/polylab/core/twofold"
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
	// Totals lists the last lines of the file, if they were left out as totals.
	Totals []int

	x     [][]twofold.Float // by input, then by the table's row
	y     []twofold.Float
	rows  []int32 // the complete ones
	lines []int32
}

// Column is a column of the file and what the fit does with it.
type Column struct {
	Name string
	Role Role
}

// Rows returns the number of rows that are fitted.
func (p *Problem) Rows() int { return len(p.rows) }

// Columns lists the file's columns. Those that can be a target or an input are Unused.
func (t *Table) Columns() (columns []Column) {
	for _, c := range t.columns {
		columns = append(columns, Column{c.name, c.role})
	}
	return columns
}

// numeric names the columns that can be a target or an input.
func (t *Table) numeric() (names []string) {
	for _, c := range t.columns {
		if c.role == Unused {
			names = append(names, c.name)
		}
	}
	return names
}

// Choose sets the problem of predicting target from inputs, or from every other
// column of numbers if there are none. A column goes by its name, in any letter
// case, or by its place from 1. With no target, it is the last column of numbers.
func (t *Table) Choose(target string, inputs []string) (*Problem, error) {
	if names := t.numeric(); target == "" && names != nil {
		target = names[len(names)-1]
	}
	roles := make([]Role, len(t.columns))
	for i, c := range t.columns {
		if roles[i] = c.role; c.role == Unused && len(inputs) == 0 {
			roles[i] = Input
		}
	}
	for k, name := range append(slices.Clip(inputs), target) {
		i, err := t.find(name)
		if err != nil {
			return nil, err
		}
		if roles[i] = Input; k == len(inputs) {
			roles[i] = Target
		}
	}
	p := &Problem{Totals: t.totals, lines: t.lines}
	for i, c := range t.columns {
		switch {
		case roles[i] != Target && roles[i] != Input:
		case c.fault != nil:
			return nil, c.fault
		case roles[i] == Target:
			p.Target, p.y = c.name, c.values
		default:
			p.Inputs, p.x = append(p.Inputs, c.name), append(p.x, c.values)
		}
	}
	if p.Inputs == nil {
		return nil, fault.Errorf("there is no column of numbers, apart from %q, to predict it from", sheet.Brief(p.Target))
	}
	if p.keepCompleteRows(); p.Rows() == 0 {
		return nil, fault.Errorf("each of the %d rows has an empty cell; choose fewer inputs", p.LeftOut)
	}
	for i, c := range t.columns {
		if roles[i] == Input && !slices.ContainsFunc(p.rows, func(row int32) bool { return c.values[row] != c.values[p.rows[0]] }) {
			roles[i] = Constant
		}
		p.Columns = append(p.Columns, Column{c.name, roles[i]})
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

// find returns the index of a column of numbers.
func (t *Table) find(name string) (int, error) {
	name = strings.Join(strings.Fields(name), " ")
	i := slices.IndexFunc(t.columns, func(c column) bool { return c.name == name })
	if i < 0 {
		i = slices.IndexFunc(t.columns, func(c column) bool { return strings.EqualFold(c.name, name) })
	}
	if place, err := strconv.Atoi(name); i < 0 && err == nil && place <= len(t.columns) {
		i = place - 1
	}
	switch {
	case i < 0:
		const most = 12
		names := t.numeric()
		if len(names) > most {
			names = append(names[:most], "…")
		}
		for k := range names {
			names[k] = sheet.Brief(names[k])
		}
		return 0, fault.Errorf("there is no column %q; the columns of numbers are %s", sheet.Brief(name), strings.Join(names, ", "))
	case t.columns[i].role == Empty:
		return 0, fault.Errorf("the column %q has no values", sheet.Brief(name))
	case t.columns[i].role == Text:
		return 0, fault.Errorf("the column %q holds text, not numbers", sheet.Brief(name))
	case t.columns[i].role == Index:
		return 0, fault.Errorf("the column %q only numbers the rows; give it a name to use it", sheet.Brief(name))
	}
	return i, nil
}
