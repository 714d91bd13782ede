//go:build js && wasm

package main

import (
	"runtime"

	"example.com/polylab/core/cnn"
	"example.com/polylab/core/model"
	"example.com/polylab/core/training"
)

// train trains a kind of classifier on n images, with its usual settings, except
// that the CNN makes one pass: by default small sets get more passes than large.
func train(kind string, n int) work {
	set := mnist(n)
	run := func(watch model.Watcher) {
		if kind == cnn.Name {
			must(cnn.Train(set, cnn.Options{Seed: 1, Epochs: 1}, watch))
		} else {
			must(training.Train(kind, set, 1, watch))
		}
	}
	memory := func() uint64 {
		before, peak, next := liveHeap(), uint64(0), 0.0
		run(func(done float64, _ func() model.Classifier) error {
			if done >= next {
				peak, next = max(peak, liveHeap()), done+0.02
			}
			return nil
		})
		return max(peak, before) - before
	}
	return work{run: func() { run(nil) }, memory: memory}
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
