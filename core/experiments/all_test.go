package experiments_test

import (
	"slices"
	"testing"

	"example.com/polylab/core/experiments"
)

// Every experiment's declaration is consistent, and its defaults can be planned.
func TestDeclarations(t *testing.T) {
	for _, e := range experiments.All() {
		var used, tables []string
		for _, s := range e.Studies {
			used = append(used, s.Uses...)
			for _, name := range s.TableNames() {
				if slices.Contains(tables, name) {
					t.Errorf("%s declares table %s twice", e.Name, name)
				}
				tables = append(tables, name)
			}
			if _, err := s.PlanFor(e.Spec().Defaults()); err != nil {
				t.Errorf("%s/%s: %v", e.Name, s.Name, err)
			}
		}
		for _, p := range e.Params {
			if got, err := p.Check(p.Default); err != nil || got != p.Default || p.Help == "" {
				t.Errorf("%s: %s has default %q (%v) and help %q", e.Name, p.Name, p.Default, err, p.Help)
			}
			for _, stop := range p.Stops {
				if stop < p.Min || stop > p.Max || !slices.IsSorted(p.Stops) {
					t.Errorf("%s: %s has stops %v", e.Name, p.Name, p.Stops)
				}
			}
		}
		if len(e.Params) > 0 && len(used) == 0 {
			t.Errorf("no study of %s uses its parameters", e.Name)
		}
	}
}
