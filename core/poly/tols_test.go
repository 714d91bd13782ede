package poly

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/oracle"
)

func TestTOLSMatchesOracle(t *testing.T) {
	file := oracle.Load[struct {
		Cases []struct {
			Name                          string
			D, Degree, Omega, Count, Rank int
			Ridge, Tolerance              float64
			X                             [][]float64
			XTest                         [][]float64 `json:"X_test"`
			Y, Coefficients, Predictions  []float64
			TrainMSE                      float64 `json:"train_mse"`
		}
	}](t, "tols")
	for _, c := range file.Cases {
		t.Run(c.Name, func(t *testing.T) {
			x := mat.NewDense(len(c.X), c.D, slices.Concat(c.X...))
			test := mat.NewDense(len(c.XTest), c.D, slices.Concat(c.XTest...))
			h := TOLS(x, c.Y, c.Degree, c.Omega+1, Options{Ridge: c.Ridge})
			if len(h.Monomials) != c.Count || h.Rank != c.Rank {
				t.Errorf("rank %d of %d, want %d of %d", h.Rank, len(h.Monomials), c.Rank, c.Count)
			}
			oracle.Scaled(t, "coefficients", h.Coefficients, c.Coefficients, c.Tolerance)
			oracle.Scaled(t, "predictions", h.Predict(test), c.Predictions, c.Tolerance)
			oracle.Absolute(t, "polynomial", h.Polynomial().At(c.XTest[0]), c.Predictions[0], c.Tolerance)
			mse := math.Pow(floats.Distance(h.Predict(x), c.Y, 2), 2) / float64(len(c.Y))
			oracle.Absolute(t, "training error", mse, c.TrainMSE, c.Tolerance)
		})
	}
}

func TestCheckSize(t *testing.T) {
	if err := CheckSize(2000, 3, 8, Infinite, 400); err != nil {
		t.Error(err)
	}
	err := CheckSize(2000, 50, 10, Infinite, 400)
	if err == nil || !strings.Contains(err.Error(), "75,394,027,566 monomials") || !strings.Contains(err.Error(), "400 MB") {
		t.Errorf("got %v, want the size and the limit", err)
	}
}
