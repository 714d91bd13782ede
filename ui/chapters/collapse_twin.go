package chapters

import (
	"slices"

	"example.com/polylab/core/cnn"
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

// collapseAgreed is the agreement at which a twin counts as the CNN's equal.
const collapseAgreed = 0.99

var collapseTwinStyle = chart.Nth(0)

// collapseTwin shows ReLU beside its polynomial, and what the CNN and its twin read in one image and in a row of others.
func collapseTwin(c figure.Context) figure.View {
	readings, bend, images := c.Table("readings"), c.Table("bend"), dataset.Set{Images: c.Blobs["images"]}
	own := figure.KindStyle(cnn.Name)
	subject := chart.Picture{Title: "\u00a0"}
	if readings.Len() > 0 {
		subject = chart.Image(images.Image(0))
		subject.Title = c.Say("test_image")
		if readings.Numbers("image")[0] == 0 {
			subject.Title = c.Say("drawing")
		}
	}
	subject.Least, subject.Size = 70, 150
	view := figure.View{Charts: figure.Charts(
		collapseScores(c, "cnn", own.Color), collapseScores(c, "twin", collapseTwinStyle.Color), subject,
		chart.Plot{
			X: chart.Axis{Label: c.Say("input"), Min: -1.25, Max: 1.25}, Y: chart.Axis{Min: -0.25, Max: 1.25},
			Marks: []chart.Mark{{At: -1, Color: chart.Muted}, {At: 1, Color: chart.Muted}},
			Series: []chart.Series{
				trace(c.Say("relu"), chart.Line, own.Dash(), bend, "z", "relu"),
				trace(c.Say("polynomial"), chart.Line, collapseTwinStyle, bend, "z", "polynomial"),
			},
		},
		chart.Break{}, collapseStrip(c, readings, images),
	)}
	if c.Done {
		view.Sentence = collapseReading(c, readings)
	}
	return view
}

// collapseScores draws the column of the scores that belongs to a model, "cnn" or "twin".
func collapseScores(c figure.Context, model string, color chart.Color) chart.Bars {
	bars := chart.Bars{Title: c.Say(model + "_name"), Color: color, Lead: true}
	for _, class := range dataset.Named(c.Values.Text("data")).Classes {
		bars.Names = append(bars.Names, c.Class(class))
	}
	if answers := c.Table("readings").Texts(model); answers != nil && answers[0] != "" {
		bars.Title = c.Say("reads", "model", bars.Title, "class", c.Class(answers[0]))
		bars.Values = c.Table("scores").Numbers(model)
	}
	return bars
}

// collapseStrip shows the test images with the twin's answers, marked by whether they are the CNN's.
func collapseStrip(c figure.Context, readings *table.Table, images dataset.Set) chart.Gallery {
	strip := chart.Gallery{Title: c.Say("strip"), Size: 56}
	for i, number := range readings.Numbers("image") {
		p, own, twin := chart.Image(images.Image(i)), readings.Texts("cnn")[i], readings.Texts("twin")[i]
		p.Caption, p.CaptionColor = c.Class(own), collapseTwinStyle.Color
		if twin == "" {
			p.Caption, p.CaptionColor = c.Class(own)+" ≠ ∞", chart.Purple
		} else if twin != own {
			p.Caption, p.CaptionColor = c.Class(own)+" ≠ "+c.Class(twin), chart.Purple
		}
		if number > 0 {
			strip.Pictures = append(strip.Pictures, p)
		}
	}
	return strip
}

func collapseReading(c figure.Context, readings *table.Table) string {
	own, twin, key := readings.Texts("cnn")[0], readings.Texts("twin")[0], "differ"
	switch {
	case twin == "":
		key = "overflows"
	case twin == own:
		key = "agree"
	case readings.Numbers("strayed")[0] == 1:
		key = "strays"
	}
	degrees := c.Table("degree")
	return c.Say(key, "cnn", c.Class(own), "twin", c.Class(twin)) + " " +
		c.Say("true_degree", "degree", final(degrees, "bend_degree"), "whole", words.Precise(final(degrees, "twin_degree")))
}

func collapseCNN(c figure.Context) figure.View {
	t, twins := c.Table("cnn"), c.Table("twins")
	plot := chart.Plot{
		X: chart.Axis{Label: c.Say("degree_axis"), Whole: true, Min: 1, Max: 30},
		Y: chart.Axis{Label: c.Say("share"), Max: 1, Percent: true},
		Series: []chart.Series{
			trace(c.Say("cnn_right"), chart.Line, figure.KindStyle(cnn.Name).Dash(), twins, "degree", "cnn_accuracy"),
			trace(c.Say("twin_right"), chart.Marked, collapseTwinStyle, t, "degree", "accuracy"),
			trace(c.Say("agreement"), chart.Marked, chart.Nth(2), t, "degree", "agreement"),
		},
	}
	view := figure.View{Charts: figure.Charts(plot)}
	if !c.Done {
		return view
	}
	view.Sentence = c.Say("sentence", "degree", final(t, "degree"), "images", final(twins, "images"),
		"agreement", words.Percent(final(t, "agreement"), 1), "whole", words.Precise(final(twins, "twin_degree")))
	first := slices.IndexFunc(t.Numbers("agreement"), func(share float64) bool { return share >= collapseAgreed })
	if first >= 0 {
		view.Sentence += " " + c.Say("reaches", "degree", t.Numbers("degree")[first])
	} else {
		view.Sentence += " " + c.Say("falls_short")
	}
	if strayed := final(twins, "strayed"); strayed > 0 {
		view.Sentence += " " + c.Say("strayed", "strayed", strayed, "overflowed", final(twins, "overflowed"))
	}
	return view
}
