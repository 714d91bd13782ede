package poly_test

import (
	"testing"

	"example.com/polylab/internal/oracle"
)

func TestMain(m *testing.M) { oracle.RunOnEachBLAS(m) }
