// Package tablefit runs T-OLS, the paper's Algorithm 1, on a user's table, and
// gives the polynomial in the table's own names and units.
//
// Powers of a year or a pressure are nearly parallel, so the fit is made in a
// basis of centred and scaled factors, refined to about 30 digits, and only
// then multiplied out.
package tablefit

import (
	"bufio"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"

	"example.com/polylab/core/fault"
	"example.com/polylab/core/sheet"
	"example.com/polylab/core/twofold"
	"example.com/polylab/core/userfile"
)

// Limits on a table.
const (
	maxRows  = 2_000_000
	maxCells = 25_000_000 // in columns of numbers
)

// Table is a sheet held in memory.
type Table struct {
	columns []column
	lines   []int32 // where each row is in the file
	totals  []int   // the lines at the end that sum the table up
}

type column struct {
	name           string
	role           Role
	values         []twofold.Float // NaN where there is no number
	numbers, words int
	fault          error // the first cell that could not be read
}

// Role says what a fit does with a column.
type Role string

// The roles. The last four take no part.
const (
	Target   Role = "target"
	Input    Role = "input"
	Constant Role = "constant" // an input with one value
	Unused   Role = "unused"   // numbers that were not asked for
	Text     Role = "text"
	Empty    Role = "empty"
	Index    Role = "index" // row numbers without a name
)

// Read reads a CSV file. Its error does not name the file.
func Read(f userfile.File, mark sheet.Mark) (*Table, error) {
	rows, err := sheet.CountLines(f, 1, maxRows+1)
	if err != nil {
		return nil, err
	}
	if rows > maxRows+1 { // with a header
		return nil, fault.Errorf("the table has more rows than the limit of %d", maxRows)
	}
	t := &Table{lines: make([]int32, 0, rows)}
	err = f.Read(func(text *bufio.Reader) error {
		r, err := sheet.NewReader(text, mark)
		if err == nil {
			err = t.reserve(r, rows)
		}
		if err == nil {
			err = t.fill(r)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, c := range t.columns {
		if c.role == Empty && c.numbers > 0 && c.numbers >= c.words {
			t.columns[i].role = Unused
		} else if c.role == Empty && c.words > 0 {
			t.columns[i].role = Text
		}
	}
	return t, nil
}

// reserve makes room for every column that has numbers, or may yet have some.
func (t *Table) reserve(r *sheet.Reader, rows int) error {
	cells := 0
	for i, from := range r.Columns {
		c := column{name: from.Name, role: Text}
		switch {
		case r.CountsRows(i):
			c.role = Index
		case from.Numeric:
			c.role = Unused
		case from.Empty:
			c.role = Empty
		}
		if c.role == Unused || c.role == Empty {
			cells += rows
		}
		t.columns = append(t.columns, c)
	}
	if cells > maxCells {
		return fault.Errorf("the table has %d cells of numbers, and the limit is %d", cells, maxCells)
	}
	for i, c := range t.columns {
		if c.role == Unused || c.role == Empty {
			t.columns[i].values = make([]twofold.Float, 0, rows)
		}
	}
	return nil
}

// The names of rows that sum a table up. Those of laterTotal could be names in
// the data, so they count only below one of the others.
var (
	total      = regexp.MustCompile(`(?i)^((grand )?totals?|sum|mean|average|avg|median|variance|st(d|andard)?\.? ?dev(iation|\.)?):?$`)
	laterTotal = regexp.MustCompile(`(?i)^(min(imum)?|max(imum)?|range|count|n|sd|std|sem?):?$`)
)

// fill reads the rows. It holds back those that look like totals, and leaves
// them out if they come last and none like them came before.
func (t *Table) fill(r *sheet.Reader) error {
	const mostTotals = 10
	var held []sheet.Row
	for ordinary := false; ; {
		row, err := r.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		first := row.Cells[slices.IndexFunc(row.Cells, func(cell string) bool { return cell != "" })]
		if !ordinary && len(held) < mostTotals && first[0] > '9' && (total.MatchString(first) || held != nil && laterTotal.MatchString(first)) {
			held = append(held, sheet.Row{Line: row.Line, Cells: slices.Clone(row.Cells)})
			continue
		}
		for _, earlier := range held {
			t.add(r, earlier)
			ordinary = true
		}
		held = nil
		t.add(r, row)
	}
	for _, row := range held {
		t.totals = append(t.totals, row.Line)
	}
	return nil
}

func (t *Table) add(r *sheet.Reader, row sheet.Row) {
	t.lines = append(t.lines, int32(row.Line))
	for i := range t.columns {
		c := &t.columns[i]
		if c.values == nil {
			continue
		}
		value := twofold.Of(math.NaN())
		if !sheet.Missing(row.Cells[i]) {
			if number, err := r.Precise(row, i); err == nil {
				value = number
				c.numbers++
			} else if c.words++; c.fault == nil {
				c.fault = err
			}
		}
		c.values = append(c.values, value)
	}
}
