package lab

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/fault"
	"example.com/polylab/core/imageset"
	"example.com/polylab/core/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/table"
	"example.com/polylab/core/training"
)

// yoursLabelled returns the visitor's images that have labels.
func yoursLabelled(parts []imageset.Part) (dataset.Set, error) {
	var sets []dataset.Set
	for _, part := range parts {
		if part.Err == nil {
			sets = append(sets, part.Set)
		}
	}
	return imageset.Labelled(sets)
}

// yoursHeldOut returns the visitor's labelled images that training does not see.
// The plan needs link.LocalFiles.
func yoursHeldOut(lib *Library, transpose bool) (dataset.Set, error) {
	return Remember(lib, "yours/held-out", fmt.Sprint(transpose), []string{link.LocalFiles}, func() (dataset.Set, error) {
		parts, err := yoursParts(lib, imageset.Options{Transpose: transpose}, func(float64) error { return nil })
		if err != nil {
			return dataset.Set{}, err
		}
		for _, part := range parts {
			if part.Err != nil && len(parts) == 1 {
				return dataset.Set{}, part.Err
			}
		}
		set, err := yoursLabelled(parts)
		if err != nil {
			return set, err
		}
		if _, set = imageset.HoldOut(set); set.Len() == 0 {
			return set, fault.Errorf("no class has 5 images, so none is held out to test on")
		}
		return set, nil
	})
}

func yoursPlanTraining(v link.Values) (Plan, error) {
	return Plan{Needs: []string{link.LocalFiles}, Tasks: 1, Run: func(t *Task) (table.Result, error) {
		parts, err := yoursParts(t.Library, yoursOptions(v), yoursStage(t, 0, 0.1))
		if err != nil || !slices.ContainsFunc(parts, func(p imageset.Part) bool { return p.Set.Labels != nil }) {
			return table.Result{}, err
		}
		set, err := yoursLabelled(parts)
		if err != nil {
			return table.Result{}, err
		}
		origin := modelfile.Origin{Seed: v.Int("seed")}
		for _, part := range parts {
			if part.Set.Labels != nil && origin.Data == "" {
				origin.Data = filepath.Base(part.File.Name)
			}
		}
		return yoursTrain(v.Text("kind"), set, origin, t)
	}}, nil
}

func yoursTrain(kind string, set dataset.Set, origin modelfile.Origin, t *Task) (table.Result, error) {
	train, heldOut := imageset.HoldOut(set)
	progress := yoursStage(t, 0.1, 0.95)
	m, err := training.Train(kind, train, origin.Seed, func(done float64, _ func() model.Classifier) error { return progress(done) })
	if err != nil {
		return table.Result{}, err
	}
	scores, err := scoreInPieces(m, heldOut, scorePiece, yoursStage(t, 0.95, 1))
	if err != nil {
		return table.Result{}, err
	}
	origin.Images = train.Len()
	tally := imageset.NewTally(m.Classes())
	correct, images := tally.Add(heldOut, scores)
	low, high := model.Wilson(correct, images)
	summary := table.New("training", "model", "classes", "train_images", "test_images", "accuracy", "low", "high").
		Add(kind, len(set.Classes), train.Len(), images, float64(correct)/float64(images), low, high)
	byClass, confusion := yoursTally(tally, m.Classes(), "held_out", "held_out_confusion")
	// The file's name is in the model's, so that training on other files does not replace it.
	stem, _, _ := strings.Cut(origin.Data, ".")
	return keepModel(table.Of(summary, byClass, confusion), "yours-"+stem+"-"+kind, m, origin)
}
