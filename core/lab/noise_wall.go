package lab

import (
	"cmp"
	"math"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/table"
)

// noiseTiles is the number of images on the wall.
const noiseTiles = 60

// planNoiseWall puts some random test images under all the sliders at once.
// The blob "tiles" holds the corrupted images, which every model is shown.
func planNoiseWall(v link.Values) (Plan, error) {
	lineup := noiseChosenImages(v)
	return Plan{Needs: lineup.needs(), Tasks: 1, Run: func(t *Task) (table.Result, error) {
		sample, field, err := lineup.load(t.Library)
		if err != nil {
			return table.Result{}, err
		}
		images := sample.part(0, noiseTiles)
		for _, name := range []string{"rotate", "shift", "patch", "gaussian"} {
			kind := noiseKindNamed(name)
			images.Set = kind.apply(images, v.Float(kind.param), lineup.seed)
		}
		set := images.Set
		targets, err := field.attackTiles(t, set, v.Int("budget"))
		if err != nil {
			return table.Result{}, err
		}
		tiles, scores := field.judgeTiles(set, targets)
		result := table.Of(tiles, scores, noisePairs(tiles)).WithProblems("noise", field.absent)
		return result.With("tiles", set.Images), nil
	}}, nil
}

// attackTiles changes the images in place, and names the model at which each
// was aimed. A tile has one image for all, so without a target they take turns.
func (f noiseField) attackTiles(t *Task, set dataset.Set, budget int) (targets []string, err error) {
	targets = make([]string, set.Len())
	for i := 0; i < set.Len() && budget > 0 && err == nil; i++ {
		target := cmp.Or(f.target, &f.contestants[i%len(f.contestants)])
		copy(set.Image(i), target.attack(set.Slice(i, i+1), budget).Images)
		targets[i] = target.name
		if i%10 == 9 {
			err = t.Progress(float64(i) / float64(set.Len()))
		}
	}
	return targets, err
}

// judgeTiles lists each model's answer for each tile, and its ten highest scores.
func (f noiseField) judgeTiles(set dataset.Set, targets []string) (tiles, scores *table.Table) {
	tiles = table.New("tiles", "model", "tile", "label", "prediction", "right", "target")
	scores = table.New("scores", "model", "tile", "class", "score")
	for _, c := range f.contestants {
		classes, all := c.Classes(), c.Scores(set.Images)
		for i, label := range set.Labels {
			row := all[i*len(classes):][:len(classes)]
			prediction := classes[model.Best(row)]
			tiles.Add(c.name, i+1, set.Classes[label], prediction, prediction == set.Classes[label], targets[i])
			for _, class := range noiseHighest(row, 10) {
				scores.Add(c.name, i+1, classes[class], row[class])
			}
		}
	}
	return tiles, scores
}

// noisePairs compares each model with each other on the tiles that only one of the two reads.
func noisePairs(tiles *table.Table) *table.Table {
	pairs, models := table.New("pairs", "model", "rival", "wins", "losses", "p_value"), tiles.Groups("model")
	for _, own := range models {
		for _, rival := range models {
			if own == rival {
				continue
			}
			differences := map[float64]int{}
			for i, right := range own.Numbers("right") {
				differences[right-rival.Numbers("right")[i]]++
			}
			wins, losses := differences[1], differences[-1]
			pairs.Add(own.Texts("model")[0], rival.Texts("model")[0], wins, losses, signTest(wins, losses))
		}
	}
	return pairs
}

// signTest returns the chance that tosses of a fair coin split at least as
// unevenly as some wins and losses, of which there are at most a thousand.
func signTest(wins, losses int) float64 {
	n := wins + losses
	tail, term := 0.0, math.Ldexp(1, -n)
	for k := range min(wins, losses) + 1 {
		tail += term
		term *= float64(n-k) / float64(k+1)
	}
	return min(2*tail, 1)
}

// noiseHighest returns the indices of up to n highest scores, in ascending order.
func noiseHighest(scores []float32, n int) []int {
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	order = order[:min(n, len(order))]
	slices.Sort(order)
	return order
}

// planNoiseDrawing puts the visitor's drawing under a corruption at every
// level. The blob "drawing" holds the image of each row. Without a drawing the
// table is empty.
func planNoiseDrawing(v link.Values) (Plan, error) {
	lineup, kind, seed := noiseChosen(v), noiseKindNamed(v.Text("kind")), v.Int("seed")
	return Plan{Needs: append(lineup.needs(), link.LocalDrawing), Tasks: 1, Run: func(t *Task) (table.Result, error) {
		answers := table.New("drawing", "model", "level", "prediction")
		image, err := t.Library.drawing()
		if err != nil || image == nil {
			return table.Of(answers), err
		}
		field, err := lineup.field(t.Library, nil)
		if err != nil {
			return table.Result{}, err
		}
		var pixels []uint8
		for _, c := range field.contestants {
			// A drawing has no label: the worst case leads away from what its target first reads.
			target := cmp.Or(field.target, &c)
			clean := dataset.Set{Images: image, Labels: []uint8{uint8(model.Best(target.Scores(image)))}, Classes: target.Classes()}
			for _, level := range kind.levels {
				seen := kind.views(noiseField{contestants: []noiseContestant{c}, target: target}, noiseImages{clean, []int{0}}, level, seed)[0].Images
				answers.Add(c.name, level, c.Classes()[model.Best(c.Scores(seen))])
				pixels = append(pixels, seen...)
			}
		}
		return table.Of(answers).With("drawing", pixels).WithProblems("noise", field.absent), nil
	}}, nil
}
