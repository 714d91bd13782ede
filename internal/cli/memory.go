package cli

import "runtime"

// collectAfterLarge returns a function that collects garbage if much has been
// allocated since its last call. To collect after each of thousands of small
// pictures would take longer than to read them.
func collectAfterLarge() func() {
	const large = 16 << 20
	var stats runtime.MemStats
	return func() {
		before := stats.TotalAlloc
		runtime.ReadMemStats(&stats)
		if stats.TotalAlloc-before > large {
			runtime.GC()
		}
	}
}
