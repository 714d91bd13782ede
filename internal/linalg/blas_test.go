package linalg

import (
	"testing"

	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/testblas"
)

func TestReplacedRoutinesPassGonumsTests(t *testing.T) {
	v := vectorBLAS{}
	testblas.DdotTest(t, v)
	testblas.DaxpyTest(t, v)
	testblas.DscalTest(t, v)
	testblas.Dnrm2Test(t, v)
	testblas.DgemvTest(t, v)
	testblas.DgerTest(t, v)
	testblas.DsymvTest(t, v)
	testblas.Dsyr2Test(t, v)
	testblas.DtrmmTest(t, v)
	testblas.Dsyr2kTest(t, v)
	testblas.TestDgemm(t, v)
}

func TestGonumRunsOnTheKernels(t *testing.T) {
	UseKernels()
	if blas32.Implementation() != (vectorBLAS{}) || blas64.Implementation() != (vectorBLAS{}) {
		t.Error("gonum still uses its own BLAS")
	}
	c := make([]float32, 2)
	blas32.Implementation().Sgemm('T', 'N', 2, 1, 2, 1, []float32{1, 2, 3, 4}, 2, []float32{5, 6}, 1, 0, c, 1)
	if c[0] != 23 || c[1] != 34 {
		t.Errorf("Sgemm gives %v, want [23 34]", c)
	}
}
