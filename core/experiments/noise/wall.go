package noise

import (
	"cmp"
	"math"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
)

// tiles is the number of images on the wall.
const tiles = 60

// planWall puts some random test images under all the sliders at once.
// The blob "tiles" holds the corrupted images, which every model is shown.
func planWall(v link.Values) (lab.Plan, error) {
	lineup, err := chosenImages(v)
	if err != nil {
		return lab.Plan{}, err
	}
	return lab.Plan{Needs: lineup.needs(), Tasks: 1, Run: func(t *lab.Task) (table.Result, error) {
		sample, field, err := lineup.load(t.Library)
		if err != nil {
			return table.Result{}, err
		}
		images := sample.part(0, tiles)
		for _, name := range []string{"rotate", "shift", "patch", "gaussian"} {
			kind := kindNamed(name)
			images.Set = kind.apply(images, v.Float(kind.param), lineup.seed)
		}
		set := images.Set
		targets, err := field.attackTiles(t, set, v.Int("budget"))
		if err != nil {
			return table.Result{}, err
		}
		tiles, scores := field.judgeTiles(set, targets)
		result := table.Of(tiles, scores, pairs(tiles)).WithProblems("noise", field.absent)
		return result.With("tiles", set.Images), nil
	}}, nil
}

// attackTiles changes the images in place, and names the model at which each
// was aimed. A tile has one image for all, so without a target they take turns.
func (f entrants) attackTiles(t *lab.Task, set dataset.Set, budget int) (targets []string, err error) {
	targets = make([]string, set.Len())
	for i := 0; i < set.Len() && budget > 0 && err == nil; i++ {
		target := cmp.Or(f.target, &f.contestants[i%len(f.contestants)])
		copy(set.Image(i), target.attack(set.Slice(i, i+1), budget).Images)
		targets[i] = target.id.String()
		if i%10 == 9 {
			err = t.Progress(float64(i) / float64(set.Len()))
		}
	}
	return targets, err
}

// judgeTiles lists each model's answer for each tile, and its ten highest scores.
func (f entrants) judgeTiles(set dataset.Set, targets []string) (tiles, scores *table.Table) {
	tiles = tilesTable.New()
	scores = scoresTable.New()
	for _, c := range f.contestants {
		classes, all := c.Classes(), c.Scores(set.Images)
		for i, label := range set.Labels {
			row := all[i*len(classes):][:len(classes)]
			prediction := classes[model.Best(row)]
			tiles.Add(c.id.String(), i+1, set.Classes[label], prediction, prediction == set.Classes[label], targets[i])
			for _, class := range highest(row, 10) {
				scores.Add(c.id.String(), i+1, classes[class], row[class])
			}
		}
	}
	return tiles, scores
}

// pairs compares each model with each other on the tiles that only one of the two reads.
func pairs(tiles *table.Table) *table.Table {
	pairs, models := pairsTable.New(), tiles.Groups("model")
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

// highest returns the indices of up to n highest scores, in ascending order.
func highest(scores []float32, n int) []int {
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	order = order[:min(n, len(order))]
	slices.Sort(order)
	return order
}

// planDrawing puts the visitor's drawing under a corruption at every
// level. The blob "drawing" holds the image of each row. Without a drawing the
// table is empty.
func planDrawing(v link.Values) (lab.Plan, error) {
	lineup, err := chosen(v)
	if err != nil {
		return lab.Plan{}, err
	}
	kind, seed := kindNamed(v.Text("kind")), v.Int("seed")
	return lab.Plan{Needs: append(lineup.needs(), link.LocalDrawing), Tasks: 1, Run: func(t *lab.Task) (table.Result, error) {
		answers := drawingTable.New()
		image, err := assets.Drawing(t.Library)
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
				seen := kind.views(entrants{contestants: []contestant{c}, target: target}, images{clean, []int{0}}, level, seed)[0].Images
				answers.Add(c.id.String(), level, c.Classes()[model.Best(c.Scores(seen))])
				pixels = append(pixels, seen...)
			}
		}
		return table.Of(answers).With("drawing", pixels).WithProblems("noise", field.absent), nil
	}}, nil
}
