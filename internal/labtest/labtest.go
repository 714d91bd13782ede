// Package labtest runs experiments in tests, on the BLAS that the page and the command line use.
package labtest

import (
	"testing"

	"gonum.org/v1/gonum/blas/blas64"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/fastblas"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/table"
)

func init() { blas64.Use(fastblas.Implementation{}) }

// Try runs the study that makes a table of a link, and returns its whole result.
func Try(t testing.TB, link, tableName string) (table.Result, error) {
	return try(t, Library(), link, tableName)
}

func try(t testing.TB, lib *lab.Library, link, tableName string) (table.Result, error) {
	plan, err := experiments.All().PlanTable(link, tableName)
	if err != nil {
		return table.Result{}, err
	}
	return lab.Runner{Library: lib}.Run(t.Context(), plan)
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

// Last returns the number in a table's last row.
func Last(t *table.Table, column string) float64 { return t.Numbers(column)[t.Len()-1] }
