package kernel

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
)

// gemmByDefinition returns what C should become, gaps included.
func gemmByDefinition[T Float](alpha T, a, b Matrix[T], beta T, c Matrix[T]) Matrix[T] {
	c.Data = slices.Clone(c.Data)
	for i := range c.Rows {
		for j := range c.Cols {
			var sum T
			for p := range a.Cols {
				sum += a.At(i, p) * b.At(p, j)
			}
			c.Set(i, j, alpha*sum+beta*c.At(i, j))
		}
	}
	return c
}

// oddShapes returns small shapes (m, k, n), and some that cross each block size.
func oddShapes(rng *rand.Rand) [][3]int {
	shapes := [][3]int{{blockRows + 7, 5, 19}, {7, 2*blockDepth + 3, 21}, {3, blockDepth + 1, blockCols + 5}, {203, 9, 131}, {51, 53, 70}}
	for range 150 {
		shapes = append(shapes, [3]int{rng.IntN(20), rng.IntN(20), rng.IntN(40)})
	}
	return shapes
}

func testProducts[T Float](t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var packed Packed[T]
	products := []func(alpha T, a, b Matrix[T], beta T, c Matrix[T]){
		Gemm[T],
		func(alpha T, a, b Matrix[T], beta T, c Matrix[T]) {
			packed.Pack(b)
			GemmPacked(alpha, a, &packed, beta, c)
		},
	}
	for _, shape := range oddShapes(rng) {
		for which, multiply := range products {
			m, k, n := shape[0], shape[1], shape[2]
			a, b, c := oddMatrix[T](rng, m, k, coin(rng)), oddMatrix[T](rng, k, n, coin(rng)), oddMatrix[T](rng, m, n, false)
			alpha, beta := T(rng.IntN(5)-2), T(rng.IntN(4)-1)
			want := gemmByDefinition(alpha, a, b, beta, c)
			if beta == 0 {
				fillNaN(c)
			}
			if multiply(alpha, a, b, beta, c); !slices.Equal(c.Data, want.Data) {
				t.Fatalf("product %d is wrong for shape %v, alpha %v, beta %v", which, shape, alpha, beta)
			}
		}
	}
}

func TestProducts(t *testing.T) {
	bothTwins(t, testProducts[float32])
	bothTwins(t, testProducts[float64])
}

func testUnfused[T Float](t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, shape := range oddShapes(rng) {
		m, k, n, beta := shape[0], shape[1], shape[2], T(rng.IntN(2))
		a, b, c := oddMatrix[T](rng, m, k, coin(rng)), oddMatrix[T](rng, k, n, coin(rng)), oddMatrix[T](rng, m, n, coin(rng))
		want := gemmByDefinition(1, a, b, beta, c)
		if beta == 0 {
			fillNaN(c)
		}
		if GemmUnfused(a, b, beta, c); !slices.Equal(c.Data, want.Data) {
			t.Fatalf("wrong for shape %v, beta %v", shape, beta)
		}
	}
}

func TestGemmUnfused(t *testing.T) {
	bothTwins(t, testUnfused[float32])
	bothTwins(t, testUnfused[float64])
}

func testGram[T Float](t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 1))
	for _, shape := range append(oddShapes(rng), [3]int{blockCols + 30, 1}) {
		n, k := shape[0], shape[1]
		a, c := oddMatrix[T](rng, n, k, coin(rng)), oddMatrix[T](rng, n, n, false)
		want := gemmByDefinition(2, a, a.T(), -1, c)
		for i := range n {
			for j := range i {
				want.Set(j, i, want.At(i, j))
			}
		}
		if Gram(2, a, -1, c); !slices.Equal(c.Data, want.Data) {
			t.Fatalf("wrong for %d×%d", n, k)
		}
	}
}

func TestGram(t *testing.T) {
	bothTwins(t, testGram[float32])
	bothTwins(t, testGram[float64])
}

func TestProductsDoNotDependOnCores(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("WebAssembly has one thread")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	rng := rand.New(rand.NewPCG(3, 1))
	for _, shape := range [][2]int{{301, 203}, {203, 301}, {901, 70}} {
		m, n := shape[0], shape[1]
		a, b := normalMatrix[float32](rng, m, 300), normalMatrix[float32](rng, 300, n)
		var packed Packed[float32]
		packed.Pack(b)
		want := New[float32](m, n)
		runtime.GOMAXPROCS(1)
		Gemm(1, a, b, 0, want)

		runtime.GOMAXPROCS(3)
		full, fromPacked, lower := New[float32](m, n), New[float32](m, n), New[float32](m, n)
		Gemm(1, a, b, 0, full)
		GemmPacked(1, a, &packed, 0, fromPacked)
		GemmLower(1, a, b, 0, lower)
		for i := range m {
			row, diagonal := want.Row(i), min(i+1, n)
			if !slices.Equal(full.Row(i), row) || !slices.Equal(fromPacked.Row(i), row) || !slices.Equal(lower.Row(i)[:diagonal], row[:diagonal]) {
				t.Fatalf("row %d of %d×%d differs on three cores", i, m, n)
			}
		}
	}
}

func TestGemmDoesNotAllocate(t *testing.T) {
	a, c := New[float32](50, 37), New[float32](37, 37)
	if n := testing.AllocsPerRun(100, func() { Gemm(1, a.T(), a, 1, c) }); n > 0 {
		t.Errorf("%v allocations a product", n)
	}
}

func TestShortDataPanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	short := Matrix[float32]{Rows: 16, Cols: 16, Stride: 16, Data: make([]float32, 255)}
	Gemm(1, New[float32](16, 16), New[float32](16, 16), 0, short)
}

func ExampleGemm() {
	a := View(2, 3, []float64{1, 2, 3, 4, 5, 6})
	c := New[float64](2, 2)
	Gemm(1, a, a.T(), 0, c)
	fmt.Println(c.Row(0), c.Row(1))
	// Output: [14 32] [32 77]
}
