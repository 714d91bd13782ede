// Package yours reads, fits and learns the visitor's own files.
package yours

import (
	"io"
	"strings"

	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/progress"
	"example.com/polylab/core/tablefit"
	"example.com/polylab/core/training"
	"example.com/polylab/core/zoo"
)

// Experiment returns the chapter's computation.
func Experiment() lab.Experiment {
	return lab.Experiment{
		Name:    "yours",
		Summary: "Does it work on my data?",
		Params: []link.Param{
			link.Choice("model", "the model that reads your images", append(zoo.Names(), zoo.Yours)...),
			link.Switch("transpose", "swap each image's rows and columns, as EMNIST needs").Within(link.LocalFiles),
			link.Choice("kind", "the kind of model to train on your images", training.Names()...),
			link.Text("sheet", "the name of the file to fit; by default the first table", "").Within(link.LocalFiles),
			link.Text("target", "the column to predict; by default the last of numbers, or a last one headed class, species or the like", "").Within(link.LocalFiles),
			link.Text("inputs", "the columns to predict it from; by default all the others", "").List("", 250).Within(link.LocalFiles),
			link.Text("header", "the line that names a table's columns, or none", "auto").Within(link.LocalFiles),
			link.Text("types", "columns' types, each as COLUMN=number, category, date, dmy, mdy or text", "").List("", 250).Within(link.LocalFiles),
			link.Text("predict", "the name of a file whose rows to predict; by default the table's own with no target", "").Within(link.LocalFiles),
			link.Int("degree", "the degree of the polynomial for a table", 2, 1, tablefit.MaxDegree).At(1, 2, 3, 4, 5, 6, 7, 8, 9, 10),
			link.Choice("decimal", "the decimal mark, where a number like 1,234 leaves doubt", "auto", "point", "comma").Within(link.LocalFiles),
			link.Seed(),
		},
		Studies: []lab.Study{
			{Name: "answers", Uses: []string{"model", "transpose", "decimal"}, Tables: []table.Shape{answersTable, filesTable, classesTable, confusionTable, previewTable, boxesTable, picturesTable}, Plan: planAnswers},
			{
				Name: "fit", Uses: append([]string{"seed"}, modelParams...),
				Tables: []table.Shape{
					tablefit.TermsTable, tablefit.ValidationTable, tablefit.PredictionsTable, tablefit.ComparisonTable, formulaTable, fitTable, columnsTable, sheetsTable,
					linesTable, cellsTable, codeTable, axesTable, curveTable, surfaceTable, tablefit.ClassTermsTable, fitClassesTable, fitConfusionTable,
				}, Plan: planFit,
			},
			{Name: "predict", Uses: append([]string{"predict"}, modelParams...), Tables: []table.Shape{forecastTable, typedTable, typedAnswerTable}, Plan: planPredict},
			{Name: "training", Uses: []string{"kind", "transpose", "decimal", "seed"}, Tables: []table.Shape{trainingTable, heldOutTable, heldOutConfusionTable}, Plan: planTraining},
			{Name: "trial", Tables: []table.Shape{trialTable, trialPreviewTable}, Plan: planTrial},
		},
	}
}

// files returns the visitor's files. Reading them is reported, and fails if the report does.
func files(lib *lab.Library, report progress.Func) ([]userfile.File, error) {
	return filesOf(lib, link.LocalFiles, report)
}

func filesOf(lib *lab.Library, asset string, report progress.Func) ([]userfile.File, error) {
	given, err := lib.Files(asset)
	meter := &meter{report: report}
	files := make([]userfile.File, len(given))
	for i, f := range given {
		meter.total += 3*f.Size + 1 // a sheet is read to count its lines, to sample them, and to parse them
		files[i] = userfile.File{Name: f.Name, Size: f.Size, Member: strings.Contains(f.Name, "/"), Open: func() (io.ReadCloser, error) {
			r, err := f.Open()
			return metered{r, meter}, err
		}}
	}
	return files, err
}

type meter struct {
	read, total int64
	report      progress.Func
}

type metered struct {
	io.ReadCloser
	meter *meter
}

func (r metered) Read(p []byte) (int, error) {
	const step = 512 << 10
	n, err := r.ReadCloser.Read(p)
	m := r.meter
	if m.read += int64(n); m.read%step < int64(n) || err != nil {
		if stop := m.report.Tell(min(1, float64(m.read)/float64(m.total))); stop != nil {
			return 0, stop
		}
	}
	return n, err
}

// stage returns the progress of the part from..to of a task.
func stage(t *lab.Task, from, to float64) progress.Func {
	return progress.Func(t.Progress).Stage(from, to)
}
