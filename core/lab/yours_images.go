package lab

import (
	"fmt"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/imageset"
	"example.com/polylab/core/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/sheet"
	"example.com/polylab/core/table"
	"example.com/polylab/core/userfile"
)

// yoursParts reads the visitor's files as images.
func yoursParts(lib *Library, options imageset.Options, progress func(float64) error) ([]imageset.Part, error) {
	return Remember(lib, "yours/parts", fmt.Sprint(options.Transpose, options.Decimal), []string{link.LocalFiles}, func() ([]imageset.Part, error) {
		files, err := yoursFiles(lib, progress)
		if err != nil {
			return nil, err
		}
		// A stop fails every file, and that must not be remembered.
		return slices.Collect(imageset.Read(files, options)), progress(1)
	})
}

// yoursOptions reads links of noise too, which have no "decimal".
func yoursOptions(v link.Values) imageset.Options {
	return imageset.Options{Transpose: v.On("transpose"), Decimal: sheet.MarkNamed(v["decimal"])}
}

// yoursFaults returns what is wrong with the files that are not tables.
func yoursFaults(parts []imageset.Part) (faults []error) {
	for _, part := range parts {
		if part.Kind != imageset.Table {
			faults = append(faults, part.Faults()...)
		}
	}
	return faults
}

// BadFiles returns what is wrong with the visitor's files, as a link that uses
// them reads them. Studies go on with the good ones, and only that of the
// table "answers" reports the others.
func (l *Library) BadFiles(v link.Values) []error {
	parts, err := yoursParts(l, yoursOptions(v), func(float64) error { return nil })
	if err != nil {
		return []error{err}
	}
	return yoursFaults(parts)
}

// yoursExample stands for the visitor's images until there are some: forty synthetic drawings.
func yoursExample(options imageset.Options) imageset.Part {
	set := dataset.Handwritten(40)
	if options.Transpose {
		imageset.Transpose(set.Images)
	}
	return imageset.Part{File: userfile.File{Name: "example"}, Kind: "example", Set: set}
}

func yoursPlanAnswers(v link.Values) (Plan, error) {
	asset := "models/" + v.Text("model")
	if v.Text("model") == "yours" {
		asset = link.LocalModel
	}
	return Plan{Needs: []string{link.LocalFiles, asset}, Tasks: 1, Run: func(t *Task) (table.Result, error) {
		saved, err := t.Library.Model(asset)
		if err != nil {
			return table.Result{}, err
		}
		parts, err := yoursParts(t.Library, yoursOptions(v), yoursStage(t, 0, 0.4))
		if err != nil {
			return table.Result{}, err
		}
		if len(parts) == 0 {
			parts = append(parts, yoursExample(yoursOptions(v)))
		}
		return yoursAnswer(saved, parts, t)
	}}, nil
}

func yoursAnswer(saved modelfile.File, parts []imageset.Part, t *Task) (table.Result, error) {
	r := newYoursReport(saved.Model.Classes(), parts)
	for k, part := range parts {
		if part.Kind == imageset.Table {
			r.files.Add(part.File.Name, string(part.Kind), 0, 0, 0, "")
			continue
		} else if part.Err != nil {
			continue
		}
		n := float64(len(parts))
		part.Set = part.Seen(saved.Form())
		scores, err := scoreInPieces(saved.For(part.Tones), part.Set, scorePiece, yoursStage(t, 0.4+0.6*float64(k)/n, 0.4+0.6*float64(k+1)/n))
		if err != nil {
			return table.Result{}, err
		}
		r.add(part, scores)
	}
	result := table.Of(r.files)
	if r.answers.Len() > 0 {
		byClass, confusion := yoursTally(r.tally, r.classes, "classes", "confusion")
		result = table.Of(r.answers, r.files, byClass, confusion, r.preview).With("preview", r.pixels)
	}
	return result.WithProblems("answers", yoursFaults(parts)...), nil
}

// yoursPreviews is the most images that are shown.
const yoursPreviews = 42

// yoursReport gathers a model's answers, file by file.
type yoursReport struct {
	classes                 []string
	answers, files, preview *table.Table
	tally                   *imageset.Tally
	pixels                  []byte // of the preview
	share                   int    // of the preview, for each file of several images
	wanted, offered         int    // images for the preview: from all the files, and from those so far
}

func newYoursReport(classes []string, parts []imageset.Part) *yoursReport {
	r := &yoursReport{
		classes: classes, tally: imageset.NewTally(classes),
		answers: table.New("answers", "file", "index", "prediction"),
		files:   table.New("files", "file", "kind", "images", "labelled", "correct", "prediction"),
		preview: table.New("preview", "file", "index", "prediction", "label"),
	}
	for _, class := range classes {
		r.answers.Columns = append(r.answers.Columns, table.Column{Name: "score_" + class})
	}
	singles, sets := 0, 0
	for _, part := range parts {
		if part.Set.Len() == 1 {
			singles++
		} else if part.Set.Len() > 1 {
			sets++
		}
	}
	r.share = max(1, (yoursPreviews-singles)/max(1, sets))
	for _, part := range parts {
		r.wanted += min(r.share, part.Set.Len())
	}
	return r
}

func (r *yoursReport) add(part imageset.Part, scores []float32) {
	name, set, first := part.File.Name, part.Set, r.answers.Len()
	for own := range slices.Chunk(scores, len(r.classes)) {
		row := []any{name, part.Index(r.answers.Len() - first), r.classes[model.Best(own)]}
		for _, score := range own {
			row = append(row, score)
		}
		r.answers.Add(row...)
	}
	predictions, matches := r.answers.Texts("prediction")[first:], imageset.Match(set.Classes, r.classes)
	// The preview spreads over each file, and over the files: both may be sorted by class.
	shown := min(r.share, set.Len())
	for k := range shown {
		if r.offered++; r.preview.Len()*r.wanted >= r.offered*yoursPreviews {
			continue
		}
		i := k * set.Len() / shown
		r.preview.Add(name, part.Index(i), predictions[i], yoursLabel(set, i, matches, r.classes))
		r.pixels = append(r.pixels, set.Image(i)...)
	}
	only := ""
	if set.Len() == 1 {
		only = predictions[0]
	}
	correct, labelled := r.tally.Add(set, scores)
	r.files.Add(name, string(part.Kind), set.Len(), labelled, correct, only)
}

// yoursLabel returns an image's label as the model would name it, or "".
func yoursLabel(set dataset.Set, i int, matches []int, classes []string) string {
	switch {
	case set.Labels == nil:
		return ""
	case matches[set.Labels[i]] >= 0:
		return classes[matches[set.Labels[i]]]
	}
	return set.Classes[set.Labels[i]]
}

// yoursTally returns the accuracy by class, and the confusion matrix's cells that are not 0.
func yoursTally(tally *imageset.Tally, classes []string, byClassName, confusionName string) (byClass, confusion *table.Table) {
	byClass = table.New(byClassName, "class", "known", "images", "correct", "accuracy")
	confusion = table.New(confusionName, "label", "prediction", "images")
	for i, row := range tally.Rows {
		byClass.Add(row.Label, i < len(classes), row.Images, row.Correct, float64(row.Correct)/float64(row.Images))
		for answer, count := range row.Answers {
			if count > 0 {
				confusion.Add(row.Label, classes[answer], count)
			}
		}
	}
	return byClass, confusion
}
