package sheet

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/polylab/internal/fault"
)

// MaxSize bounds the size of a number other than 0, as 1/MaxSize does from below.
const MaxSize = 1e100

// Column describes a column, as the head of the file shows it.
type Column struct {
	// Name is the column's header or, without one, "column1", "column2", …
	Name string
	// Named says whether the name comes from the file.
	Named bool
	// Heading is that name as the file has it, which other columns may share.
	Heading string
	// Numeric says whether most of the cells that have a value are numbers.
	Numeric bool
	// Empty says whether no cell has a value.
	Empty bool

	unit        string
	seen        marks // in numbers that can be read only one way
	assumed     Mark  // in numbers that can be read both ways
	assumedLine int
}

// Unit returns what is written beside the column's numbers, such as "$" or "kg".
func (c Column) Unit() string { return c.unit }

// marks records which decimal marks have occurred.
type marks struct{ point, comma bool }

func (m *marks) add(mark Mark) {
	m.point = m.point || mark == Point
	m.comma = m.comma || mark == Comma
}

// only returns the mark that occurred, unless none or both did.
func (m marks) only() Mark {
	switch {
	case m.point == m.comma:
		return Unknown
	case m.point:
		return Point
	}
	return Comma
}

// survey describes column c of some rows.
func survey(rows []Row, c int) Column {
	var column Column
	numbers, words, codes, mixed := 0, 0, 0, false
	for _, row := range rows {
		if c >= len(row.Cells) || Missing(row.Cells[c]) {
			continue
		}
		if _, ok := smallInteger(row.Cells[c]); ok {
			numbers++
			continue
		}
		s, spelt := spell(row.Cells[c])
		mark, fits := s.mark()
		if !spelt || !fits {
			words++
			continue
		}
		if numbers == 0 {
			column.unit = s.unit
		}
		if s.unit != "" && isCode(row.Cells[c], s) {
			codes++
		}
		numbers, mixed = numbers+1, mixed || s.unit != column.unit
		column.seen.add(mark)
	}
	if 2*codes > numbers && (mixed || words > 0) {
		return Column{}
	}
	column.Numeric, column.Empty = numbers > 0 && numbers >= words, numbers+words == 0
	return column
}

// isCode reports whether a cell may be a name such as 1Bed or 3rd: digits, joined to letters that are no usual unit.
func isCode(cell string, s spelling) bool {
	first, _ := utf8.DecodeRuneInString(s.unit)
	measures := unit().MatchString(s.unit) || slices.Contains([]string{"k", "M", "bn", "lb", "lbs", "oz", "ft", "in", "KB", "MB", "GB", "TB"}, s.unit)
	return cell == s.body+s.unit && digitCount(s.body) == len(s.body) && unicode.IsLetter(first) && !measures
}

// Float returns the number in column c of a row.
func (r *Reader) Float(row Row, c int) (float64, error) {
	if n, ok := smallInteger(row.Cells[c]); ok && r.Columns[c].unit == "" {
		return n, nil
	}
	if x, mark, ok := plainDecimal(row.Cells[c]); ok && r.Columns[c].unit == "" {
		_, err := r.settle(mark, row, c)
		return x, err
	}
	_, nearest, err := r.number(row, c)
	return nearest, err
}

// Precise is Float with about 32 digits, as the sum Hi + Lo. Few decimals are
// exactly a float64, and a badly conditioned fit feels the difference. The
// place is the power of ten of the last digit written: −2 for 1.50.
func (r *Reader) Precise(row Row, c int) (value struct{ Hi, Lo float64 }, place int, err error) {
	plain, nearest, err := r.number(row, c)
	if err != nil {
		return value, 0, err
	}
	body, exponent, scientific := strings.Cut(plain, "e")
	if scientific {
		place, _ = strconv.Atoi(exponent)
	}
	_, decimals, _ := strings.Cut(body, ".")
	return precise(plain, nearest), place - len(decimals), nil
}

func (r *Reader) number(row Row, c int) (plain string, nearest float64, err error) {
	cell, column := row.Cells[c], &r.Columns[c]
	if cell == "" {
		return "", 0, fault.Errorf("line %d, column %q: the cell is empty", row.Line, Brief(column.Name))
	}
	s, spelt := spell(cell)
	mark, fits := s.mark()
	if !spelt || !fits {
		return "", 0, fault.Errorf("line %d, column %q: %q is not a number; correct the cell", row.Line, Brief(column.Name), Brief(cell))
	}
	if s.unit != column.unit {
		return "", 0, fault.Errorf("line %d, column %q: %q is not in the unit of the column's first number; write them all alike",
			row.Line, Brief(column.Name), Brief(cell))
	}
	if strings.ContainsAny(s.body, ".,") {
		if mark, err = r.settle(mark, row, c); err != nil {
			return "", 0, err
		}
	}
	plain = s.plain(mark)
	nearest, _ = strconv.ParseFloat(plain, 64) // out of range gives an infinity
	if size := math.Abs(nearest); size > MaxSize || size != 0 && size < 1/MaxSize {
		return "", 0, fault.Errorf("line %d, column %q: %q is outside the sizes from %g to %g; use another unit",
			row.Line, Brief(column.Name), Brief(cell), 1/MaxSize, MaxSize)
	}
	return plain, nearest, nil
}

// settle returns the decimal mark of a cell whose own spelling shows the given
// one. For a cell like 1,234 it asks the caller, the column, then the file.
func (r *Reader) settle(shown Mark, row Row, c int) (Mark, error) {
	cell, column := row.Cells[c], &r.Columns[c]
	if shown != Unknown {
		if column.assumed != Unknown && column.assumed != shown {
			return 0, fault.Errorf("line %d, column %q: %q has another decimal mark than line %d was read with; use one mark throughout",
				row.Line, Brief(column.Name), Brief(cell), column.assumedLine)
		}
		column.seen.add(shown)
		return shown, nil
	}
	mark := r.given
	switch {
	case mark != Unknown:
	case column.seen != marks{}:
		mark = column.seen.only()
	case r.seen != marks{}:
		mark = r.seen.only()
	case (r.separator == ',' || r.separator == ' ') && strings.Contains(cell, "."):
		mark = Point // programs that write points between thousands separate cells otherwise
	}
	if mark == Unknown {
		return 0, fault.Errorf("line %d, column %q: %q could have decimals or thousands; set the decimal mark (--decimal) to point or comma",
			row.Line, Brief(column.Name), Brief(cell))
	}
	column.assumed, column.assumedLine = mark, row.Line
	return mark, nil
}

// Brief shortens a user's text to fit in a message.
func Brief(text string) string {
	const most = 40
	n := 0
	for i := range text {
		if n++; n > most {
			return text[:i] + "…"
		}
	}
	return text
}

// CountsRows reports whether column c is the index that data frames add: the
// first, with no name in the header, and a different whole number in each row.
func (r *Reader) CountsRows(c int) bool {
	if column := r.Columns[c]; c > 0 || r.header == nil || column.Named && column.Name != "Unnamed: 0" {
		return false
	}
	seen := map[string]bool{}
	for _, row := range r.Head {
		if cell := row.Cells[c]; digitCount(cell) < len(cell) || seen[cell] {
			return false
		}
		seen[row.Cells[c]] = true
	}
	return true
}
