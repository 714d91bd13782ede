package sheet

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/input/userfile"
	"example.com/polylab/internal/fault"
)

// Layout is what a caller knows of a sheet. The rest is worked out from the file.
type Layout struct {
	// Mark decides numbers like 1,234.
	Mark Mark
	// Header is the line of the columns' names, from 1, or [NoHeader].
	Header int
	// Names, if some row has them all, make that row the header.
	Names []string
}

// NoHeader says that no line names the columns.
const NoHeader = -1

// HeaderNamed reads "auto", "none" or a line's number as a [Layout]'s Header.
func HeaderNamed(name string) (int, error) {
	switch name {
	case "auto":
		return 0, nil
	case "none":
		return NoHeader, nil
	}
	line, err := strconv.Atoi(name)
	if err != nil || line < 1 {
		return 0, fault.Errorf("the header cannot be %q; it is a line's number, none or auto", Brief(name))
	}
	return line, nil
}

// header returns the names among the first rows of a file, or nil, and the index of the first row of data.
func (l Layout) header(rows []Row, separator byte) (header []string, start int, err error) {
	at := slices.IndexFunc(rows, func(row Row) bool { return row.Line == l.Header || l.isNamedBy(row) })
	switch {
	case at >= 0:
		header, start = rows[at].Cells, at+1
		width := usualWidth(rows[start:])
		if isComment(header) {
			header = uncomment(header, width, separator)
		} else if separator == ' ' && len(header) > width {
			header = attachUnits(withoutCaption(header, width))
		}
		if start < len(rows)-1 && countNumbers(rows[start].Cells) == 0 && isUnits(rows[start].Cells) {
			start++
		}
		return header, start, nil
	case l.Header > 0:
		return nil, 0, fault.Errorf("line %d cannot be the header: it is empty, or too far down", l.Header)
	}
	header, start, wordsOnly := wordTable(rows)
	if wordsOnly && l.Header == NoHeader && header != nil {
		return nil, start - 1, nil
	}
	if !wordsOnly {
		preamble := preambleRows(rows)
		header, start = findHeader(rows[preamble:], separator)
		start += preamble
	}
	if l.Header != NoHeader {
		return header, start, nil
	}
	if start > 0 && countNumbers(rows[start-1].Cells) > 0 && slices.Equal(header, rows[start-1].Cells) {
		start--
	}
	return nil, start, nil
}

func (l Layout) isNamedBy(row Row) bool {
	for _, name := range l.Names {
		if !slices.ContainsFunc(row.Cells, func(cell string) bool { return strings.EqualFold(cell, name) }) {
			return false
		}
	}
	return l.Names != nil
}

// shapeOf says which of a row's cells are numbers. It is empty if none is.
func shapeOf(row Row) string {
	var shape []byte
	for _, cell := range filled(row.Cells) {
		kind := byte('w')
		if isNumber(cell) {
			kind = 'n'
		}
		shape = append(shape, kind)
	}
	if !slices.Contains(shape, 'n') {
		return ""
	}
	return string(shape)
}

// preambleRows counts the rows above a header, if they have numbers but are too few and too unlike the data to be a table.
func preambleRows(rows []Row) int {
	const longestList, enough = 12, 200
	rows = rows[:min(len(rows), enough)]
	shapes, counts, usual := make([]string, len(rows)), map[string]int{}, ""
	for i, row := range rows {
		if len(row.Cells) > enough {
			return 0
		}
		shapes[i] = shapeOf(row)
		if shapes[i] != "" {
			counts[shapes[i]]++
		}
		if counts[shapes[i]] >= counts[usual] {
			usual = shapes[i]
		}
	}
	at := slices.Index(shapes, usual) - 1
	if at > 0 && shapes[at-1] == "" && isUnits(rows[at].Cells) {
		at--
	}
	if at < 1 || shapes[at] != "" || isComment(rows[at].Cells) || sharesDates(rows[at].Cells, rows[at+1].Cells) ||
		countNames(rows[at].Cells) < len(usual) {
		return 0
	}
	longest := 0
	for i, shape := range shapes[:at] {
		if slices.Equal(rows[i].Cells, rows[at].Cells) {
			return 0
		}
		longest = max(longest, counts[shape])
	}
	if longest == 0 || longest > longestList || 2*longest > counts[usual] {
		return 0
	}
	return at
}

// withoutCaption drops a word such as "Data:" that stands before the names of the columns.
func withoutCaption(cells []string, width int) []string {
	if len(cells) == width+1 && strings.HasSuffix(cells[0], ":") {
		return cells[1:]
	}
	return cells
}

// FirstLines returns up to some number of a file's lines.
func FirstLines(f userfile.File, most int) (first []string, err error) {
	err = f.Read(func(r *bufio.Reader) error {
		for lines := NewLines(r); len(first) < most; {
			line, err := lines.Next()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return err
			}
			first = append(first, line)
		}
		return nil
	})
	return first, err
}

// Typed returns a reader of one row whose cells somebody typed, for [Reader.Precise].
func Typed(names []string, mark Mark) *Reader {
	r := &Reader{given: mark, separator: ',', Columns: make([]Column, len(names))}
	name(r.Columns, names)
	return r
}
