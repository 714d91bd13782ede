package table

import (
	"math"
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
)

// Run is the result so far of one run of a comparison.
type Run struct {
	Result
	Done bool
}

// The blobs of a comparison's result that hold its runs, and say which have ended.
const (
	runBlob  = "run/"
	doneBlob = "done/"
)

// WithRun returns r with one of its runs, encoded, under the [link.Values.Key] of what its study uses.
// Whatever the run has made, such as a model, is thus out of sight of those who would keep it.
func (r Result) WithRun(key string, encoded []byte, done bool) Result {
	if done {
		r = r.With(doneBlob+key, []byte{1})
	}
	return r.With(runBlob+key, encoded)
}

// Runs returns the runs of a comparison's result that have begun, by key.
func (r Result) Runs() map[string]Run {
	runs := map[string]Run{}
	for name, blob := range r.Blobs {
		if key, ok := strings.CutPrefix(name, runBlob); ok {
			runs[key] = Run{Decode(blob), r.Blobs[doneBlob+key] != nil}
		}
	}
	return runs
}

// Stack joins the tables of all of a link's runs, whose results it asks for, and adds the
// columns that say which run a row is from: the compared parameter and the seed. Where a table has such
// a column of its own, that stays, and "compared_" goes before the new one's name unless they are the same.
func Stack(l link.Link, resultOf func(run link.Values) Result) (tables []*Table) {
	name, _ := l.Values.Compared()
	var marks []link.Param
	for _, p := range l.Spec.Params {
		switch p.Name {
		case "seed":
			marks = append(marks, p)
		case name:
			marks = slices.Insert(marks, 0, p)
		}
	}
	var all, sources Result
	for _, run := range l.Values.Runs() {
		for _, t := range resultOf(run).Tables {
			if all.Table(t.Name) == nil {
				all.Tables = append(all.Tables, New(t.Name))
			}
			all.Table(t.Name).extend(t)
			sources.Append(Of(source(t, run, marks)))
		}
	}
	for i, t := range all.Tables {
		for _, c := range sources.Tables[i].Columns {
			t.mark(c)
		}
	}
	return all.Tables
}

// source returns a table as long as t, of a run's values of some parameters.
func source(t *Table, run link.Values, params []link.Param) *Table {
	s := New(t.Name)
	for _, p := range params {
		c := Column{Name: p.Name}
		if p.Most == 0 && (p.Kind == link.KindInt || p.Kind == link.KindFloat) {
			c.Numbers = slices.Repeat([]float64{run.Float(p.Name)}, t.Len())
		} else {
			c.Texts = slices.Repeat([]string{run.Text(p.Name)}, t.Len())
		}
		s.Columns = append(s.Columns, c)
	}
	return s
}

func (t *Table) index(column string) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == column })
}

// mark adds a column, unless the table has it already.
func (t *Table) mark(c Column) {
	if i := t.index(c.Name); i >= 0 {
		same := true
		for row := 0; same && row < t.Len(); row++ {
			same = t.Columns[i].Cell(row) == c.Cell(row)
		}
		if same {
			return
		}
		c.Name = "compared_" + c.Name
	}
	t.Columns = append(t.Columns, c)
}

// extend adds the rows of another table. A column that only one of them has is empty in the other's rows.
func (t *Table) extend(more *Table) {
	rows := t.Len()
	for _, c := range more.Columns {
		if t.index(c.Name) < 0 {
			t.Columns = append(t.Columns, Column{Name: c.Name}.padded(rows))
		}
		to := &t.Columns[t.index(c.Name)]
		if len(c.Texts) > 0 && to.Texts == nil {
			to.Numbers, to.Texts = nil, make([]string, rows)
		}
		to.Numbers, to.Texts = append(to.Numbers, c.Numbers...), append(to.Texts, c.Texts...)
	}
	for i, c := range t.Columns {
		t.Columns[i] = c.padded(rows + more.Len())
	}
}

// padded returns c with empty cells at its end, up to a number of rows.
func (c Column) padded(rows int) Column {
	for len(c.Numbers)+len(c.Texts) < rows {
		if c.Texts != nil {
			c.Texts = append(c.Texts, "")
		} else {
			c.Numbers = append(c.Numbers, math.NaN())
		}
	}
	return c
}
