package model

import (
	"slices"

	"example.com/polylab/internal/fault"
)

// Fill copies each of the wanted tensors' data from the given tensor of the
// same name. It refuses a tensor that is missing, unknown or of another shape.
func Fill(wanted, given []Tensor) error {
	for _, w := range wanted {
		i := slices.IndexFunc(given, w.sameName)
		if i < 0 {
			return fault.Errorf("tensor %q is missing", w.Name)
		}
		if g := given[i]; !slices.Equal(g.Shape, w.Shape) || len(g.Data) != len(w.Data) {
			return fault.Errorf("tensor %q has shape %v, but should have %v", w.Name, g.Shape, w.Shape)
		}
		copy(w.Data, given[i].Data)
	}
	for _, g := range given {
		if !slices.ContainsFunc(wanted, g.sameName) {
			return fault.Errorf("tensor %.40q does not belong in this kind of model", g.Name)
		}
	}
	return nil
}

func (t Tensor) sameName(other Tensor) bool { return t.Name == other.Name }
