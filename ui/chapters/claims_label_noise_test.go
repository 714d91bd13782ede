//go:build !js

package chapters

import (
	"math"
	"slices"
	"strings"
)

// noiseIsStated checks the variance in a caveat about noise.
func noiseIsStated(c claim) {
	c.want(c.Values.Float("noise") > 0, "the labels are exact")
	c.number("floor", math.Pow(c.Values.Float("noise"), 2))
}

// noiseIsOwnedUpTo wants a figure with noisy labels to say so, unless it has nothing to draw.
func noiseIsOwnedUpTo(d drawn) {
	said := slices.ContainsFunc(d.phrases, func(p phrase) bool {
		return strings.HasSuffix(p.key, ".noisy") || strings.HasSuffix(p.key, ".too_many")
	})
	d.want(said || d.Values.Float("noise") == 0, "it does not mention the noise")
}
