package table

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"example.com/polylab/internal/fault"
)

const problemsBlob = "problems/"

// WithProblems returns r with faults that did not stop a study, such as one
// bad file among good ones. The command line prints them and fails.
func (r Result) WithProblems(study string, errs ...error) Result {
	var faults []*fault.Error
	for _, err := range errs {
		if err != nil {
			faults = append(faults, fault.From(err))
		}
	}
	if faults == nil {
		return r
	}
	blob, _ := json.Marshal(faults) // strings cannot fail
	return r.With(problemsBlob+study, blob)
}

// Problems returns the faults of every study in r, each once.
func (r Result) Problems() (errs []error) {
	seen := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(r.Blobs)) {
		var faults []*fault.Error
		if !strings.HasPrefix(name, problemsBlob) || json.Unmarshal(r.Blobs[name], &faults) != nil {
			continue
		}
		for _, f := range faults {
			if !seen[f.Text] {
				errs, seen[f.Text] = append(errs, f), true
			}
		}
	}
	return errs
}
