package chapters

import (
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

func capacityMemorize(c figure.Context) figure.View {
	var plots, galleries []chart.Chart
	steps := slices.Max(append([]float64{100}, c.Table("learning").Numbers("step")...))
	for _, labels := range []string{"true", "random"} {
		plot := capacityCurves(c, c.Say(labels), steps, c.Table("learning").Where("labels", labels))
		plot.Low = true
		if pupil := c.Table("pupil"); pupil.Len() > 0 && labels == "true" {
			plot.Levels = []chart.Mark{{At: final(pupil, "chance_error"), Label: c.Say("chance"), Color: chart.Muted}}
		}
		plots, galleries = append(plots, plot), append(galleries, capacityTold(c, labels))
	}
	view := figure.View{Charts: slices.Concat(plots, figure.Charts(chart.Break{}), galleries)}
	if c.Done {
		view.Sentence = capacityMemory(c, "true") + " " + capacityMemory(c, "random") + " " + capacityMoral(c)
	}
	return view
}

// capacityTold shows some training images with the label that the network was told, and its answer if that differs.
func capacityTold(c figure.Context, labels string) chart.Gallery {
	const shown = 6
	told, images := c.Table("told").Where("labels", labels), dataset.Set{Images: c.Blobs["images"]}
	gallery := chart.Gallery{Title: c.Say("told_" + labels), Size: 48}
	if told.Len() == 0 {
		gallery.Pictures = slices.Repeat([]chart.Picture{{Caption: "\u00a0"}}, shown)
	}
	for i, label := range told.Texts("told") {
		p := chart.Image(images.Image(i))
		p.Caption, p.CaptionColor = c.Class(label), trainStyle.Color
		if answer := told.Texts("answer")[i]; answer != label {
			p.Caption, p.CaptionColor = c.Class(label)+" ≠ "+c.Class(answer), chart.Purple
		}
		gallery.Pictures = append(gallery.Pictures, p)
	}
	return gallery
}

func capacityMemory(c figure.Context, labels string) string {
	row, key := c.Table("memorize").Where("labels", labels), labels+"_fits"
	if final(row, "train_error") > 0 {
		key = labels + "_misses"
	}
	return c.Say(key, "steps", int(final(row, "steps")), "samples", int(final(c.Table("pupil"), "samples")),
		"train", words.Percent(final(row, "train_error"), 1), "test", words.Percent(final(row, "test_error"), 0))
}

// capacityMoral draws Zhang's conclusion only if both fit, and the true labels do far better.
func capacityMoral(c figure.Context) string {
	t, pupil, key := c.Table("memorize"), c.Table("pupil"), "guessing"
	test := t.Numbers("test_error")
	if slices.Max(t.Numbers("train_error")) == 0 && test[1]-test[0] >= 0.2 {
		key = "moral"
	}
	return c.Say(key, "weights", int(final(pupil, "weights")), "chance", words.Percent(final(pupil, "chance_error"), 0))
}
