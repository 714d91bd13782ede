// Package noise corrupts test images, and finds which model breaks first.
package noise

import (
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
	"example.com/polylab/core/zoo"
)

// Experiment returns the chapter's computation.
func Experiment() lab.Experiment {
	var kinds, sliders []string
	for _, k := range corruptions() {
		kinds, sliders = append(kinds, k.name), append(sliders, k.param)
	}
	models := zoo.Kinds()
	_, images := dataset.Largest()
	sample := []string{"images", "seed"}
	lineup := slices.Concat(sample, []string{"data", "models", "mine", "transpose", "target"})
	wall := slices.Concat(lineup, sliders, []string{"tiles"})
	cover := slices.Concat(wall, []string{"tile", "cover", "left", "top"})
	twins := slices.Concat(sample, []string{"data", "kind"})
	return lab.Experiment{
		Name:    "noise",
		Summary: "Which breaks first, the polynomial or the CNN?",
		Params: []link.Param{
			link.Choice("data", "the data set; yours is the held-out part of your own images", append(dataset.Names(), zoo.Yours)...),
			link.Choice("kind", "the corruption that the curves sweep", kinds...),
			link.Int("images", "test images behind each point", 2000, 100, images).At(100, 500, 2000, 4000, float64(images)),
			link.Choice("models", "the bundled models to compare", models...).List(strings.Join(models, ","), len(models)),
			link.Switch("mine", "add your own model"),
			link.Choice("target", "whose gradient the worst case follows: each model's own, or one model's for all", append([]string{"each"}, models...)...),
			link.Switch("transpose", "swap the rows and columns of your own images").Within(link.LocalFiles),
			link.Float("sigma", "on the wall, the standard deviation of Gaussian noise", 0.2, 0, 1).At(0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.8, 1),
			link.Int("area", "on the wall, the area of a black patch in pixels", 0, 0, 400).At(0, 10, 25, 40, 55, 75, 100, 150, 200, 300, 400),
			link.Int("shift", "on the wall, a shift in pixels", 0, 0, 10),
			link.Int("angle", "on the wall, a rotation in degrees", 0, 0, 180).At(0, 5, 10, 15, 20, 30, 45, 60, 90, 135, 180),
			link.Int("budget", "on the wall, the grey levels of 255 by which the worst case may move a pixel", 0, 0, 64).At(0, 2, 4, 8, 12, 16, 24, 32, 48, 64),
			link.Int("tile", "the tile of the wall that is enlarged", 1, 1, mostTiles),
			link.Int("tiles", "how many of the test images the wall shows", fewestTiles, fewestTiles, mostTiles).At(fewestTiles, 120, 240, 480, 960, mostTiles),
			link.Switch("differ", "show only the tiles that one model reads and another does not"),
			link.Int("cover", "the side in pixels of a black square over the enlarged tile", 0, 0, dataset.Side),
			link.Int("left", "the first column under that square", 10, 0, dataset.Side-1),
			link.Int("top", "the first row under that square", 10, 0, dataset.Side-1),
			link.Seed(),
		},
		Studies: []lab.Study{
			{Name: "curves", Uses: append(slices.Clone(lineup), "kind"), Tables: []table.Shape{curvesTable, crossingTable, sampleTable}, Plan: planCurves},
			{Name: "wall", Uses: wall, Tables: []table.Shape{tilesTable, scoresTable, pairsTable}, Plan: planWall},
			{Name: "cover", Uses: cover, Tables: []table.Shape{coveredTable, coveredScoresTable}, Plan: planCover},
			{Name: "paper", Uses: sample, Tables: []table.Shape{paperTable, paperCrossingTable}, Plan: planPaper},
			{Name: "seeds", Uses: twins, Tables: []table.Shape{seedsTable, seedsCrossingTable}, Plan: planSeeds},
			{Name: "noisy", Uses: twins, Tables: []table.Shape{noisyTable, noisyCrossingTable}, Plan: planNoisy},
			{Name: "drawing", Uses: []string{"data", "models", "mine", "target", "kind", "seed"}, Tables: []table.Shape{drawingTable}, Plan: planDrawing},
		},
	}
}

// kind is one way to corrupt an image.
type kind struct {
	name string
	// param is its slider on the wall.
	param string
	// levels are the strengths at which the curves measure it.
	levels []float64
	// prepare is nil for the worst case, which depends on the model.
	prepare preparation
}

// preparation readies the corruption of one image, for any level. Each call of stream starts the same random numbers.
type preparation func(src []uint8, stream func() *rand.Rand) func(dst []uint8, level float64)

// afresh draws a corruption's random numbers again at each level.
func afresh(corrupt dataset.Corruption) preparation {
	return func(src []uint8, stream func() *rand.Rand) func([]uint8, float64) {
		return func(dst []uint8, level float64) { corrupt(dst, src, level, stream()) }
	}
}

// gaussian draws its normal numbers once, since that takes far longer than adding them.
func gaussian(src []uint8, stream func() *rand.Rand) func([]uint8, float64) {
	var normals dataset.Normals
	normals.Draw(stream())
	return func(dst []uint8, sigma float64) { normals.Add(dst, src, sigma) }
}

// corruptions lists the corruptions. The first two are the paper's.
func corruptions() []kind {
	return []kind{
		{"gaussian", "sigma", []float64{0, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5}, gaussian},
		{"patch", "area", []float64{0, 25, 55, 75, 100, 150, 200}, afresh(dataset.Patch)},
		{"shift", "shift", []float64{0, 1, 2, 3, 4, 5}, afresh(dataset.Shift)},
		{"rotate", "angle", []float64{0, 10, 20, 30, 45, 60}, afresh(dataset.Rotate)},
		{"worst", "budget", []float64{0, 4, 8, 16, 24, 32, 48}, nil},
	}
}

func kindNamed(name string) kind {
	kinds := corruptions()
	return kinds[slices.IndexFunc(kinds, func(k kind) bool { return k.name == name })]
}

// corrupter returns a function that makes a corrupted copy of some images. An
// image's random stream depends on its number alone, so it gets the same
// corruption, weaker or stronger, at every level and for every model.
// The kinds' initials keep their streams apart.
func (k kind) corrupter(clean images, seed int) func(level float64) dataset.Set {
	corrupt := make([]func([]uint8, float64), clean.Len())
	for i := range corrupt {
		corrupt[i] = k.prepare(clean.Image(i), func() *rand.Rand { return seeded.New(seed, int(k.name[0]), clean.numbers[i]) })
	}
	return func(level float64) dataset.Set {
		set := clean.Set
		set.Images = make([]uint8, len(clean.Images))
		for i := range set.Len() {
			corrupt[i](set.Image(i), level)
		}
		return set
	}
}

// viewer returns a function that gives the images that each contestant is shown.
// All see the same, except in a worst case that is aimed at each in turn.
func (k kind) viewer(field entrants, clean images, seed int) func(level float64) []dataset.Set {
	if k.prepare != nil {
		corrupt := k.corrupter(clean, seed)
		return func(level float64) []dataset.Set {
			return slices.Repeat([]dataset.Set{corrupt(level)}, len(field.contestants))
		}
	}
	return func(level float64) (views []dataset.Set) {
		if field.target != nil {
			return slices.Repeat([]dataset.Set{field.target.attack(clean.Set, int(level))}, len(field.contestants))
		}
		for _, c := range field.contestants {
			views = append(views, c.attack(clean.Set, int(level)))
		}
		return views
	}
}

// contestant is a model that knows every class of the images.
type contestant struct {
	model.Classifier
	id      zoo.ID
	classes []string
}

// Classes names the model's classes, as the images do where they have them too.
func (c contestant) Classes() []string { return c.classes }

// relabel returns a set with its classes numbered as c numbers them.
func (c contestant) relabel(set dataset.Set) dataset.Set {
	labels := make([]uint8, set.Len())
	for i, label := range set.Labels {
		labels[i] = uint8(slices.Index(c.Classes(), set.Classes[label]))
	}
	return dataset.Set{Images: set.Images, Labels: labels, Classes: c.Classes()}
}

func (c contestant) attack(set dataset.Set, budget int) dataset.Set {
	set.Images = model.Attack(c, c.relabel(set), budget).Images
	return set
}

// right says which images of a set c classifies correctly.
func (c contestant) right(set dataset.Set) (right []bool) {
	for row := range slices.Chunk(c.Scores(set.Images), len(c.Classes())) {
		right = append(right, c.Classes()[model.Best(row)] == set.Classes[set.Labels[len(right)]])
	}
	return right
}
