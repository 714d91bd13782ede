package lab

import (
	"fmt"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/kernel"
	"example.com/polylab/core/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/core/table"
	"example.com/polylab/core/training"
)

func trainExperiment() Experiment {
	paper := pixelreg.PaperRecipe()
	return Experiment{
		Name:    "train",
		Summary: "How does least squares learn digits?",
		Params: []link.Param{
			link.Choice("data", "the data set", dataset.Bundled...),
			link.Int("batches", "batches that are fitted and averaged", paper.Batches, 1, 200).At(1, 2, 5, 10, 20, 50, 100, 200),
			link.Int("size", "images in a batch", paper.Size, 10, 4000).At(10, 30, 100, 300, 500, 1000, 2000, 4000),
			link.Int("filter", "side of the window within which pixels are multiplied", paper.Filter, 1, pixelreg.MaxFilter),
			link.Choice("models", "the models that race", training.Kinds...).List("poly2,poly4,cnn", len(training.Kinds)),
			link.Int("images", "training images in the race", 4000, 100, dataset.Train.Len()).At(100, 300, 1000, 2000, 4000, 8000, 20000, 60000),
			link.Seed(),
		},
		Studies: []Study{
			{Name: "recipe", Uses: []string{"data", "batches", "size", "filter", "seed"}, Tables: []string{"curve", "confusion", "mistakes", "coefficients"}, Plan: planTrainRecipe},
			trainRace("poly2"), trainRace("poly4"), trainRace("cnn"),
		},
	}
}

// planTrainRecipe lays out the paper's Figure 1. A task fits one batch and
// scores the test images with that fit alone.
func planTrainRecipe(v link.Values) (Plan, error) {
	data := v.Text("data")
	recipe := pixelreg.Recipe{Batches: v.Int("batches"), Size: v.Int("size"), Filter: v.Int("filter"), Seed: v.Int("seed")}
	return Plan{
		Needs: trainAssets(data, dataset.Train.Len()),
		Tasks: recipe.Batches, Seconds: float64(recipe.Batches) * trainBatchSeconds(recipe.Size),
		Run: func(t *Task) (table.Result, error) {
			train, test, err := trainSets(t.Library, data, dataset.Train.Len())
			if err != nil {
				return table.Result{}, err
			}
			fit := pixelreg.FitBatch(train.Pick(recipe.Batch(t.Index, train.Len())), recipe.Filter)
			scores, err := trainScores(fit, test, func() error { return t.Progress(0.5) })
			part := table.Result{}.With("scores", table.PackFloats(scores))
			return part.With("fit", trainPack(fit.Tensors())), err
		},
		Merge: func(lib *Library) (Merger, error) {
			test, err := lib.Images(data, dataset.Test, dataset.Test.Len())
			return &trainAverage{
				recipe: recipe, data: data, test: test,
				sums:  make([]float32, test.Len()*len(test.Classes)),
				curve: table.New("curve", "batch", "single", "averaged"),
			}, err
		},
	}, nil
}

// trainBatchSeconds is about how long one batch takes: its test, its Gram matrix and the solve.
func trainBatchSeconds(size int) float64 {
	n := float64(size) / 1000
	return 0.1 + 0.2*n*n + 0.04*n*n*n
}

func trainAssets(data string, images int) []string {
	return append(dataset.Train.Assets(data, images), dataset.Test.Assets(data, dataset.Test.Len())...)
}

// trainSets returns some of the training images and all the test images.
func trainSets(lib *Library, data string, images int) (train, test dataset.Set, err error) {
	if train, err = lib.Images(data, dataset.Train, images); err == nil {
		test, err = lib.Images(data, dataset.Test, dataset.Test.Len())
	}
	return train, test, err
}

// trainScores scores a set in pieces, and asks before each whether to go on.
func trainScores(m model.Classifier, set dataset.Set, proceed func() error) ([]float32, error) {
	piece := 2000
	if m.Kind() != "poly2" {
		piece = scorePiece
	}
	return scoreInPieces(m, set, piece, func(float64) error { return proceed() })
}

func trainAccuracy(scores []float32, set dataset.Set) float64 {
	return float64(model.Correct(scores, set.Labels)) / float64(set.Len())
}

// trainAverage averages the batches' fits. Scores are linear in the
// coefficients, so the average's scores are the mean of the fits' scores, and
// no image is scored twice.
type trainAverage struct {
	recipe  pixelreg.Recipe
	data    string
	test    dataset.Set
	average pixelreg.Average
	sums    []float32
	curve   *table.Table
}

func (a *trainAverage) Add(part table.Result) error {
	fit, err := trainUnpack(a.test.Classes, part.Blobs["fit"])
	if err != nil {
		return err
	}
	a.average.Add(fit)
	scores := table.UnpackFloats(part.Blobs["scores"])
	kernel.Axpy(1, scores, a.sums)
	a.curve.Add(a.curve.Len()+1, trainAccuracy(scores, a.test), trainAccuracy(a.sums, a.test))
	return nil
}

// trainPack and trainUnpack carry a fit from a task to the merger: its weights, then its constants.
func trainPack(tensors []model.Tensor) []byte {
	return table.PackFloats(slices.Concat(tensors[0].Data, tensors[1].Data))
}

func trainUnpack(classes []string, blob []byte) (*pixelreg.Poly2, error) {
	numbers, n := table.UnpackFloats(blob), len(classes)
	weights, bias := numbers[:len(numbers)-n], numbers[len(numbers)-n:]
	return pixelreg.Poly2FromTensors(classes, []model.Tensor{
		{Name: "weights", Shape: []int{n, len(weights) / n}, Data: weights},
		{Name: "bias", Shape: []int{n}, Data: bias},
	})
}

// Result gives the curve so far. At the end it adds the confusion matrix, the
// worst mistakes, the coefficients as pictures, and the model itself.
func (a *trainAverage) Result(done bool) (table.Result, error) {
	if !done {
		return table.Of(a.curve), nil
	}
	m, scores := a.average.Model(), slices.Clone(a.sums)
	kernel.Scale(1/float32(a.recipe.Batches), scores)
	mistakes, pixels := trainMistakes(scores, a.test)
	result := table.Of(a.curve, trainConfusion(a.sums, a.test), mistakes, trainCoefficients(m, a.test)).With("mistakes", pixels)
	return keepModel(result, "train-poly2", m, modelfile.Origin{
		Data: a.data, Images: dataset.Train.Len(), Seed: a.recipe.Seed,
		Settings: fmt.Sprintf("batches=%d&size=%d&filter=%d", a.recipe.Batches, a.recipe.Size, a.recipe.Filter),
		Tested:   a.test.Len(), Correct: model.Correct(a.sums, a.test.Labels),
	})
}
