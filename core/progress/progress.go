// Package progress is how long work says how far it has come, and learns that it should stop.
package progress

// Func is told now and then what fraction of some work is done. An error from
// it stops the work, which returns that error. Work that nobody follows takes nil.
type Func func(done float64) error

// Tell calls f, if there is one.
func (f Func) Tell(done float64) error {
	if f == nil {
		return nil
	}
	return f(done)
}

// Stage returns the progress of the part from..to of the work.
func (f Func) Stage(from, to float64) Func {
	return func(done float64) error { return f.Tell(from + done*(to-from)) }
}
