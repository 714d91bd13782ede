package kernel

import (
	"slices"
	"testing"

	"example.com/polylab/core/seeded"
)

func TestBandIsItsMatrix(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		for trial := range 100 {
			rng := seeded.New(1, trial)
			a, width := oddMatrix[float32](rng, 1+rng.IntN(6), 1+rng.IntN(9), false), 1+rng.IntN(130)
			for i := range a.Rows {
				clear(a.Row(i)[:rng.IntN(a.Cols)])
				clear(a.Row(i)[1+rng.IntN(a.Cols):])
			}
			x, got := smallIntegers[float32](rng, a.Cols*width), smallIntegers[float32](rng, a.Rows*width+9)
			want := slices.Clone(got)
			Gemm(1, a, View(a.Cols, width, x), 0, View(a.Rows, width, want))
			if NewBand(a).Times(got, x, width); !slices.Equal(got, want) {
				t.Fatalf("trial %d: got %v, want %v", trial, got, want)
			}
		}
	})
}

func TestQuadraticAndItsGradient(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		for trial := range 50 {
			rng := seeded.New(2, trial)
			z := oddMatrix[float32](rng, 1+rng.IntN(4), []int{4, 32, 1 + rng.IntN(35)}[trial%3], false)
			n := z.Rows * QuadraticTerms(z.Cols)
			terms, d := smallIntegers[float32](rng, n+Overhang+1), smallIntegers[float32](rng, n)
			guard, dz := terms[n+Overhang], smallIntegers[float32](rng, z.Rows*z.Cols+Overhang)
			slopes := smallIntegers[float32](rng, z.Rows*(z.Cols+1)*z.Cols+Overhang)
			Quadratic(terms, z)
			QuadraticSlopes(slopes, d, z.Cols)
			QuadraticGradient(dz, slopes, z)

			var want []float32
			wantDz := New[float32](z.Rows, z.Cols)
			for i := range z.Rows {
				row, gradient := z.Row(i), wantDz.Row(i)
				copy(gradient, d[len(want):])
				want = append(want, row...)
				for a := range row {
					for b := range a + 1 {
						gradient[a] += d[len(want)] * row[b]
						gradient[b] += d[len(want)] * row[a]
						want = append(want, row[a]*row[b])
					}
				}
			}
			if !slices.Equal(terms[:n], want) || terms[n+Overhang] != guard || !slices.Equal(dz[:len(wantDz.Data)], wantDz.Data) {
				t.Fatalf("trial %d: wrong for %d×%d", trial, z.Rows, z.Cols)
			}
		}
	})
}

func TestPatchesAreTheirMatrix(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		for trial := range 30 {
			rng := seeded.New(3, trial)
			side, channels, size := 1+rng.IntN(7), 1+rng.IntN(6), 1+rng.IntN(3)
			across, x := side+3-size, smallIntegers[float32](rng, side*side*channels)
			want := New[float32](across*across, size*size*channels)
			d, wantDx := oddMatrix[float32](rng, want.Rows, want.Cols, false), make([]float32, len(x))
			for i := range want.Rows {
				for j := range want.Cols {
					row, col := i/across+j/channels/size-1, i%across+j/channels%size-1
					if min(row, col) >= 0 && max(row, col) < side {
						at := (row*side+col)*channels + j%channels
						want.Set(i, j, x[at])
						wantDx[at] += d.At(i, j)
					}
				}
			}

			p, got, dx := NewPatches(side, channels, size), New[float32](want.Rows, want.Cols), make([]float32, len(x))
			p.Overlay(dx, d)
			p.Load(x)
			if p.Form(got); !slices.Equal(got.Data, want.Data) || !slices.Equal(dx, wantDx) {
				t.Fatalf("trial %d: Form or Overlay is wrong", trial)
			}
		}
	})
}

func TestProjectFour(t *testing.T) {
	bothTwins(t, func(t *testing.T) {
		rng := seeded.New(4)
		for _, side := range []int{1, 2, 5, 28} {
			p, patches := NewPatches(side, 1, 2), New[float32]((side+1)*(side+1), 4)
			w, bias := oddMatrix[float32](rng, 4, 4, false), smallIntegers[float32](rng, 4)
			z := smallIntegers[float32](rng, 4*patches.Rows+Overhang)
			p.Load(smallIntegers[float32](rng, side*side))
			p.Form(patches)
			p.ProjectFour(z, w, bias)
			for i, got := range z[:4*patches.Rows] {
				if got != bias[i%4]+Dot(patches.Row(i/4), w.Row(i%4)) {
					t.Fatalf("side %d: wrong at (%d, %d)", side, i/4, i%4)
				}
			}
		}
	})
}
