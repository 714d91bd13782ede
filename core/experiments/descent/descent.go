// Package descent follows least squares through the point where it first fits exactly.
package descent

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/descent"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/kernel"
)

const (
	maxSamples = 2000
	maxNull    = 20
	// featuresAtOnce are added between two reports of progress.
	featuresAtOnce = 256
)

// Experiment returns the chapter's computation.
func Experiment() lab.Experiment {
	images := []string{"data", "samples", "noise", "seed"}
	curve := []string{"truth", "scatter", "count", "points", "calm", "degree", "seed"}
	return lab.Experiment{
		Name:    "descent",
		Summary: "Why does a model get worse, then better, as it grows?",
		Params: []link.Param{
			link.Choice("data", "the data set", dataset.Names()...),
			link.Int("samples", "training images", 1000, 10, maxSamples).At(50, 100, 200, 300, 500, 700, 1000, 1500, 2000),
			link.Float("ridge", "penalty on the squared weights", 0, 0, 1e6).At(0, 0.001, 0.01, 0.1, 1, 10, 100, 1000),
			link.Float("noise", "share of the training labels that are changed to a wrong one", 0, 0, 1).At(0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5),
			link.Int("null", "length of the null-space direction that is added, in lengths of the shortest exact fit", 10, 0, maxNull),
			link.Choice("truth", "the function that the curve's points come from", "wave", "step", "line"),
			link.Float("scatter", "deviation of the noise in their heights", 0.15, 0, 0.5).At(0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5),
			link.Int("count", "how many are drawn", 10, 2, mostPoints),
			link.Float("points", "the points that the curve is fitted to, as x,y,x,y,…; if empty, they are drawn", 0, -1, 1).
				List("", 2*mostPoints).Within("truth", "scatter", "count"),
			link.Float("calm", "the preference for slow wiggles: the power of k + 1 that divides the polynomial of degree k", 2, 0, 4).At(0, 0.5, 1, 1.5, 2, 3, 4),
			link.Int("degree", "degree of the curve", 9, 1, maxDegree).At(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 30, 50, 100),
			link.Int("rows", "samples of ridgeless regression", 100, 10, 400).At(10, 20, 50, 100, 200),
			link.Float("signal", "length of its true weights", 1, 0, 10).At(0, 0.25, 0.5, 1, 2, 4),
			link.Float("sigma", "deviation of the noise in its labels", 0.5, 0, 10).At(0, 0.1, 0.25, 0.5, 1, 2),
			link.Int("draws", "data sets behind each of its points", 300, 2, 5000).At(10, 30, 100, 300, 1000),
			link.Seed(),
		},
		Studies: []lab.Study{
			{Name: "sweep", Uses: append([]string{"ridge"}, images...), Tables: []table.Shape{sweepTable}, Plan: planImages(problem.sweep)},
			{Name: "singular", Uses: images, Tables: []table.Shape{singularTable}, Plan: planImages(problem.singular)},
			{Name: "curve", Uses: curve, Tables: []table.Shape{curveTable, degreesTable, pointsTable}, Plan: planCurve},
			{Name: "resamples", Uses: curve, Tables: []table.Shape{partsTable, fitsTable}, Plan: planResamples},
			{Name: "ridgeless", Uses: []string{"rows", "signal", "sigma", "draws", "seed"}, Tables: []table.Shape{ridgelessTable}, Plan: planRidgeless},
			{Name: "nullspace", Uses: images, Tables: []table.Shape{nullspaceTable}, Plan: planImages(problem.nullspace)},
		},
	}
}

// problem is least squares from poly2's features, in a random order and
// without a constant, to one-hot labels.
type problem struct {
	pixels      pixelFeatures // on the training images and then on the test images
	features    int
	train, test []uint8 // the labels
	classes     int
}

// planImages plans one task on a sample of the first shard of training images
// and the first shard of test images.
func planImages(study func(problem, link.Values, *lab.Task) (table.Result, error)) func(link.Values) (lab.Plan, error) {
	return func(v link.Values) (lab.Plan, error) {
		data := dataset.Named(v.Text("data"))
		pool, tested := data.Train().ShardLen(0), data.Test().ShardLen(0)
		if v.Int("samples") > pool {
			return lab.Plan{}, fault.Errorf("samples cannot be %d; with %s the limit is %d", v.Int("samples"), data.Name, pool)
		}
		needs := slices.Concat(data.Train().Assets(pool), data.Test().Assets(tested))
		run := func(t *lab.Task) (table.Result, error) {
			train, err := assets.Images(t.Library, data.Train(), pool)
			if err != nil {
				return table.Result{}, err
			}
			test, err := assets.Images(t.Library, data.Test(), tested)
			if err != nil {
				return table.Result{}, err
			}
			return study(newProblem(train, test, v), v, t)
		}
		samples := v.Float("samples")
		return lab.Plan{Needs: needs, Tasks: 1, Seconds: seconds(samples), Memory: int(30e6 + 40*samples*samples), Run: run}, nil
	}
}

// seconds is about how long a sweep takes on the page: its Gram matrix, and then its factorizations.
func seconds(samples float64) float64 { return 0.1 + samples*samples*(8e-7+6e-10*samples) }

// newProblem draws the order of the features, the training images, and the labels to spoil.
func newProblem(pool, test dataset.Set, v link.Values) problem {
	rng, classes := seeded.New(v.Int("seed")), len(pool.Classes)
	features := slices.Clone(pixelreg.Features(pixelreg.PaperRecipe().Filter))
	rng.Shuffle(len(features), func(i, j int) { features[i], features[j] = features[j], features[i] })
	train := pool.Pick(rng.Perm(pool.Len())[:v.Int("samples")])
	for i := range int(v.Float("noise")*float64(train.Len()) + 0.5) {
		train.Labels[i] = uint8((int(train.Labels[i]) + 1 + rng.IntN(classes-1)) % classes)
	}
	return problem{newPixelFeatures(features, train.Images, test.Images), len(features), train.Labels, test.Labels, classes}
}

func (p problem) targets() *mat.Dense {
	y := mat.NewDense(len(p.train), p.classes, nil)
	for i, label := range p.train {
		y.Set(i, int(label), 1)
	}
	return y
}

func (p problem) accuracies(scores *mat.Dense) (train, test float64) {
	accuracy := func(first int, labels []uint8) float64 {
		correct := 0
		for i, label := range labels {
			if floats.MaxIdx(scores.RawRowView(first+i)) == int(label) {
				correct++
			}
		}
		return float64(correct) / float64(len(labels))
	}
	return accuracy(0, p.train), accuracy(len(p.train), p.test)
}

// grow adds features until there are count of them or, if that comes first,
// until the rank is rank. It never adds one too many.
func (p problem) grow(path *descent.Path, count, rank int, t *lab.Task) error {
	for {
		more := min(min(count, p.features)-path.Count(), rank-path.Rank(), featuresAtOnce)
		if more <= 0 {
			return nil
		}
		path.Add(more)
		// Raising the rank is about half of the work.
		if err := t.Progress(float64(path.Rank())/float64(2*len(p.train)) + float64(path.Count())/float64(2*p.features)); err != nil {
			return err
		}
	}
}

// walk adds more and more features, and emits the row that measure makes at each stop. The
// stops crowd around the threshold, where the rank first reaches the number of samples.
func (p problem) walk(t *lab.Task, measure func(*descent.Path) *table.Table) error {
	samples := len(p.train)
	path := descent.New(p.pixels.values, samples)
	stop := func(count, rank int) error {
		before := path.Count()
		if err := p.grow(path, count, rank, t); err != nil || path.Count() == before {
			return err
		}
		t.Emit(table.Of(measure(path)))
		return nil
	}
	for _, percent := range []int{1, 2, 4, 7, 12, 20, 30, 45, 60, 75, 87, 95, 100} {
		if err := stop(p.features, samples*percent/100); err != nil {
			return err
		}
	}
	for threshold, extra := path.Count(), 0.04; path.Count() < p.features; extra *= 2.2 {
		if err := stop(threshold+int(extra*float64(threshold)), p.features); err != nil {
			return err
		}
	}
	return nil
}

// sweep fits and tests at each stop.
func (p problem) sweep(v link.Values, t *lab.Task) (table.Result, error) {
	y := p.targets()
	return table.Result{}, p.walk(t, func(path *descent.Path) *table.Table {
		w := path.Solve(y, v.Float("ridge"))
		train, test := p.accuracies(p.pixels.scores(w))
		return sweepTable.New().Add(path.Count(), path.Rank(), train, test, floats.Norm(w.RawMatrix().Data, 2))
	})
}

// singular finds the smallest singular value at each stop. No ridge changes it, and with
// one it would double the sweep's factorizations, so it is a study of its own.
func (p problem) singular(_ link.Values, t *lab.Task) (table.Result, error) {
	return table.Result{}, p.walk(t, func(path *descent.Path) *table.Table {
		return singularTable.New().Add(path.Count(), path.SmallestSingular())
	})
}

// nullspace adds to the shortest exact fit on all the features more and more
// of a random direction that no training image can see.
func (p problem) nullspace(v link.Values, t *lab.Task) (table.Result, error) {
	samples := len(p.train)
	path := descent.New(p.pixels.values, samples)
	for path.Count() < p.features {
		path.Add(min(featuresAtOnce, p.features-path.Count()))
		if err := t.Progress(float64(path.Count()) / float64(p.features)); err != nil {
			return table.Result{}, err
		}
	}
	shortest := path.Solve(p.targets(), 0)
	w := shortest.RawMatrix().Data
	step, rng := make([]float64, len(w)), seeded.New(v.Int("seed"), 1)
	direction := mat.NewDense(p.features, p.classes, step)
	for i := range step {
		step[i] = rng.NormFloat64()
	}
	// Take away the shortest weights that score the training images alike.
	kernel.Axpy(-1, path.Solve(p.pixels.scores(direction).Slice(0, samples, 0, p.classes), 0).RawMatrix().Data, step)
	kernel.Scale(floats.Norm(w, 2)/floats.Norm(step, 2), step)

	rows := nullspaceTable.New()
	scores, change := p.pixels.scores(shortest), p.pixels.scores(direction)
	for null := range maxNull + 1 {
		train, test := p.accuracies(scores)
		rows.Add(null, floats.Norm(w, 2), train, test)
		kernel.Axpy(1, step, w)
		kernel.Axpy(1, change.RawMatrix().Data, scores.RawMatrix().Data)
	}
	return table.Of(rows), nil
}
