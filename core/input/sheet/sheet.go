// Package sheet reads CSV as people and spreadsheets save it.
//
// A [Reader] studies the head of a file to find the separator, the header and
// each column's decimal mark, then streams the rows. It passes over titles,
// comments, empty rows, a row of units and notes below the data. What can be
// read in two ways is an error that names the line, the value and the fix.
package sheet

import (
	"errors"
	"io"
	"slices"
	"strings"

	"example.com/polylab/internal/fault"
)

// maxColumns is the most cells that a row can have.
const maxColumns = 20_000

// The head of a file ends at whichever of these comes first.
const (
	headLines = 1000
	headBytes = 2 << 20
)

// Row is a row of data, with one cell for each column.
type Row struct {
	Line  int // where it starts in the file, from 1
	Cells []string
}

// Reader streams the rows of a sheet.
type Reader struct {
	// Columns describes the columns.
	Columns []Column
	// Head holds the first rows, from which a caller can tell what the file
	// holds. Next returns them too.
	Head []Row

	lines     *Lines
	ahead     []string // lines read but not yet split
	line      int      // the number of the last line split
	skipped   []int
	separator byte
	header    []string
	needed    int // cells up to the last numeric column
	given     Mark
	seen      marks
	served    int // rows of Head that Next has returned
	note      Row // text that is a footnote, unless data follows it
	cells     []string
}

// NewReader reads the head of a sheet. The mark decides numbers like 1,234;
// give Unknown to let the file's other numbers decide. Rows that start on the
// skipped lines, which must ascend, are read as empty.
func NewReader(text io.Reader, mark Mark, skipped ...int) (*Reader, error) {
	return Layout{Mark: mark}.NewReader(text, skipped...)
}

// NewReader is [NewReader] for a sheet of which more is known.
func (l Layout) NewReader(text io.Reader, skipped ...int) (*Reader, error) {
	r := &Reader{lines: NewLines(text), given: l.Mark, skipped: skipped}
	rows, err := r.readHead()
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, fault.Errorf("the file is empty")
	}
	header, start, err := l.header(rows, r.separator)
	if err != nil {
		return nil, err
	}
	if start == len(rows) {
		return nil, fault.Errorf("the file has no rows of numbers")
	}
	r.header = filled(header)
	r.describe(header, rows[start:])
	for _, row := range rows[start:] {
		if data, err := r.admit(&row); err != nil {
			return nil, err
		} else if data {
			r.Head = append(r.Head, row)
		}
	}
	if len(r.Head) == 0 {
		return nil, fault.Errorf("the file has no rows of numbers")
	}
	return r, nil
}

// Next returns the next row, whose cells last until the next call, or io.EOF.
func (r *Reader) Next() (Row, error) {
	if r.served < len(r.Head) {
		r.served++
		return r.Head[r.served-1], nil
	}
	for {
		row, err := r.readRow(r.cells[:0])
		if err != nil {
			return Row{}, err
		}
		data, err := r.admit(&row)
		if r.cells = row.Cells; data || err != nil {
			return row, err
		}
	}
}

// readHead finds the separator, and returns the first rows that are not empty.
func (r *Reader) readHead() ([]Row, error) {
	var written []string
	for size := 0; len(written) < headLines && size < headBytes; {
		line, err := r.lines.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		size += len(line) + 1
		if hint := strings.Trim(line, `"`); len(written) == 0 && len(hint) > 4 && strings.EqualFold(hint[:4], "sep=") {
			r.separator, line = hint[4], ""
		}
		if r.ahead = append(r.ahead, line); strings.TrimSpace(line) != "" {
			written = append(written, line)
		}
	}
	if r.separator == 0 {
		r.separator = findSeparator(written)
	}
	var rows []Row
	for len(r.ahead) > 0 || len(rows) < 2 {
		row, err := r.readRow(nil)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(filled(row.Cells)) > 0 {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func (r *Reader) readLine() (string, error) {
	r.line++
	if len(r.ahead) == 0 {
		return r.lines.Next()
	}
	line := r.ahead[0]
	r.ahead = r.ahead[1:]
	return line, nil
}

// readRow splits the next line, joined to those after it while a quote is open.
func (r *Reader) readRow(cells []string) (Row, error) {
	const mostLines = 100
	text, err := r.readLine()
	row := Row{Line: r.line}
	for closed := false; err == nil; {
		if row.Cells, closed = split(cells, text, r.separator); len(row.Cells) > maxColumns {
			return row, fault.Errorf("line %d has more cells than the limit of %d", row.Line, maxColumns)
		} else if closed {
			break
		}
		var more string
		more, err = r.readLine()
		if text += "\n" + more; errors.Is(err, io.EOF) || r.line-row.Line > mostLines || len(text) > maxLineBytes {
			return row, fault.Errorf("line %d opens a quote that is not closed", row.Line)
		}
	}
	if err == nil && len(r.skipped) > 0 && r.skipped[0] == row.Line {
		row.Cells, r.skipped = row.Cells[:0], r.skipped[1:]
	}
	return row, err
}

// describe sets the columns from the header and the first rows of data.
func (r *Reader) describe(header []string, rows []Row) {
	usual, _ := commonestWidth(rows)
	if _, _, wordsOnly := wordTable(rows); wordsOnly {
		r.needed = usual
	} else {
		rows = slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !slices.ContainsFunc(row.Cells, isNumber) })
		usual = usualWidth(rows)
	}
	width := len(r.header)
	if header == nil {
		width = usual
	}
	for _, row := range rows { // a last column can lack a name, or most of its values
		if n := len(filled(row.Cells)); n <= len(header) || header == nil && len(row.Cells) == len(rows[0].Cells) {
			width = max(width, n)
		}
	}
	r.Columns = make([]Column, width)
	for c := range r.Columns {
		column := survey(rows, c)
		if r.Columns[c] = column; column.Numeric {
			r.needed = max(r.needed, c+1)
			r.seen = marks{r.seen.point || column.seen.point, r.seen.comma || column.seen.comma}
		}
	}
	name(r.Columns, header)
}

// admit reports whether a row is data, and gives it one cell for each column.
func (r *Reader) admit(row *Row) (data bool, err error) {
	cells, width := filled(row.Cells), len(r.Columns)
	switch {
	case len(cells) == 0, slices.Equal(cells, r.header):
		return false, nil
	case isComment(cells) && (r.Columns[0].Numeric || len(row.Cells) < r.needed):
		return false, nil
	case len(cells) == 1 && !isNumber(cells[0]) && (len(row.Cells) < r.needed || r.Columns[0].Numeric && !Missing(cells[0])):
		if r.note.Cells == nil {
			r.note = Row{row.Line, []string{cells[0]}}
		}
		return false, nil
	case r.note.Cells != nil:
		return false, fault.Errorf("line %d has the text %q between rows of numbers; delete it, or keep one table in a file",
			r.note.Line, Brief(r.note.Cells[0]))
	case len(cells) > width && r.separator == ',':
		return false, fault.Errorf("line %d has %d cells where %d are expected; if a number has a comma in it, put it in quotes",
			row.Line, len(cells), width)
	case len(cells) > width, len(row.Cells) < r.needed:
		return false, fault.Errorf("line %d has %d cells where %d are expected", row.Line, len(cells), width)
	}
	for row.Cells = cells; len(row.Cells) < width; {
		row.Cells = append(row.Cells, "")
	}
	return true, nil
}
