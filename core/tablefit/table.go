// Package tablefit runs T-OLS, the paper's Algorithm 1, on a user's table, and
// gives the polynomial in the table's own names and units.
//
// Powers of a year or a pressure are nearly parallel, so the fit is made in a
// basis of centred and scaled factors, refined to about 30 digits, and only
// then multiplied out.
package tablefit

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/twofold"
)

// Limits on a table.
const (
	maxRows  = 2_000_000
	maxCells = 25_000_000 // in columns of numbers
)

// headRows is how many rows [Table.Head] shows.
const headRows = 5

// Table is a sheet held in memory.
type Table struct {
	columns []column
	lines   []int32 // where each row is in the file
	labels  []label
	head    [][]string // the first rows' cells
	totals  []int      // the lines that sum up others, which are not among the rows
}

type column struct {
	name, heading  string
	unit           string
	role           Role
	kind           Kind
	imposed        bool // the kind was asked for
	aside          bool // it is an input only if it is asked for
	dates          calendar
	values         []twofold.Float // NaN where there is no number
	places         []int8          // the power of ten of each number's last digit
	numbers, words int
	serials        int // the words that look like identifiers
	levels         categories
	fault          error // the first cell that could not be read
	codes          []Code
	meant          []float64 // numbers that look like codes, but are written as 999e0
}

// Role says what a fit does with a column.
type Role string

// The roles. The last five take no part.
const (
	Target   Role = "target"
	Input    Role = "input"
	Constant Role = "constant" // an input with one value
	Unused   Role = "unused"   // not asked for
	Aside    Role = "aside"    // identifiers, or mostly empty: an input only if asked for
	Text     Role = "text"
	Empty    Role = "empty"
	Index    Role = "index" // row numbers without a name
)

// Read reads a CSV file, without the rows that sum up others and the codes
// that stand for no value. Its error does not name the file.
func Read(f userfile.File, mark sheet.Mark) (*Table, error) {
	return Options{Layout: sheet.Layout{Mark: mark}}.Read(f)
}

func countRows(f userfile.File) (int, error) {
	rows, err := sheet.CountLines(f, 1, maxRows+1)
	if err == nil && rows > maxRows+1 { // with a header
		err = fault.Errorf("the table has more rows than the limit of %d", maxRows)
	}
	return rows, err
}

// Read is [Read] with options.
func (o Options) Read(f userfile.File) (*Table, error) {
	rows, err := countRows(f)
	if err != nil {
		return nil, err
	}
	impose := func(t *Table) error { return t.impose(o.Types) }
	t, err := load(f, o.Layout, rows, nil, impose)
	if err != nil {
		return nil, err
	}
	// A total may count the codes in, or leave them out.
	search := newSearch(t)
	search.run()
	if t.blankCodes(search.rows) {
		search.run()
	}
	if totals := search.lines(); totals != nil {
		// Their labels and decimals have a part in what each column was taken for, so it starts afresh.
		if t, err = load(f, o.Layout, rows, totals, impose); err != nil {
			return nil, err
		}
		t.blankCodes(t.rows())
	}
	for i := range t.columns {
		t.columns[i].settleMixed()
	}
	return t, nil
}

// rows lists all the rows.
func (t *Table) rows() []int32 {
	rows := make([]int32, len(t.lines))
	for i := range rows {
		rows[i] = int32(i)
	}
	return rows
}

// load reads at most some number of rows, apart from the totals. Before the first, impose can set the columns' kinds.
func load(f userfile.File, layout sheet.Layout, rows int, totals []int, impose func(*Table) error) (*Table, error) {
	t := &Table{lines: make([]int32, 0, rows), labels: make([]label, 0, rows), totals: totals}
	err := f.Read(func(text *bufio.Reader) error {
		r, err := layout.NewReader(text, totals...)
		if err == nil {
			t.describe(r)
			err = impose(t)
		}
		if err == nil {
			err = t.reserve(rows)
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
			t.columns[i].role, t.columns[i].fault = Text, nil
		}
		t.columns[i].settle(len(t.lines))
	}
	return t, nil
}

// describe sets the columns as the head of the file shows them.
func (t *Table) describe(r *sheet.Reader) {
	for i, from := range r.Columns {
		c := column{name: from.Name, heading: from.Heading, unit: from.Unit(), role: Text}
		switch {
		case r.CountsRows(i):
			c.role = Index
		case from.Numeric:
			c.role = Unused
		case from.Empty:
			c.role = Empty
		case r.HoldsDates(i):
			c.kind = Dates
		}
		t.columns = append(t.columns, c)
	}
}

// reserve makes room for every column that has numbers, or may yet have some.
func (t *Table) reserve(rows int) error {
	cells := 0
	for _, c := range t.columns {
		if c.role == Unused || c.role == Empty || c.kind.isDate() {
			cells += rows
		}
	}
	if cells > maxCells {
		return fault.Errorf("the table has %d cells of numbers, and the limit is %d", cells, maxCells)
	}
	for i, c := range t.columns {
		if c.role == Unused || c.role == Empty {
			t.columns[i].values, t.columns[i].places = make([]twofold.Float, 0, rows), make([]int8, 0, rows)
		}
	}
	return nil
}

func (t *Table) fill(r *sheet.Reader) error {
	for {
		row, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		t.lines = append(t.lines, int32(row.Line))
		if len(t.head) < headRows {
			t.head = append(t.head, slices.Clone(row.Cells))
		}
		var own label
		for i, cell := range row.Cells {
			c := &t.columns[i]
			number := c.add(r, row, i)
			if !number && !sheet.Missing(cell) && (c.role != Index || cell[0] > '9') {
				own.add(i, cell)
			}
		}
		t.labels = append(t.labels, own)
	}
}

// add reads cell i of a row, and reports whether it is one of the column's numbers.
func (c *column) add(r *sheet.Reader, row sheet.Row, i int) bool {
	c.levels.add(row.Cells[i])
	if c.kind.isDate() {
		c.addDate(row.Cells[i], row.Line)
	}
	if c.values == nil {
		return false
	}
	cell := row.Cells[i]
	c.values, c.places = append(c.values, twofold.Of(math.NaN())), append(c.places, 0)
	if sheet.Missing(cell) {
		return false
	}
	value, place, err := r.Precise(row, i)
	if err != nil {
		c.words++
		if serial().MatchString(cell) {
			c.serials++
		}
		c.fault = cmp.Or(c.fault, err)
		return false
	}
	c.numbers++
	last := len(c.values) - 1
	c.values[last], c.places[last] = value, int8(min(max(place, -120), 120))
	if strings.HasSuffix(cell, "e0") && isCode(value.Hi) && !slices.Contains(c.meant, value.Hi) {
		c.meant = append(c.meant, value.Hi)
	}
	return true
}
