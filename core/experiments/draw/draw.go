// Package draw has several models read one image, explains their answers, and teaches them.
package draw

import (
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/zoo"
)

// Name is the experiment's.
const Name = "draw"

// Experiment returns the chapter's computation. Its studies serve the command line, and its session the pad.
func Experiment() lab.Experiment {
	_, images := dataset.Largest()
	var digits []string
	for _, set := range dataset.TrainingSets() {
		if set.Source == zoo.Reader.Source() {
			digits = append(digits, set.Name)
		}
	}
	return lab.Experiment{
		Name:    Name,
		Session: Session,
		Summary: "What do the models make of one image, and why?",
		Params: []link.Param{
			link.Choice("data", "the drawing on the pad, or a data set to take a test image from", append([]string{fromPad}, zoo.Sources()...)...),
			link.Int("image", "index of the test image", 0, 0, images-1),
			link.Choice("trained", "digit models trained on MNIST and synthetic drawings, or on MNIST alone", digits...),
			link.Text("why", "class to explain; by default each model's own answer", "").Within("data"),
			link.Text("not", "class to contrast it with", "").Within("data"),
			link.Int("unknowns", "coefficients of the puzzle's curves", 22, len(puzzlePoints), 30),
		},
		Studies: []lab.Study{
			{Name: "answers", Uses: []string{"data", "image", "trained"}, Tables: []table.Shape{scoresTable, answersTable, verdictTable},
				Plan: planReading(func(readers []reader, image []uint8, truth string, _ link.Values) (table.Result, error) {
					return answer(readers, nil, image, truth), nil
				})},
			{Name: "reasons", Uses: []string{"data", "image", "trained", "why", "not"}, Tables: []table.Shape{sumsTable, partsTable, pairsTable, mapsTable},
				Plan: planReading(func(readers []reader, image []uint8, _ string, v link.Values) (table.Result, error) {
					return explain(readers, image, v)
				})},
			{Name: "puzzle", Uses: []string{"unknowns"}, Tables: []table.Shape{fitsTable, pointsTable, countsTable}, Plan: planPuzzle},
		},
	}
}

func planReading(read func([]reader, []uint8, string, link.Values) (table.Result, error)) func(link.Values) (lab.Plan, error) {
	return func(v link.Values) (lab.Plan, error) {
		needs := []string{link.LocalDrawing}
		if !FromPad(v) {
			needs[0] = Shard(v)
		}
		for _, id := range Models(v) {
			needs = append(needs, id.Asset())
		}
		return lab.Plan{Needs: needs, Tasks: 1, Run: func(t *lab.Task) (table.Result, error) {
			readers, err := readersAtHand(t.Library, Models(v))
			if err != nil {
				return table.Result{}, err
			}
			image, truth, err := imageOf(t.Library, v)
			if err != nil {
				return table.Result{}, err
			}
			return read(readers, image, truth, v)
		}}, nil
	}
}

func imageOf(lib *lab.Library, v link.Values) (image []uint8, truth string, err error) {
	if !FromPad(v) {
		return testImage(v, lib)
	}
	if image, err = assets.Drawing(lib); err == nil && image == nil {
		err = lab.ErrNoDrawing
	}
	return image, "", err
}
