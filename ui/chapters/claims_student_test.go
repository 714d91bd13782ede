//go:build !js

package chapters

import (
	"math"
	"slices"
	"strings"

	"example.com/polylab/core/ortho"
	"example.com/polylab/internal/stats"
	"example.com/polylab/ui/chart"
)

var _ = audited("student", audit{
	base:  "pause=0",
	small: "trials=3&widths=8,64&steps=100",
	values: map[string][]string{
		"pause": nil, "widths": {"1", "2,8", "4,16,32"}, "trials": {"1", "2"}, "steps": {"1", "10", "60"},
		"dim": {"1", "2", "3"}, "depth": {"1", "2"}, "teacher": {"1", "4", "30"}, "samples": {"5,10,20,30", "1,2", "12"},
		"noise": {"0", "0", "0.01", "0.3", "3"},
	},
	seeded: 25,
	links: []string{
		"figure=maps&replay=0", "figure=maps&points=200", "figure=maps&points=1", "figure=maps&steps=1",
		"figure=maps&method=gd&rate=1000", "figure=maps&activation=relu&teacher=1000",
		"figure=cliff&activation=sigmoid&dim=1&widths=8,64", "figure=cliff&activation=relu&samples=9", "figure=cliff&samples=5,10,20,30", "figure=cliff&method=gd&rate=1000",
		"figure=cliff&samples=1,10", "figure=weights&samples=5,10,20,30", "figure=weights&dim=1&teacher=1&widths=1&samples=900",
		"figure=maps&activation=tanh", "figure=cliff&activation=tanh&dim=1&widths=8", "figure=adversary&activation=tanh&dim=1",
		"figure=adversary&activation=sigmoid&dim=1", "figure=adversary&activation=sigmoid&dim=2&samples=10,40,80",
		"figure=adversary&lie=1e6&dim=6", "figure=adversary&lie=1e-9", "figure=adversary&depth=3&dim=2&lie=1",
		"noise=100&widths=8&trials=2", "noise=0.1&law=rademacher&widths=8&trials=2", "figure=cliff&noise=0.3&activation=relu&widths=64&trials=2",
	},
	always: map[string]func(drawn){
		"maps": noiseIsOwnedUpTo, "weights": noiseIsOwnedUpTo, "adversary": noiseIsOwnedUpTo, "positive": noiseIsOwnedUpTo,
		"cliff": func(d drawn) {
			noiseIsOwnedUpTo(d)
			studentLeavesNoBlank(d)
		},
	},
	checks: map[string]func(claim){
		"noisy":   noiseIsStated,
		"repeats": studentHasNoCount,
		"clashes": func(c claim) {
			studentHasNoCount(c)
			c.want(c.Values.Float("noise") > 0, "the labels are exact")
		},

		"maps.allow": func(c claim) { c.want(c.Values.Float("noise") == 0, "the noise may be what stops it") },
		"maps.impossible": func(c claim) {
			c.want(c.value("more") > c.value("count") && c.Values.Float("noise") > 0, "an exact fit exists")
		},
		"maps.fits_noise": studentMapsFit,
		"maps.on_support": studentMapsFit,
		"maps.fits_worse": func(c claim) {
			studentMapsFit(c)
			c.want(c.value("second") > c.value("first"), "the extra sample helps")
		},
		"maps.training": func(c claim) {
			studentCaptioned(c)
			c.number("step", studentCaption(c.drawn, 0, "step"))
			c.want(c.value("step") < c.value("steps"), "training has ended")
		},
		"maps.one":     func(c claim) { studentMapsMatch(c, false, true) },
		"maps.lucky":   func(c claim) { studentMapsMatch(c, true, false) },
		"maps.both":    func(c claim) { studentMapsMatch(c, true, true) },
		"maps.neither": func(c claim) { studentMapsMatch(c, false, false) },
		"maps.too_few": func(c claim) {
			studentMapsMatch(c, false, false)
			c.want(c.value("count") > c.value("more"), "there are samples enough")
			if c.Sheet != nil {
				c.number("count", float64(len(c.Sheet[0])-1))
			}
		},
		"maps.unfitted": func(c claim) {
			shown := c.Table("frames").Where("step", studentCaption(c.drawn, 0, "step"))
			c.number("error", slices.Max(shown.Numbers("train_error")))
			c.want(c.value("error") >= 1e-20, "both fit")
			studentCaptioned(c)
		},
		"maps.diverged": func(c claim) {
			shown := c.Table("frames").Where("step", studentCaption(c.drawn, 0, "step"))
			c.want(slices.Contains(shown.Texts("outcome"), "diverged"), "neither has diverged")
		},

		"cliff.cliff": func(c claim) {
			count := c.plot(0).Marks[0].At
			c.number("count", count)
			for _, width := range c.Values.Ints("widths") {
				c.want(studentLearntFrom(c.drawn, float64(width), count), "width %d has not learnt", width)
			}
			line := studentLine(c.drawn, c.value("width"))
			c.number("fewer", count-1)
			c.number("before", line.at(count-1))
			c.number("after", line.at(count))
			c.want(line.at(count-1) >= 1e-12, "it had learnt before")
		},
		"cliff.unreached": func(c claim) {
			c.number("count", c.plot(0).Marks[0].At)
			studentNoCliff(c)
		},
		"cliff.slope": func(c claim) {
			line := studentLine(c.drawn, c.value("width"))
			c.number("before", line.at(c.value("few")))
			c.number("after", line.at(c.value("many")))
			studentNoCliff(c)
		},
		"cliff.flat": func(c claim) {
			for _, width := range c.Values.Floats("widths") {
				c.want(len(studentLine(c.drawn, width).x) < 2, "width %g has a trend", width)
			}
		},
		"cliff.nothing": func(c claim) {
			for _, width := range c.Values.Floats("widths") {
				c.want(len(studentLine(c.drawn, width).x) == 0, "width %g fits", width)
			}
		},
		"cliff.all_fit": func(c claim) {
			c.want(len(studentCrosses(c.plot(0))) == 0, "there are crosses")
			c.number("students", studentCount(c.drawn))
		},
		"cliff.some_fail": func(c claim) {
			c.number("failed", float64(len(studentCrosses(c.plot(0)))))
			c.number("students", studentCount(c.drawn))
		},
		"cliff.diverged": func(c claim) {
			c.want(c.value("count") <= float64(len(studentCrosses(c.plot(0)))), "there are fewer crosses")
		},
		"cliff.restarted": func(c claim) {
			c.want(c.value("count") <= studentCount(c.drawn)-float64(len(studentCrosses(c.plot(0)))), "fewer fit")
		},
		"cliff.fits_noise": studentLastFit,
		"cliff.fits_worse": func(c claim) {
			studentLastFit(c)
			c.number("before", studentLine(c.drawn, c.value("width")).at(c.value("few")))
			c.want(c.value("few") < c.value("many") && c.value("before") < c.value("after"), "the error does not rise")
		},
		"cliff.unfit": func(c claim) {
			c.number("test", studentUnfitLine(c.drawn, c.value("width")).at(c.value("samples")))
			group := c.Table("students").Where("width", c.value("width")).Where("samples", c.value("samples"))
			c.number("train", stats.Median(slices.DeleteFunc(slices.Clone(group.Numbers("train_error")), func(e float64) bool { return e <= 1e-20 })))
		},
		"cliff.unfit_wins": func(c claim) {
			width := final(studentFailures(c.Table("students")), "width")
			_, unfit := studentUnfitLine(c.drawn, width).last()
			c.want(unfit < slices.Min(studentLine(c.drawn, width).y), "an exact fit does as well")
		},
		"cliff.norm": func(c claim) { c.spells("norm", "1.00") },

		"needs":  func(c claim) { studentSuffices(c, c.value("width"), true) },
		"enough": func(c claim) { studentSuffices(c, c.value("width"), false) },
		"never": func(c claim) {
			rows := c.Table("students").Where("width", c.value("width"))
			last := rows.Where("samples", slices.Max(rows.Numbers("samples")))
			learnt := 0
			for _, e := range last.Where("outcome", "fits").Numbers("test_error") {
				if e < 1e-12 {
					learnt++
				}
			}
			c.want(learnt < last.Len(), "every student learns")
		},
		"weights.same":       func(c claim) { studentAllSuffice(c, true) },
		"weights.all_enough": func(c claim) { studentAllSuffice(c, false) },
		"weights.none": func(c claim) {
			c.want(len(c.line(c.Say("unlearnt")).x) == len(c.line(c.Say("weights")).x), "a width has its samples")
		},
		"weights.short": func(c claim) {
			c.number("samples", c.line(c.Say("unlearnt")).at(c.value("width")))
			group := c.Table("students").Where("width", c.value("width")).Where("samples", c.value("samples"))
			c.number("error", stats.Median(group.Numbers("test_error")))
		},

		"adversary.honest": func(c claim) { c.want(c.Values.Float("lie") == 0, "there is a lie") },
		"adversary.until":  func(c claim) { c.want(adversaryLastWin(c) == adversaryErrors(c), "that is not its last win") },
		"adversary.wins": func(c claim) {
			end, _ := c.line(c.Say("seen")).last()
			c.want(adversaryLastWin(c) == end && adversaryErrors(c) == end, "it does not win at the end")
		},
		"adversary.no_room": func(c claim) {
			samples := c.value("samples")
			c.number("train", c.line(c.Say("seen")).at(samples))
			c.want(samples >= c.plot(0).Marks[0].At && samples > adversaryLastWin(c), "there is room")
		},
		"adversary.stopped": func(c claim) { c.want(adversaryErrors(c) > adversaryLastWin(c), "it wins") },
		"adversary.loses":   func(c claim) { c.want(adversaryErrors(c) > 0 && adversaryLastWin(c) == 0, "it wins") },
		"adversary.close": func(c claim) {
			c.number("count", c.plot(0).Marks[0].At)
			c.want(adversaryLastWin(c) >= c.value("count"), "it does not come close")
		},

		"positive.within": func(c claim) {
			c.want(studentPositiveExcess(c) <= 0, "the bound is broken")
			widest, _ := c.line(c.Say("nonnegative")).last()
			c.number("width", widest)
		},
		"positive.unbounded": func(c claim) {
			c.want(c.Values.Float("noise") > 0 || c.Values.Text("law") != "uniform", "the bound applies")
			c.want(c.plot(0).Series[1].Label == c.Say("nonnegative"), "the bound is drawn")
			c.number("largest", slices.Max(c.plot(0).Series[1].High))
			c.number("cancelling", slices.Max(c.line(c.Say("cancelling")).y))
		},
		"positive.beyond": func(c claim) { c.want(studentPositiveExcess(c) > 0, "the bound holds") },
		"positive.inexact": func(c claim) {
			failed := c.value("failed")
			c.want(failed >= float64(max(len(studentCrosses(c.plot(1))), 1)) && failed <= c.value("students"), "the crosses differ")
		},
	},
})

// studentCaption reads the step or the error under a student's map.
func studentCaption(d drawn, student int, name string) float64 {
	_, rest, _ := strings.Cut(chartsOf[chart.Picture](d)[1+student].Caption, name+" ")
	number, _, _ := strings.Cut(rest, ",")
	return readNumber(number)
}

func studentCaptioned(c claim) {
	for i, places := range [][2]string{{"first", "fewer"}, {"second", "more"}} {
		c.want(c.value(places[0]) == studentCaption(c.drawn, i, "error"), "the caption has another error")
		if _, said := c.places[places[1]]; said {
			c.number(places[1], float64(len(chartsOf[chart.Picture](c.drawn)[1+i].Dots)))
		}
	}
}

// studentMapsMatch wants each student to have become its teacher or not, and if so to look like it.
func studentMapsMatch(c claim, learnt ...bool) {
	studentCaptioned(c)
	maps := chartsOf[chart.Picture](c.drawn)
	for i, student := range maps[1:] {
		gap := 0.0
		for k, height := range student.Values {
			gap = max(gap, math.Abs(height-maps[0].Values[k])/maps[0].Limit)
		}
		c.want(learnt[i] && gap < 1e-4 || !learnt[i] && gap > 1e-7, "student %d is %g from the teacher's map", i+1, gap)
	}
}

func studentLine(d drawn, width float64) points { return d.line(d.Say("width", "width", width)) }

// studentLearntFrom reports whether a width's line is at the bottom from a sample size on.
func studentLearntFrom(d drawn, width, samples float64) bool {
	line := studentLine(d, width)
	return slices.Max(line.y[slices.Index(line.x, samples):]) < 1e-12
}

func studentUnfitLine(d drawn, width float64) points {
	return d.line(d.Say("width_unfit", "width", width))
}

// studentLeavesNoBlank wants every width to have a median at every sample size, on one line or the other.
func studentLeavesNoBlank(d drawn) {
	for _, width := range d.Values.Floats("widths") {
		for _, samples := range d.plot(0).Series[0].X {
			d.want(studentLine(d, width).at(samples) >= 0 || studentUnfitLine(d, width).at(samples) >= 0, "width %g is blank at %g", width, samples)
		}
	}
}

// studentLastFit wants {many} and {after} to be the end of the line of exact fits.
func studentLastFit(c claim) {
	samples, last := studentLine(c.drawn, c.value("width")).last()
	c.number("many", samples)
	c.number("after", last)
}

// studentMapsFit wants both students to fit, with the errors that their captions give.
func studentMapsFit(c claim) {
	studentCaptioned(c)
	shown := c.Table("frames").Where("step", studentCaption(c.drawn, 0, "step"))
	c.want(slices.Max(shown.Numbers("train_error")) <= 1e-20, "one does not fit")
}

// studentHasNoCount wants a discrete law, and no number of samples marked as enough.
func studentHasNoCount(c claim) {
	law, _ := ortho.ParseLaw(c.Values.Text("law"))
	c.number("values", float64(law.Support()))
	for _, p := range chartsOf[chart.Plot](c.drawn) {
		c.want(len(p.Marks) == 0, "a count is marked")
	}
}

func studentNoCliff(c claim) {
	for _, width := range c.Values.Floats("widths") {
		c.want(slices.Min(append(studentLine(c.drawn, width).y, 1)) >= 1e-12, "width %g falls to the bottom", width)
	}
}

func studentCrosses(p chart.Plot) (heights []float64) {
	for _, s := range p.Series {
		if s.Style.Shape == chart.Cross && s.Kind == chart.Dots {
			heights = append(heights, pointsOf(s).y...)
		}
	}
	return heights
}

func studentCount(d drawn) float64 {
	return float64(len(d.plot(0).Series[0].X)*len(d.Values.Ints("widths"))) * d.Values.Float("trials")
}

// studentSuffices wants {count} samples to be enough for a width, and one fewer to have been tried or not.
func studentSuffices(c claim, width float64, tried bool) {
	count := c.value("count")
	c.want(tried == (count == 1 || c.Table("students").Where("samples", count-1).Len() > 0), "the sweep has other sizes")
	if c.Values.Text("figure") == "cliff" {
		c.want(studentLearntFrom(c.drawn, width, count), "width %g has not learnt", width)
		return
	}
	series := c.plot(0).Series
	needed := series[slices.IndexFunc(series, func(s chart.Series) bool { return s.Style == chart.Nth(4) })]
	c.number("count", pointsOf(needed).at(width))
	c.want(tried || needed.Label == c.Say("at_most"), "an upper bound is labelled %q", needed.Label)
}

func studentAllSuffice(c claim, tried bool) {
	weights := c.line(c.Say("weights"))
	c.number("fewest", slices.Min(weights.y))
	c.number("most", slices.Max(weights.y))
	for _, width := range weights.x {
		studentSuffices(c, width, tried)
	}
}

// adversaryLastWin returns the last sample size at which the lines are as the fine print
// says of a win, or 0.
func adversaryLastWin(c claim) (samples float64) {
	seen, fresh := c.line(c.Say("seen")), c.line(c.Say("fresh"))
	for i, train := range seen.y {
		if train < 1e-3 && fresh.y[i] > 1e6*train && fresh.y[i] > 1e-12 {
			samples = seen.x[i]
		}
	}
	return samples
}

// adversaryErrors checks both errors at {samples}, and returns that.
func adversaryErrors(c claim) float64 {
	samples := c.value("samples")
	c.number("train", c.line(c.Say("seen")).at(samples))
	c.number("test", c.line(c.Say("fresh")).at(samples))
	return samples
}

// studentPositiveExcess returns how far the band of non-negative students rises above the bound.
func studentPositiveExcess(c claim) float64 {
	largest, bound := slices.Max(c.plot(0).Series[2].High), c.line(c.Say("bound")).y[0]
	c.number("largest", largest)
	c.number("bound", bound)
	c.number("cancelling", slices.Max(c.line(c.Say("cancelling")).y))
	return largest - bound
}
