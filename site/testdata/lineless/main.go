// This program leans on each table that dropLines keeps: it grows its stack, collects garbage and recovers.
package main

import "runtime"

func sum(depth int) int {
	kept := []int{depth}
	if depth == 0 {
		runtime.GC()
		return 0
	}
	defer func() { _ = kept }()
	return sum(depth-1) + kept[0]
}

func main() {
	defer func() {
		pc, file, line, _ := runtime.Caller(0)
		println(recover().(error).Error(), runtime.FuncForPC(pc).Name(), file, line)
	}()
	_ = make([]int, 3)[sum(1000)]
}
