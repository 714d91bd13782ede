// Package params declares the parameters that several chapters have.
package params

import (
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/network"
)

// Activation declares a text for [network.ParseActivation]. It suggests every
// activation that has a name and some polynomials, starting with the kind that initial is.
func Activation(initial string, polynomials ...string) link.Param {
	names := network.ActivationNames()
	suggestions := slices.Concat(names, polynomials)
	if slices.Contains(polynomials, initial) {
		suggestions = slices.Concat(polynomials, names)
	}
	help := strings.Join(names, ", ") + ", linear, or poly: and coefficients from the constant up"
	p := link.Text("activation", help, suggestions...)
	p.Default = initial
	return p
}

// Law declares a text for ortho.ParseLaw, and suggests a law of each kind.
func Law() link.Param {
	const help = "law of each input: uniform, arcsine, rademacher, beta:A,B, gaussian:SIGMA or discrete:X:P,X:P,..."
	return link.Text("law", help, "uniform", "arcsine", "rademacher", "beta:2,5", "gaussian:0.3",
		"discrete:-1:0.1,1:0.9", "discrete:-1:0.25,0:0.5,1:0.25")
}

// Noise declares the Gaussian noise on a teacher's training labels. Its square is in the unit of the errors.
func Noise() link.Param {
	const help = "standard deviation of the Gaussian noise on training labels, over that of the teacher's own labels"
	return link.Float("noise", help, 0, 0, 100).At(0, 0.001, 0.01, 0.03, 0.1, 0.3, 1, 3)
}
