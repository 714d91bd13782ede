package parallel_test

import (
	"testing"

	"example.com/polylab/internal/parallel"
)

func TestForVisitsEachIndexOnce(t *testing.T) {
	for _, n := range []int{0, 1, 2, 1001} {
		visits, perWorker := make([]int, n), make([]int, parallel.Workers())
		parallel.For(n, func(worker, i int) { visits[i]++; perWorker[worker]++ })
		for i, v := range visits {
			if v != 1 {
				t.Fatalf("n = %d: index %d was visited %d times", n, i, v)
			}
		}
	}
}
