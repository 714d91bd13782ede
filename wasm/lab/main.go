//go:build js

// Command lab runs experiments in Web Workers. One worker, the coordinator,
// plans and merges for the page, and hands the tasks to a pool of others.
// Another answers the live figures.
package main

import (
	"gonum.org/v1/gonum/blas/blas64"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/fastblas"
	"example.com/polylab/core/lab"
	"example.com/polylab/wasm/live"
	"example.com/polylab/wasm/port"
)

func main() {
	blas64.Use(fastblas.Implementation{})
	limitGarbage()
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

// planned is the latest plan, which the next task is likely to be of too.
var planned struct {
	link, study string
	plan        lab.Plan
	err         error
}

// prepare takes in the files that a message brings, and plans its study.
func prepare(m port.Message) (lab.Plan, error) {
	host.Take(m)
	if job := port.Head[port.Job](m); job.Link != planned.link || job.Study != planned.study {
		planned.link, planned.study = job.Link, job.Study
		planned.plan, planned.err = experiments.All().PlanStudy(job.Link, job.Study)
	}
	return planned.plan, planned.err
}
