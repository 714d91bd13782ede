package yours

import (
	"fmt"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/progress"
	"example.com/polylab/core/training"
	"example.com/polylab/internal/fault"
)

// lesson reads the visitor's files to learn from, and says whether they are photographs.
// The images are the caller's to reorder: none are remembered, so a large set is held once.
func lesson(lib *lab.Library, options imageset.Options, report progress.Func) (parts []imageset.Part, greys bool, err error) {
	files, err := files(lib, report)
	if err != nil {
		return nil, false, err
	}
	options.Greys, options.Joined = imageset.Photographs(files), true
	if parts, err = imageset.ByRows(slices.Collect(imageset.Read(files, options))); err != nil {
		return nil, false, err
	}
	return parts, options.Greys, report.Tell(1)
}

// Split returns the visitor's labelled images, shuffled: those to train on, and those that training does not see.
// The plan needs link.LocalFiles.
func Split(lib *lab.Library, transpose bool) (train, heldOut dataset.Set, err error) {
	parts, _, err := lesson(lib, imageset.Options{Transpose: transpose}, nil)
	if err != nil {
		return train, heldOut, err
	}
	if len(parts) == 1 && parts[0].Err != nil {
		return train, heldOut, parts[0].Err
	}
	set, err := imageset.Labelled(parts)
	if err != nil {
		return train, heldOut, err
	}
	if train, heldOut = imageset.HoldOutInPlace(set); heldOut.Len() == 0 {
		err = fault.Errorf("no class has 5 different images, so none is held out to test on")
	}
	return train, heldOut, err
}

// HeldOut returns the second set of [Split], and keeps it.
func HeldOut(lib *lab.Library, transpose bool) (dataset.Set, error) {
	return lab.Remember(lib, "yours/held-out", fmt.Sprint(transpose), []string{link.LocalFiles}, func() (dataset.Set, error) {
		_, heldOut, err := Split(lib, transpose)
		heldOut.Images = slices.Clone(heldOut.Images) // or they would keep the training images
		return heldOut, err
	})
}

// Tones returns the tones in which most of those images were stored.
func Tones(lib *lab.Library, transpose bool) (tones dataset.Tones) {
	parts, _ := parts(lib, imageset.Options{Transpose: transpose}) // HeldOut reports it
	most := 0
	for _, part := range parts {
		if len(part.Set.Labels) > most {
			most, tones = len(part.Set.Labels), part.Tones
		}
	}
	return tones
}

func planTraining(v link.Values) (lab.Plan, error) {
	return lab.Plan{Needs: []string{link.LocalFiles}, Tasks: 1, Run: func(t *lab.Task) (table.Result, error) {
		parts, greys, err := lesson(t.Library, options(v), stage(t, 0, 0.1))
		if err != nil || !slices.ContainsFunc(parts, func(p imageset.Part) bool { return p.Set.Labels != nil }) {
			return table.Result{}, err
		}
		return trainOn(parts, greys, v, t)
	}}, nil
}

func trainOn(parts []imageset.Part, greys bool, v link.Values, t *lab.Task) (table.Result, error) {
	set, err := imageset.Labelled(parts)
	if err != nil {
		return table.Result{}, err
	}
	source, stem := imageset.Source(parts), imageset.Stem(parts) // so that the parts can be freed
	train, heldOut := imageset.HoldOutInPlace(set)
	kind := v.Text("kind")
	m, err := training.Train(kind, train, v.Int("seed"), model.Watch(stage(t, 0.1, 0.95)))
	if err != nil {
		return table.Result{}, err
	}
	scores, err := assets.Score(m, heldOut, stage(t, 0.95, 1))
	if err != nil {
		return table.Result{}, err
	}
	tally := imageset.NewTally(m.Classes())
	correct, tested := tally.Add(heldOut, scores)
	origin := modelfile.Origin{
		Data: source, Images: train.Len(), Seed: v.Int("seed"), Tested: tested, Correct: correct,
		Whole: !train.Framed(), Greys: greys,
	}
	if v.On("transpose") {
		origin.Settings = "transpose=yes"
	}
	low, high := model.Wilson(correct, tested)
	repeats := set.Len() - train.Len() - tested
	summary := trainingTable.New().
		Add(kind, len(set.Classes), train.Len(), tested, float64(correct)/float64(tested), low, high, repeats, len(tally.Untested()))
	byClass, confusion := tallyTables(tally, m.Classes(), heldOutTable, heldOutConfusionTable)
	return assets.Keep(table.Of(summary, byClass, confusion), "yours-"+stem+"-"+kind, m, origin)
}
