//go:build !js

package chapters

import (
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/words"
)

var _ = audited("noise", audit{
	base: "images=100",
	values: map[string][]string{
		"data": dataset.Names(), "images": nil, "mine": nil, "models": {"cnn", "poly2,cnn", "poly2,poly4"},
		"tiles": {"100"}, "tile": {"60"}, "cover": {"8"},
		"area": {"55"}, "shift": {"1"}, "angle": {"20"}, "budget": {"8"}, "sigma": {"0", "0.3", "0.4"},
	},
	seeded: 6,
	links: []string{
		"figure=wall&differ=yes&tiles=100&cover=8", "figure=wall&differ=yes&models=cnn",
		"figure=wall&sigma=0", "figure=wall&sigma=0.4", "figure=wall&sigma=0.5&data=fashion", "figure=wall&sigma=0&shift=3",
		"figure=wall&sigma=0.5&data=fashion&models=poly2,cnn", "figure=seeds&kind=shift",
		"figure=curves&data=fashion", "figure=curves&kind=worst&target=poly2", "figure=seeds&data=fashion", "figure=drawing&kind=patch",
	},
	local: noiseDrawnSeven,
	checks: map[string]func(claim){
		"standing": noClaim, // checked with the list that it is in
		"aim_each": func(c claim) { c.want(c.Values.Text("kind") == "worst", "there is no attack") },
		"aim_one": func(c claim) {
			target := c.Values.Text("target")
			if target == "each" { // of one
				target = c.Values.Text("models")
			}
			c.spells("model", c.Choice("models", target))
		},
		"wall.aim_turns": func(c claim) {
			c.want(len(c.Table("tiles").Groups("target")) == len(c.Table("tiles").Groups("model")), "some model has no turn")
		},
		"wall.disputed":   func(c claim) { c.number("count", noiseSplitTiles(c)) },
		"wall.undisputed": func(c claim) { c.want(noiseSplitTiles(c) == 0, "the models differ") },
		"wall.even": func(c claim) {
			for _, rows := range c.Table("tiles").Groups("model") {
				c.number("most", float64(rows.Where("right", true).Len()))
			}
		},
		"wall.counts": func(c claim) {
			for _, rows := range c.Table("tiles").Groups("model") {
				c.number("tiles", float64(rows.Len()))
				noiseLists(c, "standings", noiseName(c.Context, rows.Texts("model")[0]), words.Count(rows.Where("right", true).Len()))
			}
		},
		"wall.apart":    func(c claim) { noiseRanks(c, c.text("best"), c.text("worst")) },
		"wall.leads":    func(c claim) { noiseRanks(c, c.text("best"), "") },
		"wall.trails":   func(c claim) { noiseRanks(c, "", c.text("worst")) },
		"wall.unranked": func(c claim) { noiseRanks(c, "", "") },
		"wall.close":    func(c claim) { c.want(len(noiseVictories(c)) == 0, "a gap is more than luck") },
		"verdict.overtakes": func(c claim) {
			noisePasses(c)
			level := noiseReadLevel(c)
			c.want(c.value("low") <= level && level <= c.value("high"), "the crossing is outside its interval")
			c.spells("level", noiseLastPlot(c).Marks[0].Label)
		},
		"verdict.uncertain": func(c claim) {
			noisePasses(c)
			c.want(noiseLastPlot(c).Marks == nil, "a crossing is marked")
		},
		"verdict.never": func(c claim) { c.want(slices.Max(noiseLead(c).y) <= 0, "it does overtake") },
		"curves.clean": func(c claim) {
			c.number("images", c.Values.Float("images"))
			noiseStands(c, "standings", c.plot(0), 0)
		},
		"curves.standings": func(c claim) { noiseStands(c, "standings", c.plot(0), noiseReadLevel(c)) },
		"paper.sentence":   func(c claim) { c.number("count", noisePanels(c, true)) },
		"paper.unsure":     func(c claim) { c.number("count", noisePanels(c, false)) },
		"seeds.none":       func(c claim) { c.want(c.plot(0).Marks == nil, "a crossing is marked") },
		"seeds.one": func(c claim) {
			c.want(len(c.plot(0).Marks) == 1, "there is not one mark")
			c.spells("level", noiseLevel(c.Context, c.Values.Text("kind"), c.plot(0).Marks[0].At))
		},
		"seeds.some": func(c claim) {
			var levels []float64
			for _, m := range c.plot(0).Marks {
				levels = append(levels, m.At)
			}
			c.number("count", float64(len(levels)))
			c.spells("low", noiseLevel(c.Context, c.Values.Text("kind"), slices.Min(levels)))
			c.spells("high", noiseLevel(c.Context, c.Values.Text("kind"), slices.Max(levels)))
		},
		"seeds.spread": func(c claim) {
			for first, family := range []string{"poly2", "cnn"} {
				lines, widest := c.plot(0).Series, 0.0
				for i := range lines[0].X {
					heights := []float64{lines[first].Y[i], lines[first+2].Y[i], lines[first+4].Y[i]}
					widest = max(widest, slices.Max(heights)-slices.Min(heights))
				}
				c.spells(family, words.Fixed(100*widest, 1))
			}
		},
		"noisy.sentence": func(c claim) {
			noiseStands(c, "before", c.plot(0), noiseReadLevel(c))
			noiseStands(c, "after", c.plot(1), noiseReadLevel(c))
		},
		"drawing.holds": func(c claim) {
			captions := noiseCaptions(c)
			c.want(captions[len(captions)-1] == noiseCaption(c, c.text("first")), "the last copy is not the one cited")
			noiseReads(c, captions)
		},
		"drawing.changes": func(c claim) {
			captions := noiseCaptions(c)
			noiseReads(c, captions[:slices.Index(captions, noiseCaption(c, c.text("then")))])
		},
	},
})

func noiseDrawnSeven(*testing.T, link.Values) map[string][]lab.File {
	seven, _ := dataset.Drawing{{{0, 0}, {10, 0}, {4, 16}}}.Image()
	return map[string][]lab.File{link.LocalDrawing: {fileOf("drawing", string(seven))}}
}

// noiseReadLevel returns {level} without its unit.
func noiseReadLevel(c claim) float64 {
	return readNumber(strings.TrimFunc(c.text("level"), func(r rune) bool { return r < '0' || r > '9' }))
}

func noiseLists(c claim, place, model, result string) {
	c.want(strings.Contains(c.text(place), model+" ("+result+")"), "%s has %s", model, result)
}

// noiseStands wants a place to list the height of every line of a plot at a level.
func noiseStands(c claim, place string, plot chart.Plot, level float64) {
	for _, s := range plot.Series {
		noiseLists(c, place, s.Label, words.Percent(pointsOf(s).at(level), 1))
	}
}

// noiseSplitTiles counts the tiles that have both a right answer and a wrong one.
func noiseSplitTiles(c claim) (n float64) {
	tiles := c.Table("tiles")
	for _, tile := range slices.Compact(slices.Sorted(slices.Values(tiles.Where("right", true).Numbers("tile")))) {
		if slices.Contains(tiles.Where("right", false).Numbers("tile"), tile) {
			n++
		}
	}
	return n
}

// noiseVictories lists the winner and the loser of each pair that the wall's marks tell apart.
func noiseVictories(c claim) (pairs [][2]string) {
	models := c.Table("tiles").Groups("model")
	name := func(rows *table.Table) string { return noiseName(c.Context, rows.Texts("model")[0]) }
	for _, a := range models {
		for _, b := range models {
			var wins, losses float64
			for i, right := range a.Numbers("right") {
				wins, losses = wins+max(right-b.Numbers("right")[i], 0), losses+max(b.Numbers("right")[i]-right, 0)
			}
			if wins > losses && (distuv.Binomial{N: wins + losses, P: 0.5}).CDF(losses) < 0.025 {
				pairs = append(pairs, [2]string{name(a), name(b)})
			}
		}
	}
	return pairs
}

// noiseRanks wants best to be the model that beats all others, and worst the one that loses to all, or "" for none.
func noiseRanks(c claim, best, worst string) {
	rivals := len(c.Table("tiles").Groups("model")) - 1
	var found [2]string
	for side := range min(rivals, 2) { // of two models, the last goes without saying
		counts := map[string]int{}
		for _, pair := range noiseVictories(c) {
			counts[pair[side]]++
			if counts[pair[side]] == rivals {
				found[side] = pair[side]
			}
		}
	}
	c.want(found == [2]string{best, worst}, "the marks put %q first and last", found)
}

// noiseLastPlot returns the plot that a verdict is about.
func noiseLastPlot(c claim) chart.Plot { return c.plot(len(c.Charts) - 1) }

// noiseGap returns by how much one line of a plot is above another.
func noiseGap(plot chart.Plot, upper, lower string) points {
	line := func(label string) chart.Series {
		return plot.Series[slices.IndexFunc(plot.Series, func(s chart.Series) bool { return s.Label == label })]
	}
	gap := pointsOf(line(upper))
	for i, y := range line(lower).Y {
		gap.y[i] -= y
	}
	return gap
}

// noiseLead returns the chaser's lead, which it must not have on clean images.
func noiseLead(c claim) points {
	lead := noiseGap(noiseLastPlot(c), c.text("chaser"), c.text("leader"))
	c.want(lead.y[0] <= 0, "the chaser starts ahead")
	return lead
}

// noisePasses wants the chaser to go ahead between two levels around {level}.
func noisePasses(c claim) {
	lead, level := noiseLead(c), noiseReadLevel(c)
	for i := 1; i < len(lead.x); i++ {
		if lead.y[i-1] <= 0 && lead.y[i] > 0 && lead.x[i-1] <= level && level <= lead.x[i] {
			return
		}
	}
	c.want(false, "the lines do not cross there")
}

// noisePanels counts the panels in which the polynomial goes ahead, with a crossing marked or without.
func noisePanels(c claim, marked bool) (count float64) {
	for _, plot := range chartsOf[chart.Plot](c.drawn) {
		lead := noiseGap(plot, c.Choice("models", "poly2"), c.Choice("models", "cnn"))
		if lead.y[0] <= 0 && slices.Max(lead.y) > 0 && (plot.Marks != nil) == marked {
			count++
		}
	}
	return count
}

// noiseCaptions returns what is written under the copies of {model}.
func noiseCaptions(c claim) (captions []string) {
	galleries := chartsOf[chart.Gallery](c.drawn)
	for _, p := range galleries[slices.IndexFunc(galleries, func(g chart.Gallery) bool { return g.Title == c.text("model") })].Pictures {
		captions = append(captions, p.Caption)
	}
	return captions
}

// noiseCaption returns the caption of the copy at {level}, if it is read as a class.
func noiseCaption(c claim, class string) string {
	return c.Say("caption", "level", noiseNumber(c.Values.Text("kind"), noiseReadLevel(c)), "class", class)
}

// noiseReads wants some copies all to be read as {first}.
func noiseReads(c claim, captions []string) {
	for _, caption := range captions {
		c.want(strings.HasSuffix(caption, " "+c.text("first")), "a copy is captioned %s", caption)
	}
}
