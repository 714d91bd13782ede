package userfile

import (
	"bytes"

	"example.com/polylab/internal/fault"
)

// Unsupported names a well-known format that is not read, given a file's start, or returns nil.
func Unsupported(head []byte) error {
	switch {
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return fault.Errorf("this is an old .xls workbook, or one with a password; save it as .xlsx without a password, or as CSV")
	case bytes.HasPrefix(head, []byte("PAR1\x15")):
		return fault.Errorf("this is a Parquet file; save the table as CSV")
	}
	return nil
}
