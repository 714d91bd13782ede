package linalg

import (
	"testing"

	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/oracle"
)

func TestDet(t *testing.T) {
	for want, elements := range map[float64][]float64{
		-3: {1, 2, 3, 4, 5, 6, 7, 8, 10},
		6:  {0, 2, 0, -3, 0, 0, 0, 0, 1},
		0:  {1, 0, 1, 0, 1, 0, 1, 0, 1},
	} {
		oracle.Absolute(t, "determinant", Det(kernel.View(3, 3, elements)), want, 1e-13)
	}
}
