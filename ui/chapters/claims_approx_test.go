//go:build !js

package chapters

import (
	"math"
	"slices"
)

var _ = audited("approx", audit{
	quick: true,
	values: map[string][]string{
		"width": {"1", "2", "16"}, "vary": {"degree", "depth"},
		"activation": {
			"relu", "sigmoid", "tanh", "poly:0,0.5,0,-0.1", "poly:0,0,0,0,0.25", "poly:1,0,3", "poly:0.5,0.5", "poly:0,0,0.5", "poly:1e6,0,0,1e-6",
			"poly:0.5,0.1,0,0,0,0,0,0.05", "poly:1e6,0,0,0,1e6",
		},
	},
	seeded: 50,
	links: []string{
		"figure=twin&activation=poly:1,0,3&degree=30", "figure=twin&activation=sigmoid&degree=30&depth=6",
		"figure=curve&activation=sigmoid&degree=30", "figure=minimax&degree=1",
		"figure=minimax&activation=sigmoid&degree=30", "figure=minimax&activation=tanh&degree=30", "figure=minimax&activation=tanh&degree=2",
		"figure=curve&activation=tanh&degree=22", "figure=twin&activation=tanh", "figure=twin&activation=tanh&degree=30&depth=6",
	},
	checks: map[string]func(claim){
		"curve.sentence": func(c claim) {
			worst, peaks := approxWorstMiss(c), c.line(c.Say("peaks")).y
			c.want(math.Abs(c.value("error")/worst-1) < 0.06, "the worst miss is %g", worst)
			c.number("peaks", float64(len(peaks)))
			c.number("needed", c.value("degree")+2)
			c.want(c.value("peaks") >= c.value("needed"), "the peaks prove nothing")
			for i, peak := range peaks {
				c.want(math.Abs(peak) > 0.98*worst && (i == 0 || peak*peaks[i-1] < 0), "peak %d is %g", i, peak)
			}
		},
		"curve.exact":  func(c claim) { c.want(approxWorstMiss(c) <= 1e-12, "it misses by more") },
		"curve.itself": func(c claim) { c.want(approxWorstMiss(c) == 0, "it misses") },

		"minimax.sentence": func(c claim) {
			best := c.line(c.Say("best"))
			c.number("error", best.at(c.value("degree")))
			c.number("factor", best.at(c.value("half"))/best.at(c.value("degree")))
		},
		"minimax.line":   func(c claim) { c.number("error", c.line(c.Say("best")).at(1)) },
		"minimax.exact":  func(c claim) { approxBelowFrom(c, 1e-12) },
		"minimax.itself": func(c claim) { approxBelowFrom(c, 0) },

		"twin.within": func(c claim) {
			approxGapAndBound(c)
			bound := c.line(c.Say("bound"))
			for i, x := range bound.x {
				c.want(approxGap(c, x) <= 1.001*bound.y[i]+1e-14, "the gap at %g is above the bound", x)
			}
		},
		"twin.broken": func(c claim) {
			gap, bound := approxGapAndBound(c)
			c.want(gap > bound && c.Values.Text("twin") == "minimax", "the theorem's own twin breaks the bound, or none does")
		},
		"twin.uncovered": func(c claim) {
			c.number("gap", approxGap(c, approxPlace(c)))
			c.want(len(c.plot(1).Series) == 2, "a bound is drawn")
		},
		"twin.true_degree": func(c claim) {
			c.number("degree", c.Values.Float("degree"))
			c.number("depth", c.Values.Float("depth"))
			c.want(c.value("whole") == math.Pow(c.value("degree"), c.value("depth")), "each layer multiplies the degree")
		},
		"twin.exact":    func(c claim) { approxTwinsAgree(c, 1e-14) },
		"twin.same":     func(c claim) { approxTwinsAgree(c, 0) },
		"twin.overflow": func(c claim) { c.want(math.IsNaN(approxGap(c, approxPlace(c))), "a gap is drawn") },
	},
})

func approxWorstMiss(c claim) float64 {
	misses := c.plot(1).Series[0].Y
	return max(slices.Max(misses), -slices.Min(misses))
}

func approxBelowFrom(c claim, most float64) {
	best, first := c.line(c.Say("best")).y, int(c.value("degree"))-1
	c.want(slices.Max(best[first:]) <= most && (first == 0 || best[first-1] > most/10), "the misses are %v", best)
}

// approxPlace returns where on the axis the phrase speaks of, which is its end if the phrase names no width.
func approxPlace(c claim) float64 {
	if text, said := c.places[c.Values.Text("vary")]; said {
		return readNumber(text)
	}
	return slices.Max(c.plot(1).Series[0].X)
}

func approxGap(c claim, x float64) float64 {
	return max(c.line(c.Say("positive")).at(x), c.line(c.Say("random")).at(x))
}

func approxGapAndBound(c claim) (gap, bound float64) {
	gap, bound = approxGap(c, approxPlace(c)), c.line(c.Say("bound")).at(approxPlace(c))
	c.number("gap", gap)
	c.number("bound", bound)
	return gap, bound
}

func approxTwinsAgree(c claim, most float64) {
	c.want(approxGap(c, approxPlace(c)) <= most, "there is a gap")
	network, twin := c.line(c.Say("network")), c.line(c.Say("twin"))
	for i, y := range network.y {
		c.want(math.Abs(y-twin.y[i]) <= 10*most, "the curves part at %g", network.x[i])
	}
}
