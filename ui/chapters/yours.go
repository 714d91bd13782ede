package chapters

import (
	"cmp"
	"slices"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/zoo"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

func yoursChapter() figure.Chapter {
	return figure.Chapter{Name: "yours", Figures: []figure.Figure{
		{
			Name: "files", Studies: []string{"answers"}, Tables: []string{"answers", "files", "classes", "confusion", "boxes"},
			Controls: []string{"model"}, More: []string{"decimal"}, Extras: figure.Files, Draw: yoursDrawFiles,
		},
		{
			Name: "fit", Studies: []string{"fit", "predict"}, Tables: []string{"coefficients", "class_coefficients", "validation", "predictions", "comparison", "forecast"},
			Controls: []string{"degree"}, More: []string{"decimal", "seed"}, Draw: yoursDrawFit,
		},
		{
			Name: "training", Studies: []string{"training"}, Tables: []string{"training", "held_out", "held_out_confusion"},
			Controls: []string{"kind"}, More: []string{"seed"}, Manual: true, Extras: figure.Album | figure.Kept | figure.Models, Draw: yoursDrawTraining,
		},
		{Name: "trial", Studies: []string{"trial"}, Tables: []string{"trial"}, Extras: figure.Trial, Draw: yoursDrawTrial},
		teachFigure(),
	}}
}

func yoursDrawFiles(c figure.Context) figure.View {
	files, answers := c.Table("files"), c.Table("answers")
	view := figure.View{Above: html.El("div", yoursProblems(c), yoursFileList(c, files), yoursTranspose(c, files))}
	switch {
	case files == nil:
		digits := dataset.MNIST.Classes // of the example
		blank := chart.Image(make([]uint8, dataset.Pixels))
		blank.Caption = " "
		view.Charts = figure.Charts(chart.Gallery{Title: c.Say("seen"), Size: yoursTile, Pictures: slices.Repeat([]chart.Picture{blank}, 40)},
			chart.Matrix{Title: c.Say("confusion"), RowLabel: c.Say("label"), ColumnLabel: c.Say("answer"),
				Classes: digits, Counts: slices.Repeat([][]int{make([]int, len(digits))}, len(digits))})
		return view
	case answers == nil && files.Len() > 0:
		view.Sentence = c.Say("only_tables")
		return view
	case answers == nil:
		view.Sentence = c.Say("none")
		return view
	case answers.Len() == 1:
		view.Charts = yoursOnly(c, answers, c.Blobs["preview"], c.Values.Text("model"))
	default:
		view.Charts = append(yoursBoxed(c), yoursGallery(c, c.Table("preview"), answers))
		view.Charts = append(view.Charts, yoursMatrix(c, c.Table("classes"), c.Table("confusion"))...)
	}
	view.Sentence = yoursVerdict(c, files)
	return view
}

// yoursTranspose returns the button, where there are files that may need it.
func yoursTranspose(c figure.Context, files *table.Table) *html.Node {
	transposed, flip := c.Live.On("transpose"), "transpose=yes"
	if transposed {
		flip = "transpose=no"
	}
	stored := slices.ContainsFunc(files.Texts("kind"), func(kind string) bool { return kind == "idx" || kind == "csv" || kind == "strokes" })
	return html.If((stored || transposed) && !c.Live.Hides("transpose"), html.El("p", html.Class("row yours-row"),
		figure.Button(c.Say("transpose"), flip, transposed), html.El("span", html.Class("note"), c.Say("sideways"))))
}

func yoursProblems(c figure.Context) (warnings []*html.Node) {
	for _, problem := range c.Problems() {
		warnings = append(warnings, figure.Warning(c.Fault(problem)))
	}
	return warnings
}

// yoursFileList says what each good file holds, and what came of it.
func yoursFileList(c figure.Context, files *table.Table) *html.Node {
	const most = 200
	var rows [][]string
	for i, kind := range files.Texts("kind")[:min(files.Len(), most)] {
		if kind == "example" {
			return html.El("p", html.Class("note"), c.Say("example"))
		}
		images, labelled := int(files.Numbers("images")[i]), int(files.Numbers("labelled")[i])
		answer := c.Say("read", "images", images)
		switch {
		case kind == "table":
			answer = c.Say("below")
		case images == 1:
			answer = c.Class(files.Texts("prediction")[i])
		case labelled > 0:
			answer = c.Say("right", "correct", int(files.Numbers("correct")[i]), "images", labelled)
		case kind == "picture":
			answer = cmp.Or(yoursSpelt(c, c.Table("boxes").Where("file", files.Texts("file")[i])), answer)
		}
		rows = append(rows, []string{files.Texts("file")[i], c.Say("holds." + kind), answer})
	}
	return html.If(rows != nil, html.El("div", html.Class("yours-files"),
		figure.Grid(c.Say("list"), []string{c.Say("file"), c.Say("contents"), c.Say("answer")}, rows),
		html.If(files.Len() > most, html.El("p", html.Class("note"), c.Say("more_files", "shown", most, "files", files.Len())))))
}

// yoursTile is the side of a picture whose caption is short.
const yoursTile = 46

func yoursGallery(c figure.Context, preview, answers *table.Table) chart.Gallery {
	gallery := chart.Gallery{Title: c.Say("seen")}
	if !slices.ContainsFunc(slices.Concat(c.Table("classes").Texts("class"), preview.Texts("prediction")), func(name string) bool { return len(name) > 2 }) {
		gallery.Size = yoursTile
	}
	if all := answers.Len(); all > preview.Len() {
		gallery.Title = c.Say("seen_some", "shown", preview.Len(), "images", all)
	}
	for i, prediction := range preview.Texts("prediction") {
		picture := chart.Image(c.Blobs[preview.Name][i*dataset.Pixels : (i+1)*dataset.Pixels])
		picture.Title, picture.Caption = preview.Texts("file")[i], c.Class(prediction)
		if label := preview.Texts("label")[i]; label != "" && label != prediction {
			picture.Caption, picture.CaptionColor = c.Say("wrong", "answer", c.Class(prediction), "label", c.Class(label)), chart.Orange
		}
		gallery.Pictures = append(gallery.Pictures, picture)
	}
	return gallery
}

// yoursOnly shows the only image, and a model's scores for it.
func yoursOnly(c figure.Context, answers *table.Table, image []uint8, model string) []chart.Chart {
	picture := chart.Image(image)
	picture.Title, picture.Size = c.Say("seen_one"), 200
	bars := chart.Bars{Title: c.Say("scores"), Color: figure.ModelStyle(model).Color, Lead: true}
	for _, column := range answers.Columns[3:] {
		bars.Names = append(bars.Names, c.Class(column.Name[len("score_"):]))
		bars.Values = append(bars.Values, column.Numbers[0])
	}
	return figure.Charts(picture, bars)
}

// yoursMatrix returns the confusion matrix, unless it is empty or has too many classes to draw.
func yoursMatrix(c figure.Context, classes, confusion *table.Table) []chart.Chart {
	const most = 64
	names := classes.Texts("class")
	if len(names) > most || confusion.Len() == 0 {
		return nil
	}
	m := chart.Matrix{Title: c.Say("confusion"), RowLabel: c.Say("label"), ColumnLabel: c.Say("answer")}
	for _, name := range names {
		m.Classes, m.Counts = append(m.Classes, c.Class(name)), append(m.Counts, make([]int, len(names)))
	}
	for i, count := range confusion.Numbers("images") {
		m.Counts[slices.Index(names, confusion.Texts("label")[i])][slices.Index(names, confusion.Texts("prediction")[i])] = int(count)
	}
	return figure.Charts(m)
}

func yoursVerdict(c figure.Context, files *table.Table) string {
	sum := func(t *table.Table, column string) (n int) {
		for _, x := range t.Numbers(column) {
			n += int(x)
		}
		return n
	}
	images, labelled, correct := sum(files, "images"), sum(files, "labelled"), sum(files, "correct")
	unknown := sum(c.Table("classes").Where("known", 0), "images")
	switch {
	case images == 1:
		return c.Say("one", "answer", c.Class(c.Table("preview").Texts("prediction")[0]))
	case labelled == 0:
		return c.Say("unlabelled", "images", images)
	}
	sentence := c.Say("accuracy", "correct", correct, "images", labelled, "accuracy", words.Percent(float64(correct)/float64(labelled), 1))
	if unknown > 0 {
		sentence += " " + c.Say("unknown", "images", unknown)
	}
	return sentence
}

func yoursDrawTraining(c figure.Context) (view figure.View) {
	t := c.Table("training")
	if t == nil {
		if view.Sentence = c.Say("waiting"); c.Done {
			view.Sentence = c.Say("none")
		}
		return view
	}
	kind, trained, tested := c.Choice("kind", t.Texts("model")[0]), int(t.Numbers("train_images")[0]), int(t.Numbers("test_images")[0])
	if tested == 0 {
		view.Sentence = c.Say("untested", "kind", kind, "trained", trained)
	} else {
		percent := func(column string) string { return words.Percent(t.Numbers(column)[0], 1) }
		view.Charts = yoursMatrix(c, c.Table("held_out"), c.Table("held_out_confusion"))
		view.Sentence = c.Say("tested", "kind", kind, "trained", trained, "tested", tested, "accuracy", percent("accuracy"), "low", percent("low"), "high", percent("high"))
		view.Sentence += yoursUntested(c)
	}
	if repeats := int(t.Numbers("repeats")[0]); repeats > 0 {
		view.Sentence += " " + c.Say("repeats", "images", repeats)
	}
	return view
}

// yoursUntested names the classes of which no image was held out, after a space, if there are any.
func yoursUntested(c figure.Context) string {
	const most = 12
	var names []string
	for _, name := range c.Table("held_out").Where("images", 0).Texts("class") {
		names = append(names, c.Class(name))
	}
	switch {
	case names == nil:
		return ""
	case len(names) == 1:
		return " " + c.Say("one_small", "class", names[0])
	case len(names) > most:
		return " " + c.Say("many_small", "classes", len(names))
	}
	return " " + c.Say("small", "classes", strings.Join(names, ", "))
}

func yoursDrawTrial(c figure.Context) figure.View {
	answers, preview := c.Table("trial"), c.Table("trial_preview")
	view := figure.View{Above: html.El("div", yoursProblems(c))}
	switch answers.Len() {
	case 0:
		view.Sentence = c.Say("none")
	case 1:
		view.Charts = yoursOnly(c, answers, c.Blobs[preview.Name], zoo.Yours)
		view.Sentence = c.Say("one", "answer", c.Class(answers.Texts("prediction")[0]))
	default:
		view.Charts = figure.Charts(yoursGallery(c, preview, answers))
		view.Sentence = c.Say("several", "images", answers.Len())
	}
	return view
}
