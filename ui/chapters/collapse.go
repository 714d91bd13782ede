package chapters

import (
	"fmt"
	"math"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/pad"
	"example.com/polylab/ui/words"
)

func collapseChapter() figure.Chapter {
	training := []string{"dim", "steps", "rate", "seed"}
	return figure.Chapter{Name: "collapse", Figures: []figure.Figure{{
		Name: "pictures", Studies: []string{"widths"}, Tables: []string{"widths", "tols"}, Draw: collapsePictures,
		Controls: []string{"data", "replay", "samples"}, More: slices.Concat([]string{"widths", "pause"}, training),
		Presets: []figure.Preset{
			{Name: "digits", Query: "data=mnist&samples=660&widths=4,16,256&replay=100"},
			{Name: "clothes", Query: "data=fashion"},
			{Name: "narrow", Query: "widths=1,2,8"},
			{Name: "few", Query: "samples=40"},
		},
	}, {
		Name: "gap", Studies: []string{"widths"}, Tables: []string{"widths", "steps", "coefficients"}, Draw: collapseGap,
		Controls: []string{"widths", "samples", "steps"}, More: []string{"data", "dim", "rate", "seed"},
		Presets: []figure.Preset{
			{Name: "usual", Query: "samples=660&widths=4,16,256"},
			{Name: "threshold", Query: "widths=16,32,64,128"},
			{Name: "wide", Query: "widths=64,1024"},
			{Name: "brink", Query: "samples=66"},
		},
	}, {
		Name: "samples", Studies: []string{"samples"}, Tables: []string{"samples"}, Draw: collapseSamples,
		Controls: []string{"data", "width", "steps"}, More: []string{"dim", "rate", "seed"},
		Presets: []figure.Preset{
			{Name: "usual", Query: "width=128&steps=600"},
			{Name: "longer", Query: "steps=3000"},
			{Name: "narrow", Query: "width=4"},
		},
	}, {
		Name: "twin", Studies: []string{"readings"}, Tables: []string{"readings", "scores", "bend"}, Draw: collapseTwin,
		Extras: figure.Pad, Live: pad.Live, Controls: []string{"degree", "range", "data"}, More: []string{"noise", "seed"},
		Presets: []figure.Preset{
			{Name: "parabola", Query: "degree=2"},
			{Name: "six", Query: "degree=6"},
			{Name: "twenty", Query: "degree=20&range=1.3"},
			{Name: "tight", Query: "range=0.4"},
		},
	}, {
		Name: "cnn", Studies: []string{"cnn"}, Tables: []string{"cnn", "twins"}, Draw: collapseCNN,
		Controls: []string{"degree", "range", "data"}, More: []string{"noise", "images", "seed"},
		Presets: []figure.Preset{
			{Name: "digits", Query: "data=mnist&degree=20&range=1.3"},
			{Name: "clothes", Query: "data=fashion&degree=30"},
			{Name: "tight", Query: "range=0.7"},
			{Name: "loose", Query: "range=5"},
		},
	}}}
}

// collapseSame is the gap below which a network counts as T-OLS's polynomial.
const collapseSame = 1e-6

func collapseWidths(c figure.Context) []int {
	return slices.Sorted(slices.Values(c.Values.Ints("widths")))
}

// collapseGallery shows a picture for each class, which is blank until its image arrives.
func collapseGallery(title string, classes int, images []byte) chart.Gallery {
	gallery := chart.Gallery{Title: title, Size: 58}
	for class := range classes {
		p := chart.Picture{Signed: true, Limit: 127, Columns: dataset.Side}
		if images != nil {
			p.Values = make([]float64, dataset.Pixels)
			for i, grey := range images[class*dataset.Pixels:][:dataset.Pixels] {
				p.Values[i] = float64(grey) - 128
			}
		}
		gallery.Pictures = append(gallery.Pictures, p)
	}
	return gallery
}

func collapsePictures(c figure.Context) figure.View {
	classes := dataset.Named(c.Values.Text("data")).Classes
	tols := collapseGallery(c.Say("tols_row"), len(classes), c.Blobs["tols"])
	for i, class := range classes {
		tols.Pictures[i].Caption = c.Class(class)
	}
	view := figure.View{Charts: figure.Charts(tols)}
	for _, width := range slices.Backward(collapseWidths(c)) {
		rows := c.Table("steps").Where("width", width)
		title, images := c.Say("width", "width", width), []byte(nil)
		if rows.Len() > 0 {
			frame := (rows.Len() - 1) * c.Live.Int("replay") / 100
			step := int(rows.Numbers("step")[frame])
			title, images = c.Say("row", "width", width, "step", step), c.Blobs[fmt.Sprintf("%d/%d", width, step)]
		}
		view.Charts = append(view.Charts, chart.Break{}, collapseGallery(title, len(classes), images))
	}
	if c.Done {
		view.Sentence, view.Below = collapseVerdict(c), collapseWayBack(c, collapseEnds(c))
	}
	return view
}

// collapseEnds returns each network's row for the last step.
func collapseEnds(c figure.Context) *table.Table {
	return c.Table("steps").Where("step", c.Values.Int("steps"))
}

// collapseWayBack offers the usual rate if any row of a table has diverged.
func collapseWayBack(c figure.Context, t *table.Table) *html.Node {
	if t.Where("diverged", true).Len() == 0 {
		return nil
	}
	rate, _ := c.Spec.Param("rate")
	return html.El("div", html.Class("row"), figure.Button(c.Say("way_back"), "rate="+rate.Default, false))
}

// collapseVerdict speaks of the widest network, and then of the widest of the others that did not do as it did.
func collapseVerdict(c figure.Context) string {
	widths := c.Table("widths")
	last := widths.Len() - 1
	sentence := collapseOutcome(c, last)
	for i := last - 1; i >= 0 && final(widths, "gap") < collapseSame; i-- {
		if widths.Numbers("gap")[i] >= collapseSame {
			return sentence + " " + collapseOutcome(c, i)
		}
	}
	return sentence
}

// collapseOutcome says whether the i-th network has become T-OLS's polynomial, and if not then why.
func collapseOutcome(c figure.Context, i int) string {
	widths, tols, samples := c.Table("widths"), c.Table("tols"), c.Values.Float("samples")
	width, weights, gap := widths.Numbers("width")[i], widths.Numbers("weights")[i], widths.Numbers("gap")[i]
	key := "short"
	switch monomials := final(tols, "monomials"); {
	case final(collapseEnds(c).Where("width", width), "diverged") == 1:
		key = "diverged"
	case gap < collapseSame:
		key = "same"
	case samples < monomials:
		key = "few"
	case weights < final(tols, "coefficients"):
		key = "narrow"
	case samples < 2*monomials:
		key = "early"
	}
	return c.Say(key, "width", width, "weights", weights, "gap", gap, "samples", samples, "steps", c.Values.Int("steps"),
		"monomials", final(tols, "monomials"), "coefficients", final(tols, "coefficients"),
		"accuracy", words.Percent(widths.Numbers("test_accuracy")[i], 1), "tols", words.Percent(final(tols, "test_accuracy"), 1))
}

func collapseGapAxis(c figure.Context) chart.Axis {
	return chart.Axis{Label: c.Say("gap_axis"), Log: true, Min: 1e-12, Max: 1}
}

func collapseGap(c figure.Context) figure.View {
	gaps := chart.Plot{
		X: chart.Axis{Label: c.Say("step_axis"), Max: c.Values.Float("steps")}, Y: collapseGapAxis(c),
		Levels: []chart.Mark{{At: collapseSame, Label: c.Say("same_level"), Color: chart.Muted}},
	}
	pairs := chart.Plot{X: chart.Axis{Label: c.Say("tols_axis")}, Y: chart.Axis{Label: c.Say("network_axis")}}
	for i, width := range collapseWidths(c) {
		label, style := c.Say("width", "width", width), chart.Nth(i)
		steps, coefficients := c.Table("steps").Where("width", width), c.Table("coefficients").Where("width", width)
		gaps.Series = append(gaps.Series, trace(label, chart.Line, style, steps, "step", "gap"))
		pairs.Series = append(pairs.Series, trace(label, chart.Dots, style, coefficients, "tols", "network"))
	}
	view := figure.View{Charts: figure.Charts(gaps, pairs)}
	if c.Done {
		view.Sentence, view.Below = collapseArrival(c), collapseWayBack(c, collapseEnds(c))
	}
	return view
}

// collapseArrival says from which step the narrowest network that becomes T-OLS's polynomial has been it.
func collapseArrival(c figure.Context) string {
	widths := c.Table("widths")
	first := slices.IndexFunc(widths.Numbers("gap"), func(gap float64) bool { return gap < collapseSame })
	if first < 0 || final(c.Table("steps"), "diverged") == 1 {
		return collapseOutcome(c, widths.Len()-1)
	}
	rows := c.Table("steps").Where("width", widths.Numbers("width")[first])
	since := rows.Len() - 1
	for since > 0 && rows.Numbers("gap")[since-1] < collapseSame {
		since--
	}
	sentence := c.Say("arrives", "width", final(rows, "width"), "step", rows.Numbers("step")[since], "gap", final(rows, "gap"))
	if first > 0 {
		sentence += " " + collapseOutcome(c, first-1)
	}
	return sentence
}

func collapseSamples(c figure.Context) figure.View {
	t, dim := c.Table("samples"), c.Values.Float("dim")
	monomials := (dim + 1) * (dim + 2) / 2
	x := chart.Axis{Label: c.Say("samples_axis"), Log: true, Min: math.Round(0.3 * monomials), Max: 10 * monomials}
	marks := []chart.Mark{{At: monomials, Label: c.Say("count", "monomials", monomials), Color: chart.Muted}}
	network := chart.Nth(1)
	view := figure.View{Charts: figure.Charts(chart.Plot{
		X: x, Y: chart.Axis{Label: c.Say("error_axis"), Max: 1, Percent: true}, Marks: marks,
		Series: []chart.Series{
			trace(c.Say("tols"), chart.Marked, chart.Nth(0), t, "samples", "tols_error"),
			trace(c.Say("network"), chart.Marked, network.Dash(), t, "samples", "network_error"),
		},
	}, chart.Plot{
		X: x, Y: collapseGapAxis(c), Marks: marks,
		Levels: []chart.Mark{{At: collapseSame, Label: c.Say("same_level"), Color: chart.Muted}},
		Series: []chart.Series{trace("", chart.Marked, network, t, "samples", "gap")},
	})}
	if c.Done {
		view.Sentence = collapseSamplesSentence(c, t, monomials)
		if diverged := t.Where("diverged", true); diverged.Len() > 0 {
			view.Sentence, view.Below = c.Say("some_diverged", "count", diverged.Len()), collapseWayBack(c, diverged)
		}
	}
	return view
}

func collapseSamplesSentence(c figure.Context, t *table.Table, monomials float64) string {
	since := t.Len()
	for since > 0 && t.Numbers("gap")[since-1] < collapseSame {
		since--
	}
	sentence := c.Say("never", "samples", final(t, "samples"), "gap", final(t, "gap"))
	if since < t.Len() {
		sentence = c.Say("from", "samples", t.Numbers("samples")[since])
	}
	brink := t.Where("samples", monomials)
	network, tols, key := final(brink, "network_error"), final(brink, "tols_error"), "brink"
	// A network that arrives with more images is wide enough, so here it has only stopped early.
	if network < tols-0.02 && since < t.Len() {
		key = "better"
	}
	return sentence + " " + c.Say(key, "monomials", monomials, "network", words.Percent(network, 0), "tols", words.Percent(tols, 0))
}
