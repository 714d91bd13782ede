//go:build js && wasm

package main

import (
	"runtime"

	"example.com/polylab/core/model"
	"example.com/polylab/core/training"
)

// train trains a kind of classifier on n images, with its usual settings.
func train(kind string, n int) work {
	set := mnist(n)
	memory := func() uint64 {
		before, peak, next := liveHeap(), uint64(0), 0.0
		must(training.Train(kind, set, 1, func(done float64, _ func() model.Classifier) error {
			if done >= next {
				peak, next = max(peak, liveHeap()), done+0.02
			}
			return nil
		}))
		return max(peak, before) - before
	}
	return work{run: func() { must(training.Train(kind, set, 1, nil)) }, memory: memory}
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
