package network

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/internal/fault"
)

// The limits of a polynomial that [ParseActivation] accepts.
const (
	maxDegree      = 30
	maxCoefficient = 1e6
)

// ActivationNames lists the words that [ParseActivation] reads, such as "relu".
func ActivationNames() (names []string) {
	for _, sigma := range named() {
		names = append(names, sigma.String())
	}
	return names
}

// ParseActivation reads one of [ActivationNames], "linear" or "poly:β₀,β₁,…", in any
// letter case. A polynomial must not be constant; its trailing zeros are dropped.
func ParseActivation(text string) (Activation, error) {
	name, list, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), ":")
	if name == "poly" && list != "" {
		return parsePolynomial(list)
	}
	if name == "linear" && list == "" {
		return Polynomial{0, 1}, nil
	}
	for _, sigma := range named() {
		if name == sigma.String() && list == "" {
			return sigma, nil
		}
	}
	return nil, fault.Errorf("%q is not an activation: use %s, or poly: and coefficients from the constant up, as in poly:1,1,1",
		text, strings.Join(ActivationNames(), ", "))
}

func parsePolynomial(list string) (Activation, error) {
	var p Polynomial
	for field := range strings.SplitSeq(list, ",") {
		beta, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil || !(math.Abs(beta) <= maxCoefficient) {
			return nil, fault.Errorf("the coefficient %q is not a number between %g and %g", field, -maxCoefficient, maxCoefficient)
		}
		p = append(p, beta)
	}
	for len(p) > 0 && p[len(p)-1] == 0 {
		p = p[:len(p)-1]
	}
	if len(p) < 2 {
		return nil, fault.Errorf("the activation poly:%s is constant, so the network would ignore its input", list)
	}
	if len(p)-1 > maxDegree {
		return nil, fault.Errorf("the activation has degree %d, and the limit is %d", len(p)-1, maxDegree)
	}
	return slices.Clip(p), nil
}
