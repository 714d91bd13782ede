//go:build !js

package chapters

import (
	"math"
	"slices"

	"example.com/polylab/core/ortho"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/words"
)

var _ = audited("spectrum", audit{
	values: map[string][]string{"dim": {"1", "2", "3", "8", "20"}, "degree": {"1", "2", "3", "4", "12"}},
	seeded: 30,
	quick:  true,
	links: []string{
		"figure=sigma&dim=8", "figure=sigma&dim=1000&degree=1", "figure=sigma&dim=50&law=rademacher",
		"figure=sigma&dim=1&degree=30&law=beta:2,5", "figure=bounds&law=discrete:-1:0.1,1:0.9&dim=1",
	},
	checks: map[string]func(claim){
		"law.sentence": func(c claim) {
			// T_n is what is left of x^n, scaled to size 1, so its leading coefficient is one over that size.
			if n := c.Values.Int("degree"); n <= 4 {
				rest := 1 / spectrumLeading(pointsOf(c.plot(2).Series[n-1]), n)
				c.want(math.Abs(c.value("rest")/rest-1) < 0.01, "the drawn polynomial leaves %g", rest)
			}
			c.spells("determinant", fromLog(final(c.Table("moments"), "log10_hankel")))
		},
		"law.finite": func(c claim) {
			c.number("values", float64(len(c.plot(0).Series[0].X)))
			c.number("omega", float64(len(c.plot(2).Series)))
		},
		"sigma.sentence": func(c claim) {
			overlap := spectrumOverlap(c, 1)
			c.want(math.Abs(c.value("cosine")-overlap) < 6e-4 && c.value("cosine") < 1, "the largest cosine is %g", overlap)
			c.want(spectrumOverlap(c, 2) < 1e-9, "orthonormal columns overlap")
		},
		"sigma.linear": func(c claim) {
			c.want(spectrumOverlap(c, 1) < 1e-9 && c.Values.Int("degree") == 1, "they overlap, or the degree is not 1")
		},
		"sigma.diagonal": func(c claim) {
			// Only on two values, of mean 0, does no power of x overlap with a lower one.
			law, _ := ortho.ParseLaw(c.Values.Text("law"))
			c.want(spectrumOverlap(c, 1) < 1e-9 && law.Support() == 2, "the law does not keep them apart")
		},
		"sigma.fewer_inputs": func(c claim) {
			c.want(c.value("inputs") < c.value("dim"), "every input is shown")
			spectrumShows(c, int(c.value("inputs")))
		},
		"sigma.lower_degree": func(c claim) {
			c.want(c.value("degree") < c.Values.Float("degree"), "every degree is shown")
			spectrumShows(c, c.Values.Int("dim"))
		},
		"spectrum.sentence": func(c claim) {
			digits := spectrumDigits(c)
			c.want(digits >= 1 && digits <= 16 && math.Abs(c.value("digits")-digits) <= 0.5, "it costs %g digits", digits)
		},
		"spectrum.mild":     func(c claim) { c.want(spectrumDigits(c) < 1, "it costs a digit") },
		"spectrum.hopeless": func(c claim) { c.want(spectrumDigits(c) > 16 && c.value("digits") > 16, "16 digits would do") },
		"spectrum.perfect": func(c claim) {
			for _, e := range slices.Concat(c.line(c.Say("largest")).y, c.line(c.Say("smallest")).y) {
				c.want(math.Abs(e-1) < 1e-9, "an eigenvalue is %g", e)
			}
		},
		"bounds.holds": func(c claim) {
			c.want(spectrumBreach(c, "printed") == 0 && spectrumBreach(c, "corrected") == 0, "a bound fails")
		},
		"bounds.fails": spectrumPrintedFails,
		"bounds.unclaimed": func(c claim) {
			spectrumPrintedFails(c)
			c.want(c.Values.Int("dim") < 4 && c.Values.Text("quantity") == "condition", "the paper does claim it")
		},
		"bounds.corrected_fails": func(c claim) { c.number("degree", spectrumBreach(c, "corrected")) },
	},
})

// spectrumLeading returns the leading coefficient of a drawn polynomial of degree n, as a divided difference.
func spectrumLeading(curve points, n int) (sum float64) {
	node := func(k int) int { return k * (len(curve.x) - 1) / n }
	for k := range n + 1 {
		term := curve.y[node(k)]
		for j := range n + 1 {
			if j != k {
				term /= curve.x[node(k)] - curve.x[node(j)]
			}
		}
		sum += term
	}
	return sum
}

// spectrumOverlap returns the strongest cell off the diagonal of a picture.
func spectrumOverlap(c claim, picture int) (most float64) {
	p := chartsOf[chart.Picture](c.drawn)[picture]
	c.number("monomials", float64(p.Columns))
	for i, v := range p.Values {
		if i/p.Columns != i%p.Columns {
			most = max(most, math.Abs(v))
		}
	}
	return most
}

// spectrumShows wants the pictures to have every monomial of some inputs up to {degree}.
func spectrumShows(c claim, inputs int) {
	law, _ := ortho.ParseLaw(c.Values.Text("law"))
	count := ortho.Count(law, inputs, int(c.value("degree")))
	c.want(float64(chartsOf[chart.Picture](c.drawn)[0].Columns) == count, "that would be %g rows", count)
}

// spectrumDigits checks the condition number, and returns its logarithm.
func spectrumDigits(c claim) float64 {
	degree, largest := c.line(c.Say("largest")).last()
	condition := largest / c.line(c.Say("smallest")).at(degree)
	c.number("degree", degree)
	c.number("monomials", tolsCount(c.drawn, degree))
	c.spells("condition", words.Number(condition))
	return math.Log10(condition)
}

// spectrumBreach checks a bound's value, and returns the first degree at which it is on the wrong side, or 0.
func spectrumBreach(c claim, name string) float64 {
	bound, truth, side := c.line(c.Say(name)), c.line(c.Say("true")), 1.0
	if quantity := c.Values.Text("quantity"); quantity == "lambda_min" || quantity == "singular_v" {
		side = -1
	}
	c.spells("true", fromLog(truth.at(c.value("degree"))))
	if _, cited := c.places[name]; cited {
		c.spells(name, fromLog(bound.at(c.value("degree"))))
	}
	for i, degree := range truth.x {
		if !(side*(bound.at(degree)-truth.y[i]) > -1e-9) {
			return degree
		}
	}
	return 0
}

func spectrumPrintedFails(c claim) {
	c.number("degree", spectrumBreach(c, "printed"))
	c.want(spectrumBreach(c, "corrected") == 0, "the corrected bound fails too")
	c.want(c.text("printed") != c.text("true"), "the two numbers look the same")
}
