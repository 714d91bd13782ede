//go:build !js

package chapters

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/chart"
)

var _ = audited("draw", audit{
	seeded: 12,
	links: []string{
		"figure=puzzle&unknowns=6", "figure=answers&data=mnist&image=8", "figure=answers&data=fashion&image=12", "figure=reasons&why=3&not=8",
		"figure=reasons&data=fashion&image=5", "figure=inside&why=3&not=8", "figure=inside&data=fashion&image=5",
	},
	local: func(t *testing.T, v link.Values) map[string][]lab.File {
		image := testImages(t).Image(v.Int("image"))
		return map[string][]lab.File{link.LocalDrawing: {fileOf("drawing", string(image))}}
	},
	checks: map[string]func(claim){
		"answers.sure": func(c claim) {
			c.want(len(drawVotes(c)) == 1 && drawLeastLead(c) >= 0.15, "the bars leave doubt")
		},
		"answers.close": func(c claim) {
			c.want(len(drawVotes(c)) == 1 && drawLeastLead(c) < 2, "no other bar is close, or the models disagree")
		},
		"answers.disagree": func(c claim) { c.want(len(drawVotes(c)) > 1, "the models agree") },
		"answers.truth": func(c claim) {
			c.number("image", c.Values.Float("image"))
			c.want(slices.Contains(chartsOf[chart.Bars](c.drawn)[0].Names, c.text("truth")), "the label has no bar")
		},
		"answers.last":            noClaim,
		"answers.trained.pen":     noClaim,
		"answers.trained.mnist":   noClaim,
		"answers.trained.fashion": noClaim,
		"puzzle.one": func(c claim) {
			c.want(len(c.plot(0).Series) == 2, "there is more than one curve")
			c.number("points", float64(len(c.plot(0).Series[1].X)))
		},
		"puzzle.many": func(c claim) {
			series := c.plot(0).Series
			c.want(!slices.Equal(series[0].Y, series[1].Y), "the curves are the same")
			c.number("points", float64(len(series[len(series)-1].X)))
			c.want(math.Abs(c.value("ratio")-c.value("unknowns")/c.value("points")) <= 0.05, "that is not the ratio")
		},
		"puzzle.network": func(c claim) {
			bars := chartsOf[chart.Bars](c.drawn)[0].Values
			c.want(math.Abs(c.value("ratio")-bars[0]/bars[1]) <= 0.05, "that is not the ratio")
		},
		"reasons.sentence": func(c claim) {
			pictures := chartsOf[chart.Picture](c.drawn)
			p := pictures[slices.IndexFunc(pictures, func(p chart.Picture) bool { return p.Title == c.text("model") })]
			c.spells("question", p.Caption)
			sum := floats.Sum(p.Values)
			c.want(math.Abs(c.value("sum")-sum) < 0.006 && math.Abs(c.value("gain")-sum) < 0.02, "the parts add up to %g", sum)
		},
		"inside.sentence": func(c claim) {
			links, blue := chartsOf[chart.Picture](c.drawn)[0].Links, 0.0
			for _, l := range links {
				if l.Color == chart.Blue {
					blue++
				}
			}
			c.number("pairs", float64(len(links)))
			c.number("raising", blue)
			c.want((c.value("part") > 0) == (links[0].Color == chart.Blue), "the strongest pair has the other colour")
		},
		"inside.no_pairs": func(c claim) { c.want(chartsOf[chart.Picture](c.drawn)[0].Links == nil, "pairs are drawn") },
	},
})

// drawVotes checks that {answers} are the classes with the longest bars, and returns those.
func drawVotes(c claim) (votes []string) {
	for _, bars := range chartsOf[chart.Bars](c.drawn) {
		vote := bars.Names[floats.MaxIdx(bars.Values)]
		if !slices.Contains(votes, vote) {
			votes = append(votes, vote)
		}
	}
	c.spells("answers", strings.Join(votes, c.Say("or")))
	return votes
}

// drawLeastLead returns the least gap between the two longest bars of a model.
func drawLeastLead(c claim) float64 {
	least := math.Inf(1)
	for _, bars := range chartsOf[chart.Bars](c.drawn) {
		scores := slices.Sorted(slices.Values(bars.Values))
		least = min(least, scores[len(scores)-1]-scores[len(scores)-2])
	}
	return least
}
