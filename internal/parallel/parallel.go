// Package parallel spreads a loop over the processor's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is the number of goroutines that [For] uses: 1 in WebAssembly.
func Workers() int { return runtime.GOMAXPROCS(0) }

// For calls body(worker, i) for each i in [0, n) and waits for them all.
// Calls with the same worker, which is below [Workers], never overlap, so it
// can index scratch space. Which worker gets which i varies: for results that
// repeat, let each i write to its own place.
func For(n int, body func(worker, i int)) {
	var next atomic.Int64
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			body(worker, i)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(n, Workers()); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
}
