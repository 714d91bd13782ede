package tablefit

import (
	"slices"
	"strings"

	"example.com/polylab/core/lab/table"
)

// The tables that a fit gives.
var (
	TermsTable       = table.Declare("coefficients", "term", "coefficient")
	ClassTermsTable  = table.Declare("class_coefficients", "term", "coefficient", "class")
	PredictionsTable = table.Declare("predictions", "line", "actual", "predicted")
	ValidationTable  = table.Declare("validation", "degree", "monomials", "rank", "train_error", "validated_error", "standard_error")
)

// Terms returns the table "coefficients", with the inputs under the given names.
// If two terms would read alike, a name such as 1 or x^2 goes in brackets.
func (h Fit) Terms(inputs []string) *table.Table {
	t := h.terms(inputs)
	if len(t.Groups("term")) == t.Len() {
		return t
	}
	inputs = slices.Clone(inputs)
	for i, name := range inputs {
		if name == "1" || strings.ContainsAny(name, "*^[") {
			inputs[i] = "[" + name + "]"
		}
	}
	return h.terms(inputs)
}

func (h Fit) terms(inputs []string) *table.Table {
	t := TermsTable.New()
	for k, alpha := range h.Monomials {
		t.Add(alpha.Name(inputs...), h.Coefficients[k])
	}
	return t
}

// Validation returns the table "validation".
func Validation(scores []Score) *table.Table {
	t := ValidationTable.New()
	for _, s := range scores {
		t.Add(s.Degree, s.Monomials, s.Rank, s.Train, s.Validated, s.Spread)
	}
	return t
}
