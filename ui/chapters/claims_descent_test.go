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
	small:  "samples=100",
	values: map[string][]string{"samples": {"10", "50", "200"}},
	seeded: 8,
	links: []string{
		"figure=curve&degree=10", "figure=curve&points=0,1,0,-1", "figure=curve&points=-1,0,0,1,1,0&degree=2",
		"figure=curve&points=-1,0,0,1,0,1,1,0&degree=30", "figure=curve&points=-1,-1,0,0,0.5,0.5,1,1&degree=2",
		"figure=sweep&samples=150&ridge=1e6", "figure=nullspace&samples=100&null=0", "figure=nullspace&samples=100&noise=1",
	},
	checks: map[string]func(claim){
		"curve.misses": func(c claim) {
			miss := descentDrawnMiss(c.drawn)
			c.want(math.Abs(c.value("miss")-miss) < miss/100, "the curve misses by %g", miss)
		},
		"curve.just": func(c claim) {
			descentPasses(c)
			c.number("points", float64(len(c.plot(0).Handles.Points)/2))
			c.want(c.value("degree") <= c.plot(1).Marks[0].At, "a lower degree passes through them")
		},
		"curve.calmer":    func(c claim) { c.want(descentCalming(c) > 2, "it is not much calmer") },
		"curve.no_calmer": func(c claim) { c.want(descentCalming(c) <= 2 || c.value("wild") < 1e-6, "it is much calmer") },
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
	curve := pointsOf(d.plot(0).Series[0])
	for point := range slices.Chunk(d.plot(0).Handles.Points, 2) {
		miss = max(miss, math.Abs(curve.at(point[0])-point[1]))
	}
	return miss
}

func descentPasses(c claim) {
	c.want(descentDrawnMiss(c.drawn) < 1e-6, "the curve misses a point by %g", descentDrawnMiss(c.drawn))
	degree, stray := pointsOf(c.plot(1).Series[1]).last()
	c.number("degree", degree)
	c.number("stray", stray)
}

// descentCalming returns how many times less the curve strays than at degree {first}.
func descentCalming(c claim) float64 {
	descentPasses(c)
	strays, first := pointsOf(c.plot(1).Series[0]), c.value("first")
	c.want(first <= c.plot(1).Marks[0].At, "a lower degree passes through the points")
	c.number("wild", strays.at(first))
	return strays.at(first) / strays.at(c.value("degree"))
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
			right := map[string]bool{"small": degree < first, "exact": degree == first, "huge": degree > 4*first}
			if err != nil || !right[preset.Name] {
				t.Errorf("%d points first fit at degree %d, and %s is %s", n, first, preset.Name, preset.Query)
			}
		}
	}
}
