package chapters

import (
	"slices"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
)

// capacityLearnt is the test error below which a student has become its teacher.
const capacityLearnt = 1e-12

// capacityStart shows the teacher, the students from the smallest, middle and largest start, and the errors of all.
func capacityStart(c figure.Context) figure.View {
	t, scales := c.Table("scales"), slices.Sorted(slices.Values(c.Values.Floats("scales")))
	smallest, largest := scales[0], scales[len(scales)-1]
	teacher := capacityMap(c, 0)
	teacher.Title, teacher.Caption = c.Say("teacher"), c.Say("dots", "points", c.Values.Int("points"))
	view := figure.View{Charts: figure.Charts(teacher)}
	for _, scale := range slices.Compact([]float64{smallest, scales[len(scales)/2], largest}) {
		student := capacityMap(c, scale)
		student.Title, student.Caption = c.Say("student", "scale", scale), "\u00a0"
		if trials := c.Table("starts").Where("scale", scale); trials.Len() > 0 {
			student.Caption = c.Say("caption", "error", trials.Numbers("test_error")[0])
		}
		view.Charts = append(view.Charts, student)
	}
	view.Charts = append(view.Charts, chart.Break{}, chart.Plot{
		Low: true, Height: 230,
		X:      chart.Axis{Label: c.Say("scale_axis"), Log: true, Min: smallest, Max: max(largest, 2*smallest)},
		Y:      chart.Axis{Label: c.Say("fresh_axis"), Log: true, Min: 1e-3, Max: 1e3},
		Levels: []chart.Mark{{At: 1, Label: c.Say("mean_level"), Color: chart.Muted}},
		Series: []chart.Series{capacityBand(c, "test", testStyle, t, "scale")},
	})
	if c.Done {
		view.Sentence = capacityFitted(c, t) + " " + capacityBias(c, t)
	}
	return view
}

// capacityMap shades the student that started at some scale, or at 0 the teacher.
func capacityMap(c figure.Context, scale float64) chart.Field {
	maps, field := c.Table("maps"), chart.Field{Least: 130, Size: 220}
	for part, color := range []chart.Color{chart.Blue, chart.Orange} {
		for _, path := range maps.Where("scale", scale).Where("part", []string{"above", "below"}[part]).Texts("path") {
			field.Shades = append(field.Shades, chart.Shade{Path: path, Color: color})
		}
	}
	for _, path := range maps.Where("part", "dots").Texts("path") {
		field.Spots = append(field.Spots, chart.Spots{Path: path, Style: chart.Style{Color: chart.Ink}})
	}
	return field
}

func capacityFitted(c figure.Context, t *table.Table) string {
	unfitted, key := 0, "all_fit"
	for _, count := range t.Numbers("unfitted") {
		unfitted += int(count)
	}
	if unfitted > 0 {
		key = "some_fit"
	}
	return c.Say(key, "count", c.Table("starts").Len(), "unfitted", unfitted, "error", slices.Max(t.Numbers("train_high")))
}

func capacityBias(c figure.Context, t *table.Table) string {
	test, scales := t.Numbers("test_error"), t.Numbers("scale")
	best, worst, key := slices.Min(test), slices.Max(test), "alike"
	switch {
	case slices.Max(t.Numbers("test_high")) < capacityLearnt:
		key = "learnt"
	case len(test) == 1:
		key = "single"
	case worst >= 10*best:
		key = "matters"
	}
	return c.Say(key, "best", best, "worst", worst, "best_scale", scales[slices.Index(test, best)], "worst_scale", scales[slices.Index(test, worst)])
}
