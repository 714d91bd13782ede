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
	"example.com/polylab/core/zoo"
)

// parts reads the visitor's files, and keeps no images but those of pictures.
func parts(lib *lab.Library, options imageset.Options) ([]imageset.Part, error) {
	options.Stream = imageset.Discard
	return rememberParts(lib, options, func() ([]imageset.Part, error) {
		files, err := files(lib, nil)
		return slices.Collect(imageset.Read(files, options)), err
	})
}

func rememberParts(lib *lab.Library, options imageset.Options, read func() ([]imageset.Part, error)) ([]imageset.Part, error) {
	variant := fmt.Sprint(options.Greys, options.Transpose, options.Decimal)
	return lab.Remember(lib, "yours/parts", variant, []string{link.LocalFiles}, read)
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
	parts, err := parts(l, options(v))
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
		scored, err := scoreFiles(t, saved, options(v))
		if err != nil {
			return table.Result{}, err
		}
		return answer(saved.Model.Classes(), scored), nil
	}}, nil
}

func answer(classes []string, parts []scoredPart) table.Result {
	r := newReport(classes, parts)
	var problems []error
	for _, part := range parts {
		if part.Kind == imageset.Table {
			r.files.Add(part.File.Name, string(part.Kind), 0, 0, 0, "")
			continue
		}
		if problems = append(problems, part.Faults()...); part.Err == nil {
			r.add(part)
		}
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
	return result.WithProblems("answers", problems...)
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

func newReport(classes []string, parts []scoredPart) *report {
	r := &report{
		classes: classes, tally: imageset.NewTally(classes),
		answers: answersTable.New(classes...),
		files:   filesTable.New(),
		preview: previewTable.New(),
		sheets:  sheets{boxes: boxesTable.New(), pictures: picturesTable.New()},
	}
	singles, sets := 0, 0
	for _, part := range parts {
		if part.Len() == 1 {
			singles++
		} else if part.Len() > 1 {
			sets++
		}
	}
	r.share = max(1, (previews-singles)/max(1, sets))
	for _, part := range parts {
		r.wanted += min(r.share, part.Len())
	}
	return r
}

func (r *report) add(part scoredPart) {
	name, set, scores, first := part.File.Name, part.Set, part.scores, r.answers.Len()
	for own := range slices.Chunk(scores, len(r.classes)) {
		row := []any{name, part.Index(r.answers.Len() - first), r.classes[model.Best(own)]}
		for _, score := range own {
			row = append(row, score)
		}
		r.answers.Add(row...)
	}
	predictions, matches := r.answers.Texts("prediction")[first:], imageset.Match(set.Classes, r.classes)
	r.sheets.add(part.Part, predictions)
	// The preview spreads over each file, and over the files: both may be sorted by class.
	shown := min(r.share, part.Len())
	for k := range shown {
		if r.offered++; r.preview.Len()*r.wanted >= r.offered*previews {
			continue
		}
		i, image := part.sample.near(k * part.Len() / shown)
		r.preview.Add(name, part.Index(i), predictions[i], label(set, i, matches, r.classes))
		r.pixels = append(r.pixels, image...)
	}
	only := ""
	if part.Len() == 1 {
		only = predictions[0]
	}
	correct, labelled := r.tally.Add(set, scores)
	r.files.Add(name, string(part.Kind), part.Len(), labelled, correct, only)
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
