package lab

import (
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
	"example.com/polylab/core/training"
)

func noiseExperiment() Experiment {
	var kinds, sliders []string
	for _, k := range noiseKinds() {
		kinds, sliders = append(kinds, k.name), append(sliders, k.param)
	}
	sample := []string{"images", "seed"}
	lineup := slices.Concat(sample, []string{"data", "models", "mine", "transpose", "target"})
	twins := slices.Concat(sample, []string{"data", "kind"})
	return Experiment{
		Name:    "noise",
		Summary: "Which breaks first, the polynomial or the CNN?",
		Params: []link.Param{
			link.Choice("data", "the data set; yours is the held-out part of your own images", "mnist", "fashion", "yours"),
			link.Choice("kind", "the corruption that the curves sweep", kinds...),
			link.Int("images", "test images behind each point", 2000, 100, dataset.Test.Len()).At(100, 500, 2000, 4000, 10000),
			link.Choice("models", "the bundled models to compare", training.Kinds...).List("poly2,poly4,cnn", len(training.Kinds)),
			link.Switch("mine", "add your own model"),
			link.Choice("target", "whose gradient the worst case follows: each model's own, or one model's for all", append([]string{"each"}, training.Kinds...)...),
			link.Switch("transpose", "swap the rows and columns of your own images"),
			link.Float("sigma", "on the wall, the standard deviation of Gaussian noise", 0.2, 0, 1).At(0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.8, 1),
			link.Int("area", "on the wall, the area of a black patch in pixels", 0, 0, 400).At(0, 10, 25, 40, 55, 75, 100, 150, 200, 300, 400),
			link.Int("shift", "on the wall, a shift in pixels", 0, 0, 10),
			link.Int("angle", "on the wall, a rotation in degrees", 0, 0, 180).At(0, 5, 10, 15, 20, 30, 45, 60, 90, 135, 180),
			link.Int("budget", "on the wall, the grey levels of 255 by which the worst case may move a pixel", 0, 0, 64).At(0, 2, 4, 8, 12, 16, 24, 32, 48, 64),
			link.Int("tile", "the tile of the wall that is enlarged", 1, 1, noiseTiles),
			link.Seed(),
		},
		Studies: []Study{
			{Name: "curves", Uses: append(slices.Clone(lineup), "kind"), Tables: []string{"curves", "crossing", "sample"}, Plan: planNoiseCurves},
			{Name: "wall", Uses: slices.Concat(lineup, sliders), Tables: []string{"tiles", "scores", "pairs"}, Plan: planNoiseWall},
			{Name: "paper", Uses: sample, Tables: []string{"paper", "paper_crossing"}, Plan: planNoisePaper},
			{Name: "seeds", Uses: twins, Tables: []string{"seeds", "seeds_crossing"}, Plan: planNoiseSeeds},
			{Name: "noisy", Uses: twins, Tables: []string{"noisy", "noisy_crossing"}, Plan: planNoiseNoisy},
			{Name: "drawing", Uses: []string{"data", "models", "mine", "target", "kind", "seed"}, Tables: []string{"drawing"}, Plan: planNoiseDrawing},
		},
	}
}

// noiseKind is one way to corrupt an image.
type noiseKind struct {
	name string
	// param is its slider on the wall.
	param string
	// levels are the strengths at which the curves measure it.
	levels []float64
	// corrupt is nil for the worst case, which depends on the model.
	corrupt dataset.Corruption
}

// noiseKinds lists the corruptions. The first two are the paper's.
func noiseKinds() []noiseKind {
	return []noiseKind{
		{"gaussian", "sigma", []float64{0, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5}, dataset.Gaussian},
		{"patch", "area", []float64{0, 25, 55, 75, 100, 150, 200}, dataset.Patch},
		{"shift", "shift", []float64{0, 1, 2, 3, 4, 5}, dataset.Shift},
		{"rotate", "angle", []float64{0, 10, 20, 30, 45, 60}, dataset.Rotate},
		{"worst", "budget", []float64{0, 4, 8, 16, 24, 32, 48}, nil},
	}
}

func noiseKindNamed(name string) noiseKind {
	kinds := noiseKinds()
	return kinds[slices.IndexFunc(kinds, func(k noiseKind) bool { return k.name == name })]
}

// apply returns a corrupted copy of some images. An image's random stream
// depends on its number alone, so it gets the same corruption, weaker or
// stronger, at every level and for every model.
// The kinds' initials keep their streams apart.
func (k noiseKind) apply(clean noiseImages, level float64, seed int) dataset.Set {
	set := clean.Set
	set.Images = make([]uint8, len(clean.Images))
	for i := range set.Len() {
		k.corrupt(set.Image(i), clean.Image(i), level, seeded.New(seed, int(k.name[0]), clean.numbers[i]))
	}
	return set
}

// views returns the images that each contestant is shown. All see the same,
// except in a worst case that is aimed at each in turn.
func (k noiseKind) views(field noiseField, images noiseImages, level float64, seed int) []dataset.Set {
	set := images.Set
	switch {
	case k.corrupt != nil:
		set = k.apply(images, level, seed)
	case field.target != nil:
		set = field.target.attack(set, int(level))
	default:
		var views []dataset.Set
		for _, c := range field.contestants {
			views = append(views, c.attack(set, int(level)))
		}
		return views
	}
	return slices.Repeat([]dataset.Set{set}, len(field.contestants))
}

// noiseContestant is a model that knows every class of the images.
type noiseContestant struct {
	model.Classifier
	name    string
	classes []string
}

// Classes names the model's classes, as the images do where they have them too.
func (c noiseContestant) Classes() []string { return c.classes }

// relabel returns a set with its classes numbered as c numbers them.
func (c noiseContestant) relabel(set dataset.Set) dataset.Set {
	labels := make([]uint8, set.Len())
	for i, label := range set.Labels {
		labels[i] = uint8(slices.Index(c.Classes(), set.Classes[label]))
	}
	return dataset.Set{Images: set.Images, Labels: labels, Classes: c.Classes()}
}

func (c noiseContestant) attack(set dataset.Set, budget int) dataset.Set {
	set.Images = model.Attack(c, c.relabel(set), budget).Images
	return set
}

// right says which images of a set c classifies correctly.
func (c noiseContestant) right(set dataset.Set) (right []bool) {
	for row := range slices.Chunk(c.Scores(set.Images), len(c.Classes())) {
		right = append(right, c.Classes()[model.Best(row)] == set.Classes[set.Labels[len(right)]])
	}
	return right
}
