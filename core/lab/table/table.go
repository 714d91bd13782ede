// Package table holds the results of experiments: named tables of numbers and text.
//
// [New] names a table's columns, [Table.Add] appends a row, and [Table.Numbers]
// reads a column. A [Result] holds several tables; [Result.Encode] and [Decode]
// carry it between workers, and [Table.WriteCSV] exports one table.
package table

import (
	"fmt"
	"math"

	"example.com/polylab/core/lab/link"
)

// Table is a named list of columns of equal length. A nil *Table reads as an
// empty one, as a table that has not arrived yet should.
type Table struct {
	Name    string
	Columns []Column
}

// Column holds either numbers, where NaN is an empty cell, or texts.
type Column struct {
	Name    string
	Numbers []float64
	Texts   []string
}

// Cell spells the value in row i. A number that is not finite is empty.
func (c Column) Cell(i int) string {
	if c.Texts != nil {
		return c.Texts[i]
	}
	if x := c.Numbers[i]; !math.IsNaN(x) && !math.IsInf(x, 0) {
		return link.Number(x)
	}
	return ""
}

// New returns a table with no rows.
func New(name string, columns ...string) *Table {
	t := &Table{Name: name}
	for _, c := range columns {
		t.Columns = append(t.Columns, Column{Name: c})
	}
	return t
}

// Add appends a row of strings, ints, floats and bools, which become 0 and 1. It returns t.
func (t *Table) Add(cells ...any) *Table {
	if len(cells) != len(t.Columns) {
		panic(fmt.Sprintf("table %s: %d cells for %d columns", t.Name, len(cells), len(t.Columns)))
	}
	for i, cell := range cells {
		c := &t.Columns[i]
		if text, ok := cell.(string); ok {
			c.Texts = append(c.Texts, text)
		} else {
			c.Numbers = append(c.Numbers, number(cell))
		}
		if c.Texts != nil && c.Numbers != nil {
			panic(fmt.Sprintf("table %s: column %s mixes numbers and text", t.Name, c.Name))
		}
	}
	return t
}

func number(cell any) float64 {
	switch x := cell.(type) {
	case float64:
		return x
	case float32:
		return float64(x)
	case int:
		return float64(x)
	case bool:
		if x {
			return 1
		}
		return 0
	}
	panic(fmt.Sprintf("table: a cell cannot be %T", cell))
}

// Len returns the number of rows.
func (t *Table) Len() int {
	if t == nil || len(t.Columns) == 0 {
		return 0
	}
	return len(t.Columns[0].Numbers) + len(t.Columns[0].Texts)
}

func (t *Table) column(name string) Column {
	if t == nil {
		return Column{}
	}
	i := t.index(name)
	if i < 0 {
		panic(fmt.Sprintf("table %s: no column %s", t.Name, name))
	}
	return t.Columns[i]
}

// Numbers returns a column of numbers, without copying it.
func (t *Table) Numbers(column string) []float64 {
	c := t.column(column)
	if c.Texts != nil {
		panic(fmt.Sprintf("table %s: column %s holds texts", t.Name, column))
	}
	return c.Numbers
}

// Texts returns a column of texts, without copying it.
func (t *Table) Texts(column string) []string {
	c := t.column(column)
	if c.Numbers != nil {
		panic(fmt.Sprintf("table %s: column %s holds numbers", t.Name, column))
	}
	return c.Texts
}

// Pick returns a table of the given rows, in that order.
func (t *Table) Pick(rows []int) *Table {
	if t == nil {
		return nil
	}
	picked := &Table{Name: t.Name}
	for _, c := range t.Columns {
		picked.Columns = append(picked.Columns, Column{c.Name, pick(c.Numbers, rows), pick(c.Texts, rows)})
	}
	return picked
}

func pick[T any](cells []T, rows []int) (picked []T) {
	if cells != nil {
		for _, i := range rows {
			picked = append(picked, cells[i])
		}
	}
	return picked
}

// Where returns the rows whose cell in a column equals value.
func (t *Table) Where(column string, value any) *Table {
	c := t.column(column)
	text, isText := value.(string)
	var rows []int
	for i := range t.Len() {
		if isText && c.Texts[i] == text || !isText && c.Numbers[i] == number(value) {
			rows = append(rows, i)
		}
	}
	return t.Pick(rows)
}

// Groups splits the rows by their cell in a column, in order of first appearance.
func (t *Table) Groups(column string) []*Table {
	c := t.column(column)
	var order []string
	rows := map[string][]int{}
	for i := range t.Len() {
		cell := c.Cell(i)
		if rows[cell] == nil {
			order = append(order, cell)
		}
		rows[cell] = append(rows[cell], i)
	}
	groups := make([]*Table, len(order))
	for g, cell := range order {
		groups[g] = t.Pick(rows[cell])
	}
	return groups
}
