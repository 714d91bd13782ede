package noise

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
)

// The wall shows from fewestTiles to mostTiles images.
const fewestTiles, mostTiles = 60, 2000

// planWall puts the first of the curves' test images under all the sliders at once.
// The blob "tiles" holds the corrupted images, which every model is shown.
func planWall(v link.Values) (lab.Plan, error) {
	return planTiles(v, func(t *lab.Task, shown images, field entrants, needs []string) (table.Result, error) {
		settings := maps.Clone(v)
		delete(settings, "tiles")
		tiles, scores := tilesTable.New(), scoresTable.New()
		var panels []panel
		var pixels []uint8
		for first := 0; first < shown.Len(); first += fewestTiles {
			part := shown.part(first, fewestTiles)
			// Each panel is remembered, so that a zoom computes only those that it adds.
			name, variant := fmt.Sprint("noise/wall/", first), fmt.Sprint(settings, part.Len())
			p, err := lab.Remember(t.Library, name, variant, needs, func() (panel, error) {
				return field.score(field.damage(part, first, v)), nil
			})
			if err == nil {
				err = t.Progress(float64(first+part.Len()) / float64(shown.Len()))
			}
			if err != nil {
				return table.Result{}, err
			}
			panels, pixels = append(panels, p), append(pixels, p.Images...)
		}
		field.judge(panels, tiles, scores)
		result := table.Of(tiles, scores, pairs(tiles)).WithProblems("noise", field.absent)
		return result.With("tiles", pixels), nil
	})
}

// planCover lays a black square over the enlarged tile. It does not apply without one.
func planCover(v link.Values) (lab.Plan, error) {
	side, left, top := v.Int("cover"), v.Int("left"), v.Int("top")
	if side == 0 {
		return lab.Plan{}, nil
	}
	return planTiles(v, func(_ *lab.Task, shown images, field entrants, _ []string) (table.Result, error) {
		tile := min(v.Int("tile"), shown.Len()) - 1
		p := field.damage(shown.part(tile, 1), tile, v)
		for y := top; y < min(top+side, dataset.Side); y++ {
			clear(p.Images[y*dataset.Side:][left:min(left+side, dataset.Side)])
		}
		answers, scores := coveredTable.New(), coveredScoresTable.New()
		field.judge([]panel{field.score(p)}, answers, scores)
		return table.Of(answers, scores), nil
	})
}

// planTiles plans one task on the wall's clean images and its models, which depend on some assets.
func planTiles(v link.Values, run func(*lab.Task, images, entrants, []string) (table.Result, error)) (lab.Plan, error) {
	lineup, err := chosenImages(v)
	if err != nil {
		return lab.Plan{}, err
	}
	return lab.Plan{Needs: lineup.needs(), Tasks: 1, Run: func(t *lab.Task) (table.Result, error) {
		sample, field, err := lineup.load(t.Library)
		if err != nil {
			return table.Result{}, err
		}
		return run(t, sample.part(0, v.Int("tiles")), field, lineup.needs())
	}}, nil
}

// panel is a run of damaged tiles.
type panel struct {
	dataset.Set
	first   int         // the place of its first tile on the wall, from 0
	targets []string    // the model at which each tile's attack is aimed
	scores  [][]float32 // each contestant's
}

// damage puts some tiles under all the sliders. A tile has one image for all
// models, so without a target they take turns to be attacked.
func (f entrants) damage(tiles images, first int, v link.Values) panel {
	for _, name := range []string{"rotate", "shift", "patch", "gaussian"} {
		kind := kindNamed(name)
		tiles.Set = kind.corrupter(tiles, v.Int("seed"))(v.Float(kind.param))
	}
	p, budget := panel{Set: tiles.Set, first: first, targets: make([]string, tiles.Len())}, v.Int("budget")
	for i := 0; i < p.Len() && budget > 0; i++ {
		target := cmp.Or(f.target, &f.contestants[(first+i)%len(f.contestants)])
		copy(p.Image(i), target.attack(p.Slice(i, i+1), budget).Images)
		p.targets[i] = target.id.String()
	}
	return p
}

func (f entrants) score(p panel) panel {
	for _, c := range f.contestants {
		p.scores = append(p.scores, c.Scores(p.Images))
	}
	return p
}

// judge lists each model's answer for each tile, and its ten highest scores.
func (f entrants) judge(panels []panel, answers, scores *table.Table) {
	for m, c := range f.contestants {
		name, classes := c.id.String(), c.Classes()
		for _, p := range panels {
			for i, label := range p.Labels {
				tile, row := p.first+i+1, p.scores[m][i*len(classes):][:len(classes)]
				prediction := classes[model.Best(row)]
				answers.Add(name, tile, p.Classes[label], prediction, prediction == p.Classes[label], p.targets[i])
				for _, class := range highest(row, 10) {
					scores.Add(name, tile, classes[class], row[class])
				}
			}
		}
	}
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
// unevenly as some wins and losses.
func signTest(wins, losses int) float64 {
	n := wins + losses
	// A term keeps its power of two apart, since 2⁻ⁿ may be too small for a float.
	tail, term, power := 0.0, 1.0, -n
	for k := range min(wins, losses) + 1 {
		tail += math.Ldexp(term, power)
		fraction, exponent := math.Frexp(term * (float64(n-k) / float64(k+1)))
		term, power = fraction, power+exponent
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
			views := kind.viewer(entrants{contestants: []contestant{c}, target: target}, images{clean, []int{0}}, seed)
			for _, level := range kind.levels {
				seen := views(level)[0].Images
				answers.Add(c.id.String(), level, c.Classes()[model.Best(c.Scores(seen))])
				pixels = append(pixels, seen...)
			}
		}
		return table.Of(answers).With("drawing", pixels).WithProblems("noise", field.absent), nil
	}}, nil
}
