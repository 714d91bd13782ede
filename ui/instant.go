package ui

import "maps"

// advanceInstant works out the studies that are too small to send to a worker.
func (s *State) advanceInstant() {
	for _, f := range s.figures() {
		if f.Instant == nil || s.compares(f.Studies[0]) {
			continue
		}
		key, values := s.key(f.Studies[0]), s.Link.Values.Only(s.Link.Spec.Uses[f.Studies[0]])
		if !maps.Equal(s.jobs[key].values, values) {
			id := s.nextID()
			s.jobs[key] = job{id: id, values: values, phase: finished, shown: shown{job: id, version: id, values: values, result: f.Instant(values), done: true}}
		}
	}
}
