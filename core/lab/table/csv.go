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

// Inert puts an apostrophe wherever a spreadsheet would start a formula: before
// a cell, and within it after a semicolon, a tab or a line break. A spreadsheet
// that splits at those pays no heed to the quotes of a comma-separated file.
func Inert(cell string) string {
	if !strings.ContainsAny(cell, formulaSigns+"\t\r\n") {
		return cell
	}
	if _, err := strconv.ParseFloat(cell, 64); err == nil && strings.ContainsAny(cell, "0123456789") {
		return cell
	}
	var inert strings.Builder
	starts := true
	for i, r := range cell {
		if starts && strings.ContainsRune(formulaSigns, r) || i == 0 && strings.ContainsRune("\t\r\n", r) {
			inert.WriteByte('\'')
		}
		inert.WriteRune(r)
		starts = strings.ContainsRune(";\t\r\n", r) || starts && (r == ' ' || r == '"')
	}
	return inert.String()
}

const formulaSigns = "=+-@＝＋－＠"
