//go:build !js

package chapters

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/internal/labtest"
)

var _ = audited("descent", audit{
	base:   "draws=10&rows=20",
	small:  "samples=100",
	values: map[string][]string{"samples": {"10", "50", "200"}, "draws": {"2", "30"}, "rows": {"10", "11", "50"}},
	seeded: 8,
	links: []string{
		"figure=ridgeless&signal=0&sigma=0", "figure=curve&degree=10", "figure=curve&points=0,1,0,-1", "figure=curve&points=-1,0,0,1,1,0&degree=2",
		"figure=curve&points=-1,0,0,1,0,1,1,0&degree=30", "figure=curve&points=-1,-1,0,0,0.5,0.5,1,1&degree=2",
		"figure=sweep&samples=150&ridge=1e6", "figure=nullspace&samples=100&null=0", "figure=nullspace&samples=100&noise=1",
	},
	checks: map[string]func(claim){
		"curve.misses": func(c claim) {
			miss := descentDrawnMiss(c.drawn)
			c.want(math.Abs(c.value("miss")-miss) < miss/100, "the curve misses by %g", miss)
			descentTested(c)
		},
		"curve.just": func(c claim) {
			descentPasses(c)
			c.number("points", float64(len(c.plot(0).Handles.Points)/2))
			c.want(c.value("degree") <= c.plot(1).Marks[0].At, "a lower degree passes through them")
		},
		"curve.calmer":       func(c claim) { c.want(descentCalming(c) > 1.5, "it is not much better") },
		"curve.no_calmer":    func(c claim) { c.want(descentCalming(c) <= 1.5, "it is much better") },
		"curve.careless":     noClaim,
		"resamples.biased":   func(c claim) { c.want(descentVarianceOverBias(c) <= 0, "variance is larger") },
		"resamples.variable": func(c claim) { c.want(descentVarianceOverBias(c) > 0, "bias is larger") },
		"ridgeless.within": func(c claim) {
			formula, measured, worst := c.line(c.Say("formula")), c.line(c.Say("measured")), 0.0
			for i, p := range measured.x {
				if descentAway(p, c.plot(0).Marks[0].At) {
					worst = max(worst, math.Abs(measured.y[i]/formula.at(p)-1))
				}
			}
			c.percent("share", worst)
		},
		"ridgeless.best": func(c claim) { c.number("risk", descentLeastRisk(c)) },
		"ridgeless.falling": func(c claim) {
			_, last := c.line(c.Say("formula")).last()
			c.want(descentLeastRisk(c) == last, "it has risen")
		},
		"ridgeless.riskless": func(c claim) { c.want(len(pointsOf(c.plot(0).Series[1]).x) == 0, "there is a risk") },
		"why.lowest": func(c claim) {
			singular := pointsOf(c.plot(0).Series[0])
			c.number("singular", slices.Min(singular.y))
			c.number("singular", singular.at(c.value("features")))
			c.number("end", singular.y[len(singular.y)-1])
		},
		"why.swell": func(c claim) {
			c.number("norm", pointsOf(c.plot(1).Series[0]).at(c.value("features")))
			c.want(descentSwelling(c) > 10, "they do not swell")
		},
		"why.no_swell": func(c claim) { c.want(descentSwelling(c) <= 10, "they swell") },
		"sweep.peak": func(c claim) {
			descentPeaks(c)
			c.number("features", c.plot(0).Marks[0].At)
		},
		"sweep.peak_elsewhere": func(c claim) {
			descentPeaks(c)
			marks := c.plot(0).Marks
			c.want(marks == nil || marks[0].At != c.value("features"), "the peak is at the mark")
		},
		"sweep.no_peak": func(c claim) {
			test := descentEnds(c)
			for i, e := range test.y {
				c.want(e < slices.Min(test.y[:i+1])+0.05 || e < slices.Min(test.y[i:])+0.05, "there is a peak at %g", test.x[i])
			}
		},
		"nullspace.shortest": func(c claim) { c.want(descentHere(c) == 0, "the mark is not at 0") },
		"nullspace.worse": func(c claim) {
			train := c.line(c.Say("train"))
			c.want(descentLoss(c) > 0.01 && train.at(descentHere(c)) == train.at(0), "it is no worse, or fits otherwise")
		},
		"nullspace.no_worse": func(c claim) { c.want(descentLoss(c) <= 0.01+1e-12, "it is worse") },
	},
})

// descentDrawnMiss returns how far the drawn curve is from the farthest handle.
func descentDrawnMiss(d drawn) (miss float64) {
	curve := d.line(d.Say("fitted"))
	for point := range slices.Chunk(d.plot(0).Handles.Points, 2) {
		miss = max(miss, math.Abs(curve.at(point[0])-point[1]))
	}
	return miss
}

func descentPasses(c claim) {
	c.want(descentDrawnMiss(c.drawn) < 1e-6, "the curve misses a point by %g", descentDrawnMiss(c.drawn))
	descentTested(c)
}

func descentTested(c claim) {
	degree, test := pointsOf(c.plot(1).Series[1]).last()
	c.number("degree", degree)
	c.number("error", test)
}

// descentCalming returns how many times less the test error is than at degree {first}.
func descentCalming(c claim) float64 {
	descentPasses(c)
	errors, first := pointsOf(c.plot(1).Series[0]), c.value("first")
	c.want(first <= c.plot(1).Marks[0].At, "a lower degree passes through the points")
	c.number("wild", errors.at(first))
	return errors.at(first) / errors.at(c.value("degree"))
}

func descentVarianceOverBias(c claim) float64 {
	degree, variance := c.plot(1).Marks[1].At, 0.0
	if len(c.plot(1).Series) > 1 {
		variance = c.line(c.Say("variance")).at(degree)
	}
	bias := c.line(c.Say("bias")).at(degree)
	c.number("degree", degree)
	c.number("bias", bias)
	c.number("variance", variance)
	return variance - bias
}

// descentLeastRisk wants the formula to be no lower anywhere past the peak than at {features}, and returns it there.
func descentLeastRisk(c claim) float64 {
	formula := c.line(c.Say("formula"))
	least := formula.at(c.value("features"))
	for i, p := range formula.x {
		c.want(p <= c.plot(0).Marks[0].At+1 || formula.y[i] >= least, "it is lower at %g", p)
	}
	return least
}

func descentSwelling(c claim) float64 {
	norms := pointsOf(c.plot(1).Series[0]).y
	c.number("norm", slices.Max(norms))
	c.number("end", norms[len(norms)-1])
	return slices.Max(norms) / norms[len(norms)-1]
}

func descentEnds(c claim) points {
	test := c.line(c.Say("test"))
	all, end := test.last()
	c.number("all", all)
	c.percent("end", end)
	return test
}

func descentPeaks(c claim) {
	test := descentEnds(c)
	peak := slices.Index(test.x, c.value("features"))
	c.percent("peak", test.y[peak])
	c.percent("before", slices.Min(test.y[:peak]))
	c.want(c.value("before") < c.value("peak") && c.value("end") < c.value("peak"), "that is no peak")
}

// descentHere checks both shares of mistakes at the mark, and returns its place.
func descentHere(c claim) float64 {
	here := c.plot(0).Marks[0].At
	c.percent("train", c.line(c.Say("train")).at(here))
	c.percent("test", c.line(c.Say("test")).at(here))
	return here
}

// descentLoss returns how many more test mistakes are made at the mark than by the shortest fit.
func descentLoss(c claim) float64 {
	test := c.line(c.Say("test"))
	c.percent("shortest", test.at(0))
	return test.at(descentHere(c)) - test.at(0)
}

func TestDescentPresetsFollowThePoints(t *testing.T) {
	var numbers []string
	for n := 1; n <= 20; n++ {
		numbers = append(numbers, link.Number(0.9*math.Cos(2.4*float64(n))), link.Number(math.Sin(float64(n*n))))
		if n == 1 {
			continue
		}
		text := "descent?points=" + strings.Join(numbers, ",")
		_, l, _ := experiments.All().Open(text)
		misses := labtest.Run(t, text, "degrees").Numbers("miss")
		first := 1 + slices.IndexFunc(misses, func(miss float64) bool { return miss < 1e-6 })
		for _, preset := range descentChapter().Figures[0].Offered(l.Values) {
			applied, err := l.Apply(preset.Query)
			degree := applied.Values.Int("degree")
			right := map[string]bool{"small": degree < first, "exact": degree == first, "huge": degree > 4*first, "careless": degree > 4*first}
			if err != nil || !right[preset.Name] {
				t.Errorf("%d points first fit at degree %d, and %s is %s", n, first, preset.Name, preset.Query)
			}
		}
	}
}
