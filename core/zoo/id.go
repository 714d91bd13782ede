// Package zoo names trained models, and says which of them are bundled.
package zoo

import (
	"slices"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/training"
	"example.com/polylab/internal/fault"
)

// ID identifies a model. It is spelt as its parts with hyphens between: "mnist-cnn-seed2", "yours-poly4" or "yours".
type ID struct {
	// Data names a [dataset.TrainingSet], or else is [Yours], [Corrected] or [Symbols].
	Data string
	// Kind names one of [training.Kinds]. The visitor's own models may leave it out.
	Kind    string
	Variant Variant
}

// The visitor's own models: the one that they have chosen, and those fitted to their corrections and to their symbols.
const (
	Yours     = "yours"
	Corrected = "corrected"
	Symbols   = "symbols"
)

// Variant says how a model's training differed from the usual.
type Variant string

// The variants. The usual training has seed 1 and clean images.
const (
	Usual Variant = ""
	Seed2 Variant = "seed2"
	Seed3 Variant = "seed3"
	Noisy Variant = "noisy"
)

// Parse is the inverse of [ID.String]. The model need not be [ID.Bundled].
func Parse(name string) (ID, error) {
	data, rest, _ := strings.Cut(name, "-")
	kind, variant, _ := strings.Cut(rest, "-")
	id := ID{data, kind, Variant(variant)}
	if id.String() != name || !id.known() {
		return ID{}, fault.Errorf("there is no model %.40q", name)
	}
	return id, nil
}

// Named is [Parse] for a name from a checked link or a result. It panics at any other.
func Named(name string) ID {
	id, err := Parse(name)
	if err != nil {
		panic(err)
	}
	return id
}

func (id ID) known() bool {
	isKind := slices.Contains(training.Names(), id.Kind)
	if id.Own() {
		return (isKind || id.Kind == "") && id.Variant == Usual
	}
	return isKind && id.Source() != nil && slices.Contains([]Variant{Usual, Seed2, Seed3, Noisy}, id.Variant)
}

// String spells the model's name.
func (id ID) String() string {
	return strings.TrimRight(id.Data+"-"+id.Kind+"-"+string(id.Variant), "-")
}

// Own reports whether the model is one of the visitor's.
func (id ID) Own() bool { return link.IsLocal(id.Asset()) }

// Asset names the model's file in a library.
func (id ID) Asset() string {
	switch id.Data {
	case Yours:
		return link.LocalModel
	case Corrected:
		return link.LocalCorrected
	case Symbols:
		return link.LocalSymbols
	}
	return "models/" + id.String()
}

// Source returns the data set whose classes the model knows, or nil for one of the visitor's.
func (id ID) Source() *dataset.Source {
	set, _ := dataset.FindTrainingSet(id.Data)
	return set.Source
}
