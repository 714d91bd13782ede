package tablefit

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/lazy"
	"example.com/polylab/internal/twofold"
)

// Kind is a column's type.
type Kind string

// The kinds. DayFirst and MonthFirst are dates in a given order.
const (
	Numbers    Kind = "number"
	Categories Kind = "category"
	Dates      Kind = "date"
	DayFirst   Kind = "dmy"
	MonthFirst Kind = "mdy"
	Words      Kind = "text"
)

// Kinds lists those that a column can be given.
var Kinds = []Kind{Numbers, Categories, Dates, DayFirst, MonthFirst, Words}

func (k Kind) isDate() bool { return k == Dates || k == DayFirst || k == MonthFirst }

// Options say what the file need not be asked.
type Options struct {
	sheet.Layout
	// Types holds items such as "rooms=category": a column, as [Table.Find] takes it, and a kind.
	Types []string
}

// impose gives columns the kinds that were asked for, before any row is read.
func (t *Table) impose(types []string) error {
	for _, item := range types {
		at := strings.LastIndex(item, "=")
		kind := Kind(item[at+1:])
		if at < 0 || !slices.Contains(Kinds, kind) {
			return fault.Errorf("%q is no column's type; write COLUMN=number, category, date, dmy, mdy or text", sheet.Brief(item))
		}
		i, err := t.locate(item[:at])
		if err != nil {
			return err
		}
		c := &t.columns[i]
		c.kind, c.imposed, c.role = kind, true, Text
		if kind == Numbers {
			c.role = Unused
		}
	}
	return nil
}

// identifying matches the headings of names, identifiers and remarks.
var identifying = lazy.Regexp(`(?i:(^|[ _.-])(id|uuid|identifier|name|surname|nombre|notes?|notas?|comments?|remarks?)$)|\p{Ll}(Id|ID|Name)$`)

// settle decides a column's kind once its rows are read, and whether it is an input by default.
func (c *column) settle(rows int) {
	switch {
	case c.kind.isDate():
		c.settleDates(rows)
	case c.imposed && c.kind == Categories && c.levels.many:
		c.fault = c.tooManyLevels()
	case c.imposed:
	case c.role == Unused:
		c.kind, c.aside = Numbers, identifying().MatchString(c.heading) && !remark().MatchString(c.heading) && c.countsRows()
	case c.role == Text && c.levels.repeat():
		c.kind, c.aside = Categories, identifying().MatchString(c.heading) || 2*c.levels.filled() < rows
	default:
		c.kind = Words
	}
}

// remark matches the headings that name a quantity too, such as a mark in an exam.
var remark = lazy.Regexp(`(?i)(not[ae]|comment|remark)s?$`)

func (c *column) tooManyLevels() error {
	return fault.Errorf("the column %q has more categories than the limit of %d", sheet.Brief(c.name), mostLevels)
}

// countsRows reports whether each row has a whole number of its own.
func (c *column) countsRows() bool {
	seen := map[float64]bool{}
	for _, row := range evenly(len(c.values)) {
		x := c.values[row].Hi
		if x != math.Trunc(x) || seen[x] {
			return false
		}
		seen[x] = true
	}
	return true
}

// calendar holds a column's dates until their order is known.
type calendar struct {
	read []sheet.Date
	// notDayFirst and notMonthFirst are the faults of each order, and doubt is that of having both.
	notDayFirst, notMonthFirst, doubt error
	days                              []twofold.Float // since 1970, or NaN
}

func (c *column) addDate(cell string, line int) {
	d := &c.dates
	date := sheet.ReadDate(cell)
	d.read = append(d.read, date)
	wrong := func(known error) error {
		if known != nil {
			return known
		}
		return fault.Errorf("line %d, column %q: %q is not a date like the others; correct the cell", line, sheet.Brief(c.name), sheet.Brief(cell))
	}
	switch {
	case sheet.Missing(cell):
	case !date.Valid():
		c.fault = wrong(c.fault)
	case math.IsNaN(date.DayFirst):
		d.notDayFirst = wrong(d.notDayFirst)
	case math.IsNaN(date.MonthFirst):
		d.notMonthFirst = wrong(d.notMonthFirst)
	case date.DayFirst != date.MonthFirst && d.doubt == nil:
		d.doubt = fault.Errorf("line %d, column %q: %q could have the day or the month first; set the column's type (--type) to dmy or mdy",
			line, sheet.Brief(c.name), sheet.Brief(cell))
	}
}

func (c *column) settleDates(rows int) {
	d := &c.dates
	switch {
	case c.kind == DayFirst, c.kind == Dates && d.notMonthFirst != nil:
		c.kind, c.fault = DayFirst, cmp.Or(c.fault, d.notDayFirst)
	case c.kind == MonthFirst, d.notDayFirst != nil:
		c.kind, c.fault = MonthFirst, cmp.Or(c.fault, d.notMonthFirst)
	default:
		c.fault = cmp.Or(c.fault, d.doubt)
	}
	filled := 0
	d.days = make([]twofold.Float, len(d.read))
	for row, date := range d.read {
		d.days[row] = twofold.Of(date.DayFirst)
		if c.kind == MonthFirst {
			d.days[row] = twofold.Of(date.MonthFirst)
		}
		if date.Valid() {
			filled++
		}
	}
	d.read, c.aside = nil, !c.imposed && 2*filled < rows
}

// quantities returns a column's numbers or days.
func (c *column) quantities() []twofold.Float {
	if c.kind.isDate() {
		return c.dates.days
	}
	return c.values
}

// lacks reports whether a row has no value.
func (c *column) lacks(row int) bool {
	if c.kind == Categories {
		return c.levels.ofRow[row] == 0
	}
	return math.IsNaN(c.quantities()[row].Hi)
}
