// Package labtest runs experiments in tests.
package labtest

import (
	"testing"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/table"
)

// Try runs the study that makes a table of a link, and returns its whole result.
func Try(t testing.TB, link, tableName string) (table.Result, error) {
	return lab.Runner{Library: Library()}.Table(t.Context(), link, tableName)
}

// Run is like [Try], but fails the test on an error and returns just that table.
func Run(t testing.TB, link, tableName string) *table.Table {
	t.Helper()
	result, err := Try(t, link, tableName)
	if err != nil || result.Table(tableName).Len() == 0 {
		t.Fatalf("%s gave no table %s: %v", link, tableName, err)
	}
	return result.Table(tableName)
}
