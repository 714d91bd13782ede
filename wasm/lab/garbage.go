//go:build js

package main

import (
	"runtime"
	"runtime/debug"
	"syscall/js"

	"example.com/polylab/wasm/port"
)

// ballast is never touched. It keeps collections rare while the heap is small.
var ballast []byte

// limitGarbage does not leave garbage to double a worker's memory, which never shrinks.
func limitGarbage() {
	size := 32 << 20
	if port.Role() == "coordinator" {
		size /= 4 // it has time to spare
	}
	ballast = make([]byte, size)
	debug.SetGCPercent(30)
	sweepAfterCollection(0)
	fresh = memory()
}

// fresh is the size of the worker's memory before any work.
var fresh int

func memory() int { return js.Global().Get("memory").Get("buffer").Get("byteLength").Int() }

// grown returns what work has added to the worker's memory.
func grown() int { return memory() - fresh }

// sweepAfterCollection has JavaScript free the buffers that Go has copied, which Go holds until its own next collection.
func sweepAfterCollection(swept int64) {
	const worthwhile = 3 << 20
	if copied := port.Copied(); copied-swept > worthwhile {
		js.Global().Call("sweep")
		swept = copied
	}
	runtime.AddCleanup(new([32]byte), sweepAfterCollection, swept)
}

// allocated counts the bytes that had been asked for at the last [tidy].
var allocated uint64

// tidy collects the garbage of a task that made much, so that the next can work in the same memory.
func tidy() {
	const much = 8 << 20
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	if stats.TotalAlloc-allocated > much {
		runtime.GC()
	}
	allocated = stats.TotalAlloc
	runtime.KeepAlive(ballast)
}
