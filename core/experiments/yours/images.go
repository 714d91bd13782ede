package yours

import (
	"fmt"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/progress"
	"example.com/polylab/core/zoo"
)

// parts reads the visitor's files as images.
func parts(lib *lab.Library, options imageset.Options, report progress.Func) ([]imageset.Part, error) {
	return lab.Remember(lib, "yours/parts", fmt.Sprint(options.Greys, options.Transpose, options.Decimal), []string{link.LocalFiles}, func() ([]imageset.Part, error) {
		files, err := files(lib, report)
		if err != nil {
			return nil, err
		}
		// A stop fails every file, and that must not be remembered.
		return slices.Collect(imageset.Read(files, options)), report.Tell(1)
	})
}

// options reads links of noise too, which have no "decimal".
func options(v link.Values) imageset.Options {
	return imageset.Options{Transpose: v.On("transpose"), Decimal: sheet.MarkNamed(v["decimal"])}
}

// faults returns what is wrong with the files that are not tables.
func faults(parts []imageset.Part) (faults []error) {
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
func BadFiles(l *lab.Library, v link.Values) []error {
	parts, err := parts(l, options(v), nil)
	if err != nil {
		return []error{err}
	}
	return faults(parts)
}

// example stands for the visitor's images until there are some: forty synthetic drawings.
func example(options imageset.Options) imageset.Part {
	set := dataset.Handwritten(40)
	if options.Transpose {
		imageset.Transpose(set.Images)
	}
	return imageset.Part{File: userfile.File{Name: "example"}, Kind: "example", Set: set}
}

func planAnswers(v link.Values) (lab.Plan, error) {
	id := zoo.Named(v.Text("model"))
	return lab.Plan{Needs: []string{link.LocalFiles, id.Asset()}, Tasks: 1, Run: func(t *lab.Task) (table.Result, error) {
		saved, err := assets.Model(t.Library, id)
		if err != nil {
			return table.Result{}, err
		}
		reading := options(v)
		reading.Greys = saved.Origin.Greys
		parts, err := parts(t.Library, reading, stage(t, 0, 0.4))
		if err != nil {
			return table.Result{}, err
		}
		if len(parts) == 0 {
			parts = append(parts, example(options(v)))
		}
		return answer(saved, parts, t)
	}}, nil
}

func answer(saved modelfile.File, parts []imageset.Part, t *lab.Task) (table.Result, error) {
	r := newReport(saved.Model.Classes(), parts)
	for k, part := range parts {
		if part.Kind == imageset.Table {
			r.files.Add(part.File.Name, string(part.Kind), 0, 0, 0, "")
			continue
		} else if part.Err != nil {
			continue
		}
		n := float64(len(parts))
		part.Set = part.Seen(saved.Form())
		scores, err := assets.Score(saved.For(part.Tones), part.Set, stage(t, 0.4, 1).Stage(float64(k)/n, float64(k+1)/n))
		if err != nil {
			return table.Result{}, err
		}
		r.add(part, scores)
	}
	result := table.Of(r.files)
	if r.answers.Len() > 0 {
		byClass, confusion := tallyTables(r.tally, r.classes, classesTable, confusionTable)
		result = table.Of(r.answers, r.files, byClass, confusion, r.preview).With("preview", r.pixels)
	}
	if r.sheets.count > 0 {
		result.Append(table.Of(r.sheets.boxes, r.sheets.pictures))
		result = result.With("pictures", r.sheets.ink)
	}
	return result.WithProblems("answers", faults(parts)...), nil
}

// previews is the most images that are shown.
const previews = 42

// report gathers a model's answers, file by file.
type report struct {
	classes                 []string
	answers, files, preview *table.Table
	tally                   *imageset.Tally
	sheets                  sheets
	pixels                  []byte // of the preview
	share                   int    // of the preview, for each file of several images
	wanted, offered         int    // images for the preview: from all the files, and from those so far
}

func newReport(classes []string, parts []imageset.Part) *report {
	r := &report{
		classes: classes, tally: imageset.NewTally(classes),
		answers: answersTable.New(classes...),
		files:   filesTable.New(),
		preview: previewTable.New(),
		sheets:  sheets{boxes: boxesTable.New(), pictures: picturesTable.New()},
	}
	singles, sets := 0, 0
	for _, part := range parts {
		if part.Set.Len() == 1 {
			singles++
		} else if part.Set.Len() > 1 {
			sets++
		}
	}
	r.share = max(1, (previews-singles)/max(1, sets))
	for _, part := range parts {
		r.wanted += min(r.share, part.Set.Len())
	}
	return r
}

func (r *report) add(part imageset.Part, scores []float32) {
	name, set, first := part.File.Name, part.Set, r.answers.Len()
	for own := range slices.Chunk(scores, len(r.classes)) {
		row := []any{name, part.Index(r.answers.Len() - first), r.classes[model.Best(own)]}
		for _, score := range own {
			row = append(row, score)
		}
		r.answers.Add(row...)
	}
	predictions, matches := r.answers.Texts("prediction")[first:], imageset.Match(set.Classes, r.classes)
	r.sheets.add(part, predictions)
	// The preview spreads over each file, and over the files: both may be sorted by class.
	shown := min(r.share, set.Len())
	for k := range shown {
		if r.offered++; r.preview.Len()*r.wanted >= r.offered*previews {
			continue
		}
		i := k * set.Len() / shown
		r.preview.Add(name, part.Index(i), predictions[i], label(set, i, matches, r.classes))
		r.pixels = append(r.pixels, set.Image(i)...)
	}
	only := ""
	if set.Len() == 1 {
		only = predictions[0]
	}
	correct, labelled := r.tally.Add(set, scores)
	r.files.Add(name, string(part.Kind), set.Len(), labelled, correct, only)
}

// label returns an image's label as the model would name it, or "".
func label(set dataset.Set, i int, matches []int, classes []string) string {
	switch {
	case set.Labels == nil:
		return ""
	case matches[set.Labels[i]] >= 0:
		return classes[matches[set.Labels[i]]]
	}
	return set.Classes[set.Labels[i]]
}

// tallyTables returns the accuracy by class, and the confusion matrix's cells that are not 0.
func tallyTables(tally *imageset.Tally, classes []string, byClassShape, confusionShape table.Shape) (byClass, confusion *table.Table) {
	byClass = byClassShape.New()
	confusion = confusionShape.New()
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
