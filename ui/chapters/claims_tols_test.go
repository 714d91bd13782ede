//go:build !js

package chapters

import (
	"math"
	"slices"

	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
	"example.com/polylab/ui/words"
)

var _ = audited("tols", audit{
	base: "samples=500&trials=3&draws=100&degree=5",
	values: map[string][]string{
		"samples": {"10", "35", "200"}, "dim": {"1", "2", "4", "6", "50"}, "degree": {"1", "2", "3", "8"},
		"teacher": {"1", "2", "30"}, "trials": {"1", "5"}, "draws": {"300"}, "cube": {"2", "3", "7"},
		"noise": {"0", "0", "0.01", "0.3", "3"},
	},
	seeded: 25,
	links: []string{
		"figure=degrees&activation=poly:0,1,0,1&dim=1&samples=35&degree=30&ridge=1e-6&seed=29",
		"figure=samples&activation=tanh", "figure=teachers&activation=tanh", "figure=sizes&activation=tanh", "figure=coefficients&activation=tanh",
		"figure=degrees&activation=sigmoid&dim=1&depth=4&ridge=0.01",
		"figure=sizes&law=rademacher", "figure=sizes&depth=4&activation=poly:0,0,0,0,0,1", "figure=teachers&unit=unscaled",
		"figure=coefficients&dim=1&depth=4&activation=poly:0,1,0,1", "figure=samples&dim=1000", "figure=teachers&dim=1000",
		"noise=100", "figure=degrees&noise=0.3&samples=10", "figure=degrees&noise=1&ridge=1&law=rademacher", "figure=teachers&unit=unscaled&noise=1",
	},
	always: map[string]func(drawn){
		"degrees": noiseIsOwnedUpTo, "samples": noiseIsOwnedUpTo, "coefficients": noiseIsOwnedUpTo, "teachers": noiseIsOwnedUpTo,
	},
	checks: map[string]func(claim){
		"noisy":         noiseIsStated,
		"below_floor":   func(c claim) { c.want(tolsOverFloor(c) < 1, "it is above the floor") },
		"above_floor":   func(c claim) { c.want(tolsOverFloor(c) >= 1, "it is below the floor") },
		"degrees.turns": func(c claim) { tolsRise(c) },
		"degrees.absorbs": func(c claim) {
			degree, share := c.line(c.Say("absorbed")).last()
			c.number("degree", degree)
			c.number("share", share)
			c.want(share <= c.plot(0).Levels[0].At*(1+1e-12), "the fit holds more noise than there is")
		},
		"coefficients.blurred": func(c claim) { tolsMisses(c) },
		"sizes.withheld":       func(c claim) { c.want(c.Values.Float("noise") > 0 && len(c.Sheet) == 1, "it gives numbers") },
		"degrees.falls": func(c claim) {
			test := tolsBest(c)
			c.number("first", test.y[0])
			c.want(slices.Min(test.y) <= 0.9*test.y[0], "it hardly falls")
			c.number("monomials", tolsCount(c.drawn, c.value("best")))
		},
		"degrees.flat": func(c claim) {
			test := c.line(c.Say("test"))
			c.number("first", test.y[0])
			c.want(slices.Min(test.y) > 0.9*test.y[0], "a degree does clearly better")
		},
		"degrees.overfits": func(c claim) { c.want(tolsRise(c) > 1.5, "the training error is as high") },
		"degrees.rises":    func(c claim) { c.want(tolsRise(c) <= 1.5, "the training error is much lower") },
		"degrees.exact": func(c claim) {
			tolsIsExact(c, c.line(c.Say("test")), c.value("best"))
			c.number("monomials", tolsCount(c.drawn, c.value("best")))
		},
		"degrees.singular": func(c claim) { c.want(!tolsLosesRank(c), "the samples would settle more") },
		"degrees.rounded":  func(c claim) { c.want(tolsLosesRank(c), "the samples settle no more") },
		"samples.spike": func(c claim) {
			line := tolsSweep(c)
			peak := line.at(c.value("samples"))
			c.number("error", peak)
			c.want(c.value("fewest") < c.value("samples") && peak > 2*line.at(c.value("fewest")), "it does not climb")
			c.want(c.value("samples") < c.value("most") && c.value("last") < c.value("error"), "it never comes down")
		},
		"samples.climbs": func(c claim) {
			tolsSweep(c)
			c.want(c.value("last") > 2*c.value("first"), "it does not climb")
		},
		"samples.smooth": func(c claim) {
			line := tolsSweep(c)
			for i, e := range line.y {
				c.want(e <= 2*slices.Min(line.y[:i+1]), "there is a spike at %g", line.x[i])
			}
		},
		"samples.cliff": func(c claim) {
			tolsIsExact(c, c.line(c.Say("line", "degree", c.value("degree"))), c.value("samples"))
			c.number("monomials", tolsCount(c.drawn, c.value("degree")))
		},
		"too_many": func(c claim) { c.want(tolsCount(c.drawn, 1) > 300 && c.plot(0).Series == nil, "degree 1 would fit") },
		"coefficients.sentence": func(c claim) {
			enough, short := tolsMisses(c)
			c.want(enough < 1e-3*short, "the second fit is hardly worse")
		},
		"coefficients.rounding": func(c claim) {
			enough, short := tolsMisses(c)
			c.want(enough >= 1e-3*short && c.value("samples") > c.value("fewer"), "the difference shows")
		},
		"coefficients.too_many": func(c claim) { c.want(c.plot(0).Series[0].Y == nil, "they are drawn") },
		"teachers.alike":        func(c claim) { c.want(tolsSpread(c) <= 10, "the widths differ") },
		"teachers.unlike": func(c claim) {
			c.want(tolsSpread(c) > 10, "the widths are alike")
			c.number("narrow", tolsEnds(c)[0])
			c.number("wide", tolsEnds(c)[3])
		},
		"teachers.exact": func(c claim) { c.want(slices.Max(tolsEnds(c)) < 1e-12, "a width is not learnt") },
		"cube.sentence": func(c claim) {
			line, d := pointsOf(c.plot(0).Series[0]), c.Values.Float("cube")
			c.number("monomials", 1+d+d*(d-1)/2)
			c.percent("share", line.at(c.plot(0).Marks[0].At))
			c.want(line.at(c.value("median")) >= 0.5 && line.at(c.value("median")-1) < 0.5, "that is not the median")
			c.want(c.value("corners") < 1e-20 && c.value("inside") > 1e-6, "corners and inside do not differ")
		},
		"sizes.sentence": func(c claim) {
			row := c.Sheet[slices.IndexFunc(c.Sheet, func(row []string) bool { return row[0] == c.text("epsilon") })]
			c.spells("degree", row[1])
			c.spells("count", row[2])
			c.spells("printed", row[3])
			c.spells("count", fromLog(math.Log10(tolsCount(c.drawn, c.value("degree")))))
		},
		"sizes.uncovered": func(c claim) {
			sigma, _ := network.ParseActivation(c.Values.Text("activation"))
			c.want(!poly.InUnitRange(sigma.At) && len(c.Sheet) == 1, "the theorem covers this activation")
		},
		"sizes.beyond": func(c claim) { c.want(c.Sheet[1][1] == words.NoNumber, "the table has a degree") },
	},
})

// tolsCount returns the number of monomials up to a degree, under the link's law.
func tolsCount(d drawn, degree float64) float64 {
	law, _ := ortho.ParseLaw(d.Values.Text("law"))
	return poly.Count(d.Values.Int("dim"), int(degree), poly.Omega(law.Support(), int(degree)))
}

// tolsBest wants {best} and {error} to be the lowest point of the test line, which it returns.
func tolsBest(c claim) points {
	test := c.line(c.Say("test"))
	c.number("error", slices.Min(test.y))
	c.want(test.at(c.value("best")) == slices.Min(test.y), "that is not the best degree")
	return test
}

// tolsRise wants the test line to end well above its lowest point, and returns its last ratio to the training line.
func tolsRise(c claim) float64 {
	test := tolsBest(c)
	degree, last := test.last()
	c.number("degree", degree)
	c.number("last", last)
	c.want(last > 1.5*slices.Min(test.y), "it hardly rises")
	return last / c.line(c.Say("train")).at(degree)
}

// tolsLosesRank checks a rank that is not full, and reports whether exact arithmetic would surely give more.
func tolsLosesRank(c claim) bool {
	c.number("monomials", tolsCount(c.drawn, c.value("degree")))
	c.want(c.value("rank") < c.value("monomials"), "the rank is full")
	law, _ := ortho.ParseLaw(c.Values.Text("law"))
	return law.Support() == poly.Infinite && c.value("rank") < c.Values.Float("samples")
}

// tolsIsExact wants x to be the first place at which a line is down to rounding.
func tolsIsExact(c claim, line points, x float64) {
	c.number("error", line.at(x))
	c.want(slices.IndexFunc(line.y, func(e float64) bool { return e < 1e-18 }) == slices.Index(line.x, x), "it is not first exact there")
}

// tolsSweep checks both ends of the line of {degree}, which it returns.
func tolsSweep(c claim) points {
	line := c.line(c.Say("line", "degree", c.value("degree")))
	most, last := line.last()
	c.number("monomials", tolsCount(c.drawn, c.value("degree")))
	c.number("first", line.at(c.value("fewest")))
	c.number("most", most)
	c.number("last", last)
	return line
}

// tolsMisses returns how far each fit's dots are from the teacher's columns.
func tolsMisses(c claim) (enough, short float64) {
	series := c.plot(0).Series
	for i, truth := range series[0].Y {
		enough, short = max(enough, math.Abs(series[1].Y[i]-truth)), max(short, math.Abs(series[2].Y[i]-truth))
	}
	c.number("samples", float64(len(series[0].Y)))
	c.number("miss", enough)
	c.number("short_miss", short)
	return enough, short
}

// tolsEnds checks the mixed teacher's error, and returns those of the four widths.
func tolsEnds(c claim) (ends []float64) {
	for _, s := range c.plot(0).Series {
		degree, last := pointsOf(s).last()
		c.number("degree", degree)
		ends = append(ends, last)
	}
	c.number("mixed", ends[4])
	return ends[:4]
}

func tolsSpread(c claim) float64 {
	ends := tolsEnds(c)
	c.number("low", slices.Min(ends))
	c.number("high", slices.Max(ends))
	return slices.Max(ends) / slices.Min(ends)
}

// tolsOverFloor finds the point whose height is {error}, and returns its ratio to the noise floor.
func tolsOverFloor(c claim) float64 {
	for _, s := range c.plot(0).Series {
		for _, e := range s.Y {
			if s.Label != c.Say("train") && words.Number(e) == c.text("error") {
				return e / c.plot(0).Levels[0].At
			}
		}
	}
	panic("no point has that error")
}
