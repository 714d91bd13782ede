package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func testVectors[T Float](t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 1))
	for n := range 80 {
		x, y := smallIntegers[T](rng, n), smallIntegers[T](rng, n+9)
		var dot T
		want := slices.Clone(y)
		for i := range x {
			dot += x[i] * y[i]
			want[i] = -2 * (y[i] + 3*x[i])
		}
		if got := Dot(x, y); got != dot {
			t.Errorf("length %d: Dot = %v, want %v", n, got, dot)
		}
		Axpy(3, x, y)
		if Scale(-2, y[:n]); !slices.Equal(y, want) {
			t.Errorf("length %d: Axpy and Scale give %v, want %v", n, y, want)
		}
	}
}

func TestVectors(t *testing.T) {
	bothTwins(t, testVectors[float32])
	bothTwins(t, testVectors[float64])
}

func testCopy[T Float](t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 1))
	for range 100 {
		rows, cols := rng.IntN(80), rng.IntN(80)
		src, dst := oddMatrix[T](rng, rows, cols, coin(rng)), oddMatrix[T](rng, rows, cols, coin(rng))
		want := dst
		want.Data = slices.Clone(dst.Data)
		for i := range rows {
			for j := range cols {
				want.Set(i, j, src.At(i, j))
			}
		}
		if Copy(dst, src); !slices.Equal(dst.Data, want.Data) {
			t.Fatalf("wrong for %d×%d", rows, cols)
		}
	}
}

func TestCopy(t *testing.T) {
	bothTwins(t, testCopy[float32])
	bothTwins(t, testCopy[float64])
}

func testGemv[T Float](t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 1))
	for range 200 {
		m, n := rng.IntN(50), rng.IntN(50)
		a, x, y := oddMatrix[T](rng, m, n, coin(rng)), smallIntegers[T](rng, n), smallIntegers[T](rng, m+9)
		want := gemmByDefinition(-2, a, View(n, 1, x), 1, Matrix[T]{Rows: m, Cols: 1, Stride: 1, Data: y})
		if Gemv(-2, a, x, y[:m]); !slices.Equal(y, want.Data) {
			t.Fatalf("wrong for %d×%d", m, n)
		}
	}
}

func TestGemv(t *testing.T) {
	bothTwins(t, testGemv[float32])
	bothTwins(t, testGemv[float64])
}

func TestFiniteLooksOnlyAtAMatrixsOwnElements(t *testing.T) {
	m := View(2, 3, []float64{1, 1e300, math.Inf(1), -1e300, 2, math.NaN()})
	if !Finite(m.Slice(0, 2, 0, 2).T()) || Finite(m.Slice(0, 1, 0, 3)) || Finite(m.Slice(1, 2, 1, 3)) {
		t.Error("only the first two columns are finite")
	}
}
