package oracle

import (
	"os"
	"testing"

	"gonum.org/v1/gonum/blas/blas64"

	"example.com/polylab/core/fastblas"
)

// RunOnEachBLAS is a TestMain. It runs the tests on gonum's BLAS, as in a
// program that only imports core, and then, unless they are short, on ours.
func RunOnEachBLAS(m *testing.M) {
	status := m.Run()
	if status == 0 && !testing.Short() {
		blas64.Use(fastblas.Implementation{})
		status = m.Run()
	}
	os.Exit(status)
}
