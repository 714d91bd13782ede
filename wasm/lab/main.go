//go:build js

// Command lab runs experiments in Web Workers. One worker, the coordinator,
// plans and merges for the page, and hands the tasks to a pool of others.
package main

import (
	"io"
	"runtime"
	"runtime/debug"
	"syscall/js"

	"example.com/polylab/core/lab"
	"example.com/polylab/wasm/port"
)

func main() {
	// A worker's memory never shrinks, so garbage is not left to double it. The
	// ballast, which is never touched, keeps collections rare while the heap is small.
	defer runtime.KeepAlive(make([]byte, 32<<20))
	debug.SetGCPercent(30)
	if port.Role() == "task" {
		port.Serve(new(taskWorker).handle)
	}
	port.Serve(newCoordinator().handle)
}

// shelf is the latest files of each asset that this worker has been sent.
var shelf = map[string][]lab.File{}

var library = lab.NewLibrary(func(asset string) ([]lab.File, error) { return shelf[asset], nil })

// prepare takes in the files that a message brings, and plans its study.
func prepare(m port.Message) (lab.Plan, error) {
	job := port.Head[port.Job](m)
	plan, err := lab.PlanOf(job.Link, job.Study)
	if err != nil || m.Files.IsUndefined() {
		return plan, err
	}
	for _, asset := range plan.Needs {
		list := m.Files.Get(asset)
		files := make([]lab.File, list.Length())
		for i := range files {
			files[i] = fileOf(list.Index(i))
		}
		shelf[asset] = files
	}
	return plan, nil
}

func fileOf(sent js.Value) lab.File {
	blob := sent.Get("blob")
	return lab.File{Name: sent.Get("name").String(), Version: sent.Get("version").String(), Size: int64(blob.Get("size").Int()),
		Open: func() (io.ReadCloser, error) { return port.Open(blob), nil }}
}
