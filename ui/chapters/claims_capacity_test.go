//go:build !js

package chapters

import (
	"slices"

	"example.com/polylab/ui/chart"
)

var _ = audited("capacity", audit{
	base:  "widths=2,8,64,256&trials=2",
	small: "samples=30&dim=5&steps=100&neurons=32&students=16&modulus=7&grok_steps=500&grok_width=32",
	values: map[string][]string{
		"data": {"mnist", "fashion"}, "samples": {"2", "10", "100"}, "dim": {"1", "10"}, "steps": {"1", "30", "300"},
		"widths": {"1", "64,3", "1,2,4,8,16,32,64"}, "trials": {"1", "3"}, "neurons": {"1", "64"}, "noise": {"0", "0.4", "1"},
		"scales": {"1", "0.001,100", "0.1,0.2"}, "points": {"1", "6", "30"}, "students": {"1", "64"},
		"modulus": {"3", "4", "13"}, "grok_width": {"1", "64"}, "grok_steps": {"1", "100", "1500"}, "seed": {"1", "6"},
	},
	seeded: 16,
	links: []string{
		"figure=widths&widths=8,64", "figure=widths&widths=8,64,256&trials=1", "figure=widths&widths=256", "figure=memorize&steps=3",
		"figure=start&scales=0.1,0.2", "figure=start&scales=1", "figure=start&students=1",
		"figure=grokking&share=0.9&grok_decay=1", "figure=grokking&grok_steps=50",
	},
	always: map[string]func(drawn){"widths": func(d drawn) {
		marks := d.plot(0).Marks
		trials := d.Table("widths").Where("width", marks[len(marks)-1].At)
		for i, want := range trials.Numbers("test_error") {
			_, got := pointsOf(d.plot(1).Series[2*i]).last()
			d.want(got == want, "the curve of trial %d ends at %g, and not at %g", i+1, got, want)
		}
	}},
	checks: map[string]func(claim){
		"widths.double": func(c claim) {
			peak := capacityClimb(c)
			c.want(peak-capacityPoint(c, "last") >= 0.03, "there is no second descent")
			c.want(c.line(c.Say("test")).y[0]-capacityPoint(c, "valley") >= 0.03, "there is no first descent")
		},
		"widths.peak": func(c claim) { c.want(capacityClimb(c)-capacityPoint(c, "last") >= 0.03, "it does not fall") },
		"widths.rises": func(c claim) {
			width, last := c.line(c.Say("test")).last()
			c.number("last_width", width)
			c.want(capacityClimb(c)-last < 0.03, "it falls")
		},
		"widths.no_peak": func(c claim) {
			test := c.line(c.Say("test")).y
			c.want(capacityPoint(c, "first") == test[0] && capacityPoint(c, "last") == test[len(test)-1], "those are not the ends")
			for i, y := range test {
				c.want(slices.Max(test[i:])-y < 0.03, "it climbs from %g", y)
			}
		},
		"widths.single": func(c claim) {
			c.want(slices.Equal(c.line(c.Say("test")).y, []float64{capacityPoint(c, "first")}), "there is a curve")
		},
		"widths.luck": func(c claim) {
			band, shape := c.plot(0).Series[0], claim{c.drawn, c.phrases[0]}
			valley, peak := slices.Index(band.X, shape.value("valley_width")), slices.Index(band.X, shape.value("peak_width"))
			c.want(c.Values.Int("trials") == 1 || band.Low[peak] <= band.High[valley], "the trials are apart")
		},
		"widths.fits": func(c claim) {
			train := c.line(c.Say("train"))
			c.number("width", train.x[slices.Index(train.y, 0)])
			c.number("width", c.plot(0).Marks[0].At)
			c.number("weights", c.value("width")*(c.Values.Float("dim")+11)+10)
			c.number("samples", c.Values.Float("samples"))
		},
		"widths.never_fits": func(c claim) {
			least := slices.Min(c.line(c.Say("train")).y)
			c.percent("error", least)
			c.want(least > 0 && len(c.plot(0).Marks) == 1, "one fits")
		},

		"memorize.true_fits":     capacityRun(0, true),
		"memorize.true_misses":   capacityRun(0, false),
		"memorize.random_fits":   capacityRun(1, true),
		"memorize.random_misses": capacityRun(1, false),
		"memorize.moral": func(c claim) {
			end := func(plot, series int) float64 { _, y := pointsOf(c.plot(plot).Series[series]).last(); return y }
			c.want(end(0, 1) == 0 && end(1, 1) == 0 && end(1, 0) >= end(0, 0)+0.199, "the runs are not as Zhang's")
			c.number("weights", c.Values.Float("neurons")*(c.Values.Float("dim")+11)+10)
		},
		"memorize.guessing": func(c claim) { c.percent("chance", c.plot(0).Levels[0].At) },

		"start.all_fit": func(c claim) {
			c.want(slices.Max(c.Table("starts").Numbers("train_error")) <= 1e-20, "one does not")
		},
		"start.some_fit": func(c claim) {
			train := c.Table("starts").Numbers("train_error")
			c.number("count", float64(len(train)))
			c.number("error", slices.Max(train))
			c.number("unfitted", float64(len(slices.DeleteFunc(slices.Clone(train), func(e float64) bool { return e <= 1e-20 }))))
		},
		"start.matters": func(c claim) {
			test := c.line(c.Say("test"))
			best, worst := test.at(c.value("best_scale")), test.at(c.value("worst_scale"))
			c.number("best", best)
			c.number("worst", worst)
			c.want(worst >= 10*best && worst > 1e-12, "they are alike")
		},
		"start.alike": func(c claim) {
			test := c.line(c.Say("test")).y
			c.number("best", slices.Min(test))
			c.number("worst", slices.Max(test))
			c.want(slices.Max(test) < 10*slices.Min(test), "they differ")
		},
		"start.single": func(c claim) { c.number("best", c.line(c.Say("test")).at(c.value("best_scale"))) },
		"start.learnt": func(c claim) {
			c.number("worst", slices.Max(c.line(c.Say("test")).y))
			c.want(slices.Max(c.plot(0).Series[0].High) < 1e-12, "one has not")
		},

		"grokking.fit": func(c claim) {
			train := c.line(c.Say("train"))
			c.number("step", train.x[slices.IndexFunc(train.y, func(y float64) bool { return y >= 0.98 })])
			c.percent("test", c.line(c.Say("test")).at(c.value("step")))
		},
		"grokking.groks":    func(c claim) { c.want(capacityHeadStart(c) < 0.5, "it was halfway") },
		"grokking.together": func(c claim) { c.want(capacityHeadStart(c) >= 0.5, "it was not halfway") },
		"grokking.never":    func(c claim) { c.want(capacityEnd(c) < 0.98, "it knows them") },
		"grokking.unfitted": func(c claim) {
			capacityEnd(c)
			train := c.line(c.Say("train")).y
			c.percent("train", train[len(train)-1])
			c.want(slices.Max(train) < 0.98, "it did")
		},
		"grokking.purity": func(c claim) {
			c.percent("first", c.Table("waves").Numbers("purity")[0])
			c.percent("last", final(c.Table("waves"), "purity"))
			c.want(len(chartsOf[chart.Picture](c.drawn)[0].Values) > 0, "no weights are drawn")
		},
	},
})

// capacityPoint wants a place to hold the test error at the width of the same name, and returns that error.
func capacityPoint(c claim, place string) float64 {
	y := c.line(c.Say("test")).at(c.value(place + "_width"))
	c.percent(place, y)
	return y
}

// capacityClimb wants the test error to climb from the valley to the peak, and returns the peak.
func capacityClimb(c claim) float64 {
	valley, peak := capacityPoint(c, "valley"), capacityPoint(c, "peak")
	c.want(c.value("valley_width") < c.value("peak_width") && peak-valley >= 0.03, "it does not climb")
	return peak
}

// capacityRun checks a phrase about the end of the run in one plot.
func capacityRun(plot int, fits bool) func(claim) {
	return func(c claim) {
		step, test := pointsOf(c.plot(plot).Series[0]).last()
		_, train := pointsOf(c.plot(plot).Series[1]).last()
		c.number("steps", step)
		c.percent("test", test)
		c.want((train == 0) == fits, "the training error is %g", train)
		if !fits {
			c.percent("train", train)
		}
	}
}

// capacityHeadStart wants the test sums to be known from the step on and no sooner, and returns the share known at the fit.
func capacityHeadStart(c claim) float64 {
	test := c.line(c.Say("test"))
	i := slices.Index(test.x, c.value("step"))
	c.want(slices.Min(test.y[i:]) >= 0.98 && test.y[i-1] < 0.98, "the accuracies are %v", test)
	return test.at(claim{c.drawn, c.phrases[0]}.value("step"))
}

func capacityEnd(c claim) float64 {
	step, last := c.line(c.Say("test")).last()
	c.number("steps", step)
	c.percent("last", last)
	return last
}
