package kernel

import (
	"math/rand/v2"
	"testing"
	"time"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// BenchmarkGemm alternates a 512×512 product with gonum's own, and reports both rates.
func BenchmarkGemm(b *testing.B) {
	b.Run("float32", func(b *testing.B) { raceGonum(b, gonum.Implementation{}.Sgemm) })
	b.Run("float64", func(b *testing.B) { raceGonum(b, gonum.Implementation{}.Dgemm) })
}

func raceGonum[T Float](b *testing.B, theirGemm func(_, _ blas.Transpose, _, _, _ int, _ T, _ []T, _ int, _ []T, _ int, _ T, _ []T, _ int)) {
	const n = 512
	rng := rand.New(rand.NewPCG(8, 1))
	x, y, z := normalMatrix[T](rng, n, n), normalMatrix[T](rng, n, n), New[T](n, n)
	var ours, theirs time.Duration
	for b.Loop() {
		start := time.Now()
		Gemm(1, x, y, 0, z)
		middle := time.Now()
		theirGemm(blas.NoTrans, blas.NoTrans, n, n, n, 1, x.Data, n, y.Data, n, 0, z.Data, n)
		ours, theirs = ours+middle.Sub(start), theirs+time.Since(middle)
	}
	operations := 2 * n * n * n * float64(b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(operations/float64(ours), "GFLOP/s")
	b.ReportMetric(operations/float64(theirs), "gonum-GFLOP/s")
	b.ReportMetric(float64(theirs)/float64(ours), "ratio")
}
