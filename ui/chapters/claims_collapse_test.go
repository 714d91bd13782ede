//go:build !js

package chapters

import (
	"math"
	"slices"
	"strings"

	"example.com/polylab/ui/chart"
)

var _ = audited("collapse", audit{
	base:  "pause=0&images=100&dim=10",
	small: "dim=3&steps=100&width=16&widths=2,32",
	values: map[string][]string{
		"dim": {"1", "2", "5"}, "steps": {"10", "300"}, "samples": {"5", "10", "14", "100"}, "width": {"1", "64"},
		"widths": {"1", "64,3", "8,16,32"}, "pause": {"0"}, "images": {"100"}, "seed": {"1", "6"},
	},
	seeded: 12,
	links: []string{
		"figure=pictures&rate=100&steps=30", "figure=gap&rate=100&steps=30", "figure=samples&rate=100&steps=30",
		"figure=twin&range=0.2&degree=2", "figure=twin&degree=1",
		"figure=twin&data=fashion&degree=6", "figure=cnn&degree=1", "figure=cnn&degree=7&range=0.2",
	},
	local: noiseDrawnSeven,
	always: map[string]func(drawn){"pictures": func(d drawn) {
		rows := chartsOf[chart.Gallery](d)
		for i := 1; i < len(rows) && d.Live.Int("replay") == 100; i++ {
			if d.Table("widths").Numbers("gap")[len(rows)-1-i] < 1e-9 {
				d.want(collapseUnlike(rows[0], rows[i]) <= 1, "row %d does not look like T-OLS", i)
			}
		}
	}},
	checks: map[string]func(claim){
		"same": func(c claim) {
			c.want(collapseGapOf(c) < collapseSame, "there is a gap")
			c.percent("accuracy", final(c.Table("widths").Where("width", c.value("width")), "test_accuracy"))
			c.percent("tols", final(c.Table("tols"), "test_accuracy"))
			c.want(math.Abs(c.value("accuracy")-c.value("tols")) < 0.005, "they read differently")
			c.number("coefficients", float64(c.Table("coefficients").Where("width", c.value("width")).Len()))
		},
		"narrow": func(c claim) {
			c.number("weights", c.value("width")*(c.Values.Float("dim")+11)+10)
			c.want(collapseGapOf(c) >= collapseSame && c.value("weights") < c.value("coefficients"), "it is wide enough")
		},
		"few": func(c claim) {
			c.want(collapseGapOf(c) >= collapseSame && c.value("samples") < c.value("monomials"), "there are enough")
			c.want(final(c.Table("tols"), "train_loss") < 1e-9, "T-OLS does not fit exactly")
		},
		"early": func(c claim) {
			loss := final(c.Table("steps").Where("width", c.value("width")), "train_loss")
			c.want(collapseGapOf(c) >= collapseSame && loss > final(c.Table("tols"), "train_loss")-1e-7, "it has arrived")
			c.want(c.value("samples") >= c.value("monomials"), "there are too few")
		},
		"short": func(c claim) { c.want(collapseGapOf(c) >= collapseSame, "it has arrived") },
		"diverged": func(c claim) {
			losses := c.Table("steps").Where("width", c.value("width")).Numbers("train_loss")
			last := losses[len(losses)-1]
			c.want(last > losses[0] || math.IsNaN(last), "the loss fell")
		},
		"gap.arrives": func(c claim) {
			gaps := c.line(c.Say("width", "width", c.value("width")))
			collapseBelowFrom(c, gaps, c.value("step"))
			c.number("gap", gaps.y[len(gaps.y)-1])
		},

		"samples.from": func(c claim) { collapseBelowFrom(c, pointsOf(c.plot(1).Series[0]), c.value("samples")) },
		"samples.never": func(c claim) {
			samples, gap := pointsOf(c.plot(1).Series[0]).last()
			c.number("samples", samples)
			c.number("gap", gap)
			c.want(gap >= collapseSame, "there is no gap")
		},
		"samples.better": func(c claim) {
			_, gap := pointsOf(c.plot(1).Series[0]).last()
			c.want(collapseLead(c) > 0.02 && gap < collapseSame, "the network is no better, or is too narrow")
		},
		"samples.brink": func(c claim) { collapseLead(c) },
		"samples.some_diverged": func(c claim) {
			c.number("count", float64(c.Table("samples").Where("diverged", true).Len()))
			c.want(c.Below != nil, "there is no way back")
		},

		"twin.agree":  func(c claim) { c.want(collapseTop(c, 0, "cnn") == collapseTop(c, 1, "cnn"), "they differ") },
		"twin.differ": func(c claim) { c.want(collapseTop(c, 0, "cnn") != collapseTop(c, 1, "twin"), "they agree") },
		"twin.strays": func(c claim) {
			c.want(collapseTop(c, 0, "cnn") != collapseTop(c, 1, "twin"), "they agree")
			c.want(c.Table("readings").Numbers("strayed")[0] == 1, "nothing left its range")
		},
		"twin.overflows": func(c claim) {
			collapseTop(c, 0, "cnn")
			c.want(chartsOf[chart.Bars](c.drawn)[1].Values == nil, "the twin has scores")
		},
		"twin.true_degree": collapseTrueDegree,

		"cnn.sentence": func(c claim) {
			degree, agreement := c.line(c.Say("agreement")).last()
			c.number("degree", degree)
			c.percent("agreement", agreement)
			c.number("images", c.Values.Float("images"))
			collapseTrueDegree(c)
		},
		"cnn.reaches": func(c claim) {
			line := c.line(c.Say("agreement"))
			c.number("degree", line.x[slices.IndexFunc(line.y, func(y float64) bool { return y >= 0.99 })])
		},
		"cnn.falls_short": func(c claim) { c.want(slices.Max(c.line(c.Say("agreement")).y) < 0.99, "one reaches it") },
		"cnn.strayed": func(c claim) {
			_, agreement := c.line(c.Say("agreement")).last()
			c.number("strayed", final(c.Table("twins"), "strayed"))
			c.want(c.value("overflowed") <= min(c.value("strayed"), (1-agreement)*c.Values.Float("images")+0.5), "too many")
		},
	},
})

// collapseUnlike returns the largest difference between two rows of pictures.
func collapseUnlike(a, b chart.Gallery) (most float64) {
	for class, p := range a.Pictures {
		for i, v := range p.Values {
			most = max(most, math.Abs(v-b.Pictures[class].Values[i]))
		}
	}
	return most
}

// collapseGapOf wants the gap to be the last that was measured at the width, and returns it.
func collapseGapOf(c claim) float64 {
	gap := final(c.Table("steps").Where("width", c.value("width")), "gap")
	c.number("gap", gap)
	return gap
}

func collapseBelowFrom(c claim, gaps points, x float64) {
	i := slices.Index(gaps.x, x)
	c.want(slices.Max(gaps.y[i:]) < collapseSame && (i == 0 || gaps.y[i-1] >= collapseSame), "the gaps are %v", gaps)
}

// collapseLead wants the errors to be those drawn at the mark, and returns how much lower the network's is.
func collapseLead(c claim) float64 {
	at := c.plot(0).Marks[0].At
	network, tols := c.line(c.Say("network")).at(at), c.line(c.Say("tols")).at(at)
	c.number("monomials", at)
	c.percent("network", network)
	c.percent("tols", tols)
	return tols - network
}

// collapseTop wants a place to name the longest of some bars, as their title does, and returns that name.
func collapseTop(c claim, i int, place string) string {
	bars := chartsOf[chart.Bars](c.drawn)[i]
	name := bars.Names[slices.Index(bars.Values, slices.Max(bars.Values))]
	c.spells(place, name)
	c.want(strings.HasSuffix(bars.Title, name), "the title is %s", bars.Title)
	return name
}

func collapseTrueDegree(c claim) {
	degree := max(c.Values.Int("degree")/2*2, 1)
	c.want(c.value("whole") == math.Pow(float64(degree), 7), "it is not %d to the seventh", degree)
}
