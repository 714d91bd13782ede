//go:build !js

package chapters

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/words"
)

var _ = audited("network", audit{
	base:  "steps=300&samples=100",
	small: "steps=60",
	values: map[string][]string{
		"steps": {"0", "7", "100"}, "samples": {"10", "50"}, "batch": {"1", "10"}, "layers": {"0", "1", "3,12", "2,2,2,2,2,2"},
		"data": {"circle", "hills"},
	},
	seeded: 6,
	links: []string{
		"figure=sandbox&data=painted&points=IIAsMBoAC4ADQkA", "figure=sandbox&optimizer=sgd&rate=10&activation=poly:0,0,1",
		"figure=sandbox&data=blobs&degree=8", "figure=sandbox&degree=2", "figure=twin&data=circle", "figure=twin&degree=2", "figure=twin&data=plane",
		"figure=expansion&weights=0,0,0,0,3,-3,0.1,-3",
	},
	checks: map[string]func(claim){
		"expansion.sentence": func(c claim) {
			bars := chartsOf[chart.Bars](c.drawn)[0]
			c.number("weights", float64(len(chartsOf[chart.Diagram](c.drawn)[0].Edges)))
			c.number("monomials", float64(len(bars.Values)))
			c.spells("polynomial", words.Polynomial(bars.Values, append(bars.Names[:5:5], "")))
		},
		"sandbox.learnt":    func(c claim) { networkScored(c, "accuracy") },
		"sandbox.fitted":    func(c claim) { networkScored(c, "accuracy") },
		"sandbox.regressed": func(c claim) { networkScored(c, "error"); c.number("error", networkLast(c.line(c.Say("test")).y)) },
		"sandbox.same": func(c claim) {
			networkTwinSays(c, "agreement")
			c.number("monomials", float64(chartsOf[chart.Tally](c.drawn)[0].Piles[1].Count))
			c.want(networkAgreement(c) >= networkAgreed, "they do not agree")
		},
		"sandbox.short": func(c claim) {
			networkTwinSays(c, "agreement")
			c.want(networkAgreement(c) < networkAgreed, "they agree")
		},
		"sandbox.same_square": func(c claim) { networkTwinSays(c, "agreement") },
		"sandbox.near":        func(c claim) { networkTwinSays(c, "error") },
		"sandbox.exact": func(c claim) {
			own := c.value("own")
			c.number("monomials", (own+1)*(own+2)/2)
			c.number("monomials", float64(chartsOf[chart.Tally](c.drawn)[0].Piles[1].Count))
			c.want(c.Table("summary").Numbers("error")[0] < 1e-6, "the twin differs")
		},
		"sandbox.diverged": func(c claim) {
			c.number("steps", networkLast(c.plot(0).Series[0].X))
			c.want(c.value("steps") <= c.Values.Float("steps"), "it is past the end")
		},
		"own.near": networkOwnNear, "own.exact": networkOwnExact, "own.enough": networkOwnEnough, "own.highest": networkOwnHighest,
		"own.which_activation": noClaim,
		"twin.enough": func(c claim) {
			degree := networkReaches(c, 0)
			c.number("degree", degree)
			c.number("monomials", (degree+1)*(degree+2)/2)
		},
		"twin.not_enough": func(c claim) {
			c.number("degree", networkLast(c.plot(0).Series[0].X))
			c.want(math.IsNaN(networkReaches(c, 0)), "one reaches it")
		},
		"widths.flat":   func(c claim) { c.want(networkRise(c) <= 1, "it rises") },
		"widths.rising": func(c claim) { c.want(networkRise(c) > 1, "it does not rise") },
		"widths.unreached": func(c claim) {
			c.want(math.IsNaN(networkReaches(c, 0)+networkReaches(c, 1)+networkReaches(c, 2)), "all reach it")
		},
	},
})

func networkLast(x []float64) float64 { return x[len(x)-1] }

func networkAgreement(c claim) float64 { return c.Table("summary").Numbers("agreement")[0] }

// networkScored wants the step, the weights and the score to be those of the curve, the tally and the network's map.
func networkScored(c claim, place string) {
	c.number("steps", networkLast(c.plot(0).Series[0].X))
	c.number("weights", float64(chartsOf[chart.Tally](c.drawn)[0].Piles[0].Count))
	c.want(strings.Contains(chartsOf[chart.Field](c.drawn)[0].Caption, c.text(place)), "the network's map says otherwise")
}

func networkTwinSays(c claim, place string) {
	twin := chartsOf[chart.Field](c.drawn)[1]
	c.want(strings.Contains(twin.Caption, c.text(place)) && strings.HasSuffix(twin.Title, " "+c.text("degree")), "the twin's map says otherwise")
}

// networkReaches returns the first degree at which a series reaches the plot's level, or NaN.
func networkReaches(c claim, series int) float64 {
	plot := c.plot(0)
	level := plot.Levels[0].At
	i := slices.IndexFunc(plot.Series[series].Y, func(y float64) bool { return y == level || y < level == plot.Y.Log })
	if i < 0 {
		return math.NaN()
	}
	return plot.Series[series].X[i]
}

// networkRise wants the degrees to be those drawn, and returns how far the last passes the first and a quarter.
func networkRise(c claim) float64 {
	var degrees []string
	for series := range c.plot(0).Series {
		degrees = append(degrees, strconv.Itoa(int(networkReaches(c, series))))
	}
	c.spells("degrees", strings.Join(degrees, ", "))
	return networkReaches(c, len(degrees)-1) - 1.25*networkReaches(c, 0)
}
