package table

import (
	"fmt"
	"slices"
	"strings"
)

// Shape is a table's name and columns, which a study declares and its view relies on.
type Shape struct {
	Name string
	// Columns may end with a name such as "score_*", which stands for any number that begin so.
	Columns []string
}

// Declare returns a shape.
func Declare(name string, columns ...string) Shape { return Shape{name, columns} }

// Named returns the same columns under another name.
func (s Shape) Named(name string) Shape { return Shape{name, s.Columns} }

// New returns a table of this shape with no rows. If the last column is a pattern, each ending gives one.
func (s Shape) New(endings ...string) *Table {
	fixed, prefix, open := s.split()
	t := New(s.Name, fixed...)
	for i := 0; open && i < len(endings); i++ {
		t.Columns = append(t.Columns, Column{Name: prefix + endings[i]})
	}
	return t
}

func (s Shape) split() (fixed []string, prefix string, open bool) {
	last := len(s.Columns) - 1
	if prefix, open = strings.CutSuffix(s.Columns[last], "*"); open {
		return s.Columns[:last], prefix, true
	}
	return s.Columns, "", false
}

// Has reports whether a table of this shape can have a column.
func (s Shape) Has(column string) bool {
	fixed, prefix, open := s.split()
	return slices.Contains(fixed, column) || open && strings.HasPrefix(column, prefix)
}

// Check says how a table differs from the shape, which is a bug in its study.
func (s Shape) Check(t *Table) error {
	var names []string
	for _, c := range t.Columns {
		names = append(names, c.Name)
	}
	fixed, _, _ := s.split()
	stray := slices.ContainsFunc(names, func(name string) bool { return !s.Has(name) })
	if stray || len(names) < len(fixed) || !slices.Equal(names[:len(fixed)], fixed) {
		return fmt.Errorf("table %s has the columns %v, but declares %v", s.Name, names, s.Columns)
	}
	return nil
}
