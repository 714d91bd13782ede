// Package train fits the paper's polynomial batch by batch, and races the kinds of classifier.
package train

import (
	"fmt"
	"slices"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/core/progress"
	"example.com/polylab/core/training"
	"example.com/polylab/internal/kernel"
)

// Experiment returns the chapter's computation.
func Experiment() lab.Experiment {
	paper, kinds := pixelreg.PaperRecipe(), training.Names()
	images, _ := dataset.Largest()
	studies := []lab.Study{{
		Name: "recipe", Uses: []string{"data", "batches", "size", "filter", "seed"},
		Tables: []table.Shape{curveTable, confusionTable, mistakesTable, coefficientsTable}, Plan: planRecipe,
	}}
	for _, kind := range training.Kinds {
		studies = append(studies, race(kind))
	}
	return lab.Experiment{
		Name:    "train",
		Summary: "How does least squares learn digits?",
		Params: []link.Param{
			link.Choice("data", "the data set", dataset.Names()...),
			link.Int("batches", "batches that are fitted and averaged", paper.Batches, 1, 200).At(1, 2, 5, 10, 20, 50, 100, 200),
			link.Int("size", "images in a batch", paper.Size, 10, 4000).At(10, 30, 100, 300, 500, 1000, 2000, 4000),
			link.Int("filter", "side of the window within which pixels are multiplied", paper.Filter, 1, pixelreg.MaxFilter),
			link.Choice("models", "the models that race", kinds...).List(strings.Join(kinds, ","), len(kinds)),
			link.Int("images", "training images in the race", 4000, 100, images).At(100, 300, 1000, 2000, 4000, 8000, 20000, float64(images)),
			link.Seed(),
		},
		Studies: studies,
	}
}

// planRecipe lays out the paper's Figure 1. A task fits one batch and scores the test images with
// that fit alone. The batches are dealt shard by shard, so the curve starts before most have arrived.
func planRecipe(v link.Values) (lab.Plan, error) {
	data := dataset.Named(v.Text("data"))
	recipe := pixelreg.Recipe{Batches: v.Int("batches"), Size: v.Int("size"), Filter: v.Int("filter"), Seed: v.Int("seed")}
	batch := func(task int) dataset.Batch { return data.Train().Deal(task, recipe.Size, recipe.Seed) }
	tested := data.Test().Assets(data.Test().Len())
	plan := lab.Plan{
		Tasks: recipe.Batches, Seconds: float64(recipe.Batches) * batchSeconds(recipe.Size), Memory: batchBytes(recipe.Size),
		Run: func(t *lab.Task) (table.Result, error) {
			images, err := assets.Batch(t.Library, batch(t.Index))
			if err != nil {
				return table.Result{}, err
			}
			test, err := testSet(t.Library, data)
			if err != nil {
				return table.Result{}, err
			}
			fit := pixelreg.FitBatch(images, recipe.Filter)
			scores, err := assets.Score(fit, test, progress.Func(t.Progress).Stage(0.5, 1))
			part := table.Result{}.With("scores", table.PackFloats(scores))
			return part.With("fit", pack(fit.Tensors())), err
		},
		Merge: func(lib *lab.Library) (lab.Merger, error) {
			test, err := testSet(lib, data)
			return &average{
				recipe: recipe, data: data, test: test,
				sums:  make([]float32, test.Len()*len(test.Classes)),
				curve: curveTable.New(),
			}, err
		},
	}
	return plan.Reading(func(task int) []string { return slices.Concat(batch(task).Assets(), tested) }), nil
}

// batchSeconds is about how long one batch takes: its test, its Gram matrix and the solve.
func batchSeconds(size int) float64 {
	n := float64(size) / 1000
	return 0.06 + 0.1*n*n + 0.04*n*n*n
}

// batchBytes is about what one batch works in: the images, then its Gram matrix and half as much for the factor.
func batchBytes(size int) int { return 20e6 + 13*size*size }

func testSet(lib *lab.Library, data *dataset.Source) (dataset.Set, error) {
	return assets.Images(lib, data.Test(), data.Test().Len())
}

func accuracy(scores []float32, set dataset.Set) float64 {
	return float64(model.Correct(scores, set.Labels)) / float64(set.Len())
}

// average averages the batches' fits. Scores are linear in the
// coefficients, so the average's scores are the mean of the fits' scores, and
// no image is scored twice.
type average struct {
	recipe  pixelreg.Recipe
	data    *dataset.Source
	test    dataset.Set
	average pixelreg.Average
	sums    []float32
	curve   *table.Table
}

func (a *average) Add(part table.Result) error {
	fit, err := unpack(a.test.Classes, part.Blobs["fit"])
	if err != nil {
		return err
	}
	a.average.Add(fit)
	scores := table.UnpackFloats(part.Blobs["scores"])
	kernel.Axpy(1, scores, a.sums)
	a.curve.Add(a.curve.Len()+1, accuracy(scores, a.test), accuracy(a.sums, a.test))
	return nil
}

// pack and unpack carry a fit from a task to the merger: its weights, then its constants.
func pack(tensors []model.Tensor) []byte {
	return table.PackFloats(slices.Concat(tensors[0].Data, tensors[1].Data))
}

func unpack(classes []string, blob []byte) (*pixelreg.Poly2, error) {
	numbers, n := table.UnpackFloats(blob), len(classes)
	weights, bias := numbers[:len(numbers)-n], numbers[len(numbers)-n:]
	return pixelreg.Poly2FromTensors(classes, []model.Tensor{
		{Name: "weights", Shape: []int{n, len(weights) / n}, Data: weights},
		{Name: "bias", Shape: []int{n}, Data: bias},
	})
}

// Result gives the curve so far. At the end it adds the confusion matrix, the
// worst mistakes, the coefficients as pictures, and the model itself.
func (a *average) Result(done bool) (table.Result, error) {
	if !done {
		return table.Of(a.curve), nil
	}
	m, scores := a.average.Model(), slices.Clone(a.sums)
	kernel.Scale(1/float32(a.recipe.Batches), scores)
	mistakes, pixels := mistakes(scores, a.test, a.data.Test())
	result := table.Of(a.curve, confusion(a.sums, a.test), mistakes, coefficients(m, a.test)).With("mistakes", pixels)
	return assets.Keep(result, "train-"+m.Kind(), m, modelfile.Origin{
		Data: a.data.Name, Images: min(a.recipe.Batches*a.recipe.Size, a.data.Train().Len()), Seed: a.recipe.Seed,
		Settings: fmt.Sprintf("batches=%d&size=%d&filter=%d", a.recipe.Batches, a.recipe.Size, a.recipe.Filter),
		Tested:   a.test.Len(), Correct: model.Correct(a.sums, a.test.Labels),
	})
}
