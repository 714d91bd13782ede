//go:build js

// Command lab runs experiments in Web Workers. One worker, the coordinator,
// plans and merges for the page, and hands the tasks to a pool of others.
// Another answers the live figures.
package main

import (
	"runtime"
	"runtime/debug"

	"gonum.org/v1/gonum/blas/blas64"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/fastblas"
	"example.com/polylab/core/lab"
	"example.com/polylab/wasm/live"
	"example.com/polylab/wasm/port"
)

func main() {
	blas64.Use(fastblas.Implementation{})
	// A worker's memory never shrinks, so garbage is not left to double it. The
	// ballast, which is never touched, keeps collections rare while the heap is small.
	defer runtime.KeepAlive(make([]byte, 32<<20))
	debug.SetGCPercent(30)
	switch port.Role() {
	case "task":
		port.Serve(new(taskWorker).handle)
	case "live":
		host.Serve(nil)
	default:
		port.Serve(newCoordinator().handle)
	}
}

var host = live.NewHost(experiments.All)

// prepare takes in the files that a message brings, and plans its study.
func prepare(m port.Message) (lab.Plan, error) {
	host.Take(m)
	job := port.Head[port.Job](m)
	return experiments.All().PlanStudy(job.Link, job.Study)
}
