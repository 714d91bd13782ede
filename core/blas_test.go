package core_test

import (
	"testing"

	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/lab"
)

// The experiments import nearly all of core. These two solve least squares and find eigenvalues.
func TestCoreLeavesTheProgramsBLASAlone(t *testing.T) {
	for link, name := range map[string]string{"tols?degree=2&samples=50": "degrees", "spectrum?degree=2": "spectrum"} {
		plan, err := experiments.All().PlanTable(link, name)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := (lab.Runner{Library: lab.NewLibrary(nil)}).Run(t.Context(), plan); err != nil {
			t.Fatal(err)
		}
	}
	if blas32.Implementation() != (gonum.Implementation{}) || blas64.Implementation() != (gonum.Implementation{}) {
		t.Errorf("the BLAS is now %T and %T", blas32.Implementation(), blas64.Implementation())
	}
}
