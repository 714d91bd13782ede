package table

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
)

// WriteCSV writes the table with a header row.
func (t *Table) WriteCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	row := make([]string, len(t.Columns))
	for i := -1; i < t.Len(); i++ {
		for j, c := range t.Columns {
			if i < 0 {
				row[j] = Inert(c.Name)
			} else {
				row[j] = Inert(c.Cell(i))
			}
		}
		if err := out.Write(row); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// Inert puts an apostrophe before a cell that a spreadsheet would run as a formula.
func Inert(cell string) string {
	start := strings.TrimLeft(cell, " ")
	if start == "" || !strings.ContainsAny(start[:1], "=+-@\t\r\n") {
		return cell
	}
	if _, err := strconv.ParseFloat(cell, 64); err == nil && strings.ContainsAny(cell, "0123456789") {
		return cell
	}
	return "'" + cell
}
