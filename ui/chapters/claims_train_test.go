//go:build !js

package chapters

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/polylab/core/dataset"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/words"
)

var _ = audited("train", audit{
	base: "batches=3&size=100&images=100&models=poly2,poly4",
	values: map[string][]string{
		"batches": {"1", "2", "5"}, "size": {"10", "30", "300"}, "filter": {"1", "2", "3"},
		"images": {"100", "300"}, "models": {"poly2"},
	},
	seeded: 3,
	links:  []string{"figure=curve&batches=50&size=1000", "figure=curve&batches=1&size=10", "figure=race&models=poly2"},
	checks: map[string]func(claim){
		"curve.alone": func(c claim) {
			averaged := c.line(c.Say("averaged")).y
			c.percent("averaged", averaged[0])
			c.want(len(averaged) == 1, "there are more batches")
		},
		"curve.gain":    func(c claim) { c.want(trainDrawnGain(c) > 0, "a batch alone is as good") },
		"curve.no_gain": func(c claim) { c.want(trainDrawnGain(c) <= 0, "the average is better") },
		"curve.agrees":  func(c claim) { c.want(math.Abs(trainAbovePaper(c)) < 0.007, "it is far from the paper") },
		"curve.short":   func(c claim) { c.spells("points", words.Fixed(-100*trainAbovePaper(c), 1)) },
		"curve.beyond":  func(c claim) { c.spells("points", words.Fixed(100*trainAbovePaper(c), 1)) },

		"curve.other_recipe": func(c claim) { trainAbovePaper(c) },
		"mistakes.sentence": func(c claim) {
			m := chartsOf[chart.Matrix](c.drawn)[0]
			right, all, commonest := matrixTotals(m)
			c.number("wrong", all-right)
			c.number("images", all)
			c.number("count", commonest)
			c.number("count", float64(m.Counts[slices.Index(m.Classes, c.text("label"))][slices.Index(m.Classes, c.text("prediction"))]))
		},
		"coefficients.sentence": func(c claim) {
			for _, p := range chartsOf[chart.Gallery](c.drawn)[0].Pictures {
				largest := readNumber(words.Number(slices.Max(p.Values)))
				c.want(largest <= c.value("weight"), "%s has a coefficient of %g", p.Caption, largest)
				if p.Caption == c.text("class") {
					c.number("weight", p.Values[int(c.value("row")-1)*dataset.Side+int(c.value("column")-1)])
				}
			}
		},
		"race.solo":  func(c claim) { c.want(len(trainFinishOf(c, "best").x) == 1, "others ran") },
		"race.sweep": func(c claim) { trainLeads(c, "best") },
		"race.split": func(c claim) { trainLeads(c, "first") },
	},
})

// trainDrawnGain returns how much better the last average is than the best batch.
func trainDrawnGain(c claim) float64 {
	single := c.line(c.Say("single")).y
	batches, averaged := c.line(c.Say("averaged")).last()
	c.number("batches", batches)
	c.percent("averaged", averaged)
	c.want(math.Abs(c.value("single")-stat.Mean(single, nil)) < 0.00051, "a batch alone reads otherwise")
	return averaged - slices.Max(single)
}

func trainAbovePaper(c claim) float64 {
	paper := c.plot(0).Levels[1].At
	_, averaged := c.line(c.Say("averaged")).last()
	c.percent("paper", paper)
	return averaged - paper
}

// matrixTotals returns the sum of the diagonal, the sum of all, and the largest count off the diagonal.
func matrixTotals(m chart.Matrix) (right, all, commonest float64) {
	for i, row := range m.Counts {
		for j, count := range row {
			all += float64(count)
			if i == j {
				right += float64(count)
			} else {
				commonest = max(commonest, float64(count))
			}
		}
	}
	return right, all, commonest
}

// trainFinishOf checks the end of the line of the model in a place, and returns the ends of all.
func trainFinishOf(c claim, place string) (ends points) {
	seconds, accuracy := c.line(c.text(place)).last()
	c.spells(place+"_seconds", trainSeconds(seconds))
	c.percent(place+"_accuracy", accuracy)
	for _, s := range c.plot(0).Series {
		if s.Label != "" {
			x, y := pointsOf(s).last()
			ends.x, ends.y = append(ends.x, x), append(ends.y, y)
		}
	}
	return ends
}

// trainLeads wants the line of {best} to end highest, and that of the model in a place to end first.
func trainLeads(c claim, first string) {
	_, accuracy := c.line(c.text("best")).last()
	seconds, _ := c.line(c.text(first)).last()
	c.want(accuracy == slices.Max(trainFinishOf(c, "best").y), "another is more accurate")
	c.want(seconds == slices.Min(trainFinishOf(c, first).x), "another finished first")
}
