package lab

import (
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/link"
	"example.com/polylab/core/reading"
	"example.com/polylab/core/table"
)

// The page's pad calls package reading itself; these studies serve the command line.
func drawExperiment() Experiment {
	return Experiment{
		Name:    "draw",
		Summary: "What do the models make of one image, and why?",
		Params: []link.Param{
			link.Choice("data", "the drawing on the pad, or a data set to take a test image from", "drawing", "mnist", "fashion"),
			link.Int("image", "index of the test image", 0, 0, dataset.Test.Len()-1),
			link.Choice("trained", "digit models trained on MNIST and synthetic drawings, or on MNIST alone", "pen", "mnist"),
			link.Text("why", "class to explain; by default each model's own answer", "").Within("data"),
			link.Text("not", "class to contrast it with", "").Within("data"),
		},
		Studies: []Study{
			{Name: "answers", Uses: []string{"data", "image", "trained"}, Tables: []string{"scores", "answers", "verdict"},
				Plan: drawPlan(func(readers []reading.Reader, image []uint8, truth string, _ link.Values) (table.Result, error) {
					return reading.Answer(readers, image, truth), nil
				})},
			{Name: "reasons", Uses: []string{"data", "image", "trained", "why", "not"}, Tables: []string{"sums", "parts", "pairs", "maps"},
				Plan: drawPlan(func(readers []reading.Reader, image []uint8, _ string, v link.Values) (table.Result, error) {
					return reading.Explain(readers, image, v)
				})},
		},
	}
}

func drawPlan(read func([]reading.Reader, []uint8, string, link.Values) (table.Result, error)) func(link.Values) (Plan, error) {
	return func(v link.Values) (Plan, error) {
		needs := []string{link.LocalDrawing}
		if !reading.FromPad(v) {
			needs[0] = reading.Shard(v)
		}
		for _, name := range reading.Models(v) {
			needs = append(needs, "models/"+name)
		}
		return Plan{Needs: needs, Tasks: 1, Run: func(t *Task) (table.Result, error) {
			var readers []reading.Reader
			for _, name := range reading.Models(v) {
				file, err := t.Library.Model("models/" + name)
				if err != nil {
					return table.Result{}, err
				}
				readers = append(readers, reading.Reader{Name: name, Classifier: file.Model})
			}
			image, truth, err := drawImage(t.Library, v)
			if err != nil {
				return table.Result{}, err
			}
			return read(readers, image, truth, v)
		}}, nil
	}
}

func drawImage(lib *Library, v link.Values) (image []uint8, truth string, err error) {
	if !reading.FromPad(v) {
		return reading.TestImage(v, lib.Open)
	}
	if image, err = lib.drawing(); err == nil && image == nil {
		err = Missing(link.LocalDrawing)
	}
	return image, "", err
}
