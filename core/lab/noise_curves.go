package lab

import (
	"slices"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/table"
)

// noiseSweep is one chart: a lineup under one corruption at all its levels.
type noiseSweep struct {
	noiseLineup
	kind noiseKind
}

func planNoiseCurves(v link.Values) (Plan, error) {
	sweep := noiseSweep{noiseChosenImages(v), noiseKindNamed(v.Text("kind"))}
	return planNoiseSweeps([]noiseSweep{sweep}, func(curves []*noiseCurve) table.Result {
		sample := table.New("sample", "images", "target")
		if curves != nil {
			sample.Add(curves[0].images, curves[0].target)
		}
		return table.Of(noiseAccuracies("curves", curves), noiseCrossings("crossing", curves), sample)
	}), nil
}

// planNoisePaper lays out the paper's Figures 2 and 3.
func planNoisePaper(v link.Values) (Plan, error) {
	var sweeps []noiseSweep
	for _, kind := range noiseKinds()[:2] {
		for _, data := range dataset.Bundled {
			sweeps = append(sweeps, noiseSweep{noiseBundled(data, v, "poly2", "cnn"), kind})
		}
	}
	return planNoiseSweeps(sweeps, func(curves []*noiseCurve) table.Result {
		accuracies, kinds := noiseAccuracies("paper", curves), table.Column{Name: "kind"}
		for _, c := range curves {
			kinds.Texts = append(kinds.Texts, slices.Repeat([]string{c.kind}, len(c.levels))...)
		}
		accuracies.Columns = append(accuracies.Columns, kinds)
		return table.Of(accuracies, noiseCrossings("paper_crossing", curves))
	}), nil
}

// planNoiseSeeds compares the paper's two models as three seeds trained them.
func planNoiseSeeds(v link.Values) (Plan, error) {
	return planNoiseVariants(v, "seeds", "poly2", "cnn", "poly2-seed2", "cnn-seed2", "poly2-seed3", "cnn-seed3"), nil
}

// planNoiseNoisy compares each family with its twin that was trained with noise.
func planNoiseNoisy(v link.Values) (Plan, error) {
	return planNoiseVariants(v, "noisy", "poly2", "poly4", "cnn", "poly2-noisy", "poly4-noisy", "cnn-noisy"), nil
}

func planNoiseVariants(v link.Values, name string, variants ...string) Plan {
	sweep := noiseSweep{noiseBundled(v.Text("data"), v, variants...), noiseKindNamed(v.Text("kind"))}
	if sweep.own() {
		return Plan{}
	}
	return planNoiseSweeps([]noiseSweep{sweep}, func(curves []*noiseCurve) table.Result {
		return table.Of(noiseAccuracies(name, curves), noiseCrossings(name+"_crossing", curves))
	})
}

func noiseBundled(data string, v link.Values, variants ...string) noiseLineup {
	l := noiseLineup{data: data, images: v.Int("images"), seed: v.Int("seed")}
	for _, variant := range variants {
		l.models = append(l.models, data+"-"+variant)
	}
	return l
}

// planNoiseSweeps gives each task a few images of one sweep, at every level.
// So whole curves appear at once, and their intervals narrow as tasks end.
// The sweeps have equally many images.
func planNoiseSweeps(sweeps []noiseSweep, summary func([]*noiseCurve) table.Result) Plan {
	var needs []string
	seconds := 0.0
	for _, s := range sweeps {
		seconds += s.seconds()
		needs = append(needs, s.needs()...)
	}
	slices.Sort(needs)
	piece := 25
	if sweeps[0].kind.corrupt == nil {
		piece = 10 // gradients cost more
	}
	return Plan{
		Needs:   slices.Compact(needs),
		Tasks:   len(sweeps) * ((sweeps[0].images + piece - 1) / piece),
		Seconds: seconds,
		Run: func(t *Task) (table.Result, error) {
			return sweeps[t.Index%len(sweeps)].count(t, t.Index/len(sweeps)*piece, piece)
		},
		Merge: func(*Library) (Merger, error) { return &noiseTally{summary: summary}, nil },
	}
}

// seconds estimates the sweep's work from the measured cost of one image. The
// visitor's model is taken to be of the slower kinds.
func (s noiseSweep) seconds() float64 {
	names, each := s.bundled(), 0.0
	if s.mine || s.own() {
		names = append(slices.Clone(names), "yours")
	}
	for _, name := range names {
		score, attack := 7e-5, 3e-4
		if strings.Contains(name, "poly2") {
			score, attack = 6e-6, 1e-4
		}
		each += score
		if s.kind.corrupt == nil && (s.target == "" || s.target == name) {
			each += attack
		}
	}
	return each * float64(s.images*len(s.kind.levels))
}

// count tests up to n images from the first. For each model and level it
// counts the right answers, and those that the model alone, or its rival
// alone, gets right.
func (s noiseSweep) count(t *Task, first, n int) (table.Result, error) {
	set, field, err := s.load(t.Library)
	if err != nil || first >= set.Len() {
		return table.Result{}, err
	}
	set = set.part(first, n)
	counts := table.New("counts", "kind", "model", "level", "images", "right", "wins", "losses", "target")
	target := ""
	if field.target != nil {
		target = field.target.name
	}
	for step, level := range s.kind.levels {
		right := map[string][]bool{}
		for i, view := range s.kind.views(field, set, level, s.seed) {
			right[field.contestants[i].name] = field.contestants[i].right(view)
		}
		for _, c := range field.contestants {
			own, rival := right[c.name], right[noiseRival(c.name)]
			wins, losses := noiseAlone(own, rival), noiseAlone(rival, own)
			counts.Add(s.kind.name, c.name, level, set.Len(), noiseAlone(own, nil), wins, losses, target)
		}
		if err := t.Progress(float64(step+1) / float64(len(s.kind.levels))); err != nil {
			return table.Result{}, err
		}
	}
	return table.Of(counts).WithProblems("noise", field.absent), nil
}

// noiseRival names the CNN that was trained as a poly2 model was. Any other model is its own rival.
func noiseRival(name string) string {
	if strings.HasPrefix(name, "yours-") {
		return name
	}
	return strings.Replace(name, "poly2", "cnn", 1)
}

// noiseAlone counts the places that are true in a and not in b, which may be nil.
func noiseAlone(a, b []bool) (n int) {
	for i := range a {
		if a[i] && (b == nil || !b[i]) {
			n++
		}
	}
	return n
}

// noiseCurve holds one model's counts under one corruption, level by level.
type noiseCurve struct {
	kind, model         string
	target              string // the one model at which a worst case is aimed, if there is one
	images              int
	levels              []float64
	right, wins, losses []float64
}

// noiseTally adds up the tasks' counts.
type noiseTally struct {
	curves   []*noiseCurve
	problems []error
	summary  func([]*noiseCurve) table.Result
}

func (t *noiseTally) Add(part table.Result) error {
	if t.curves == nil {
		t.problems = part.Problems()
	}
	for _, rows := range part.Table("counts").Groups("model") {
		c := t.curve(rows.Texts("kind")[0], rows.Texts("model")[0], rows.Numbers("level"))
		c.target = rows.Texts("target")[0]
		c.images += int(rows.Numbers("images")[0])
		for i := range c.levels {
			c.right[i] += rows.Numbers("right")[i]
			c.wins[i] += rows.Numbers("wins")[i]
			c.losses[i] += rows.Numbers("losses")[i]
		}
	}
	return nil
}

// curve finds a curve, or starts it.
func (t *noiseTally) curve(kind, name string, levels []float64) *noiseCurve {
	if c := noiseFind(t.curves, kind, name); c != nil {
		return c
	}
	zeros := func() []float64 { return make([]float64, len(levels)) }
	c := &noiseCurve{kind: kind, model: name, levels: levels, right: zeros(), wins: zeros(), losses: zeros()}
	t.curves = append(t.curves, c)
	return c
}

func noiseFind(curves []*noiseCurve, kind, name string) *noiseCurve {
	if i := slices.IndexFunc(curves, func(c *noiseCurve) bool { return c.kind == kind && c.model == name }); i >= 0 {
		return curves[i]
	}
	return nil
}

func (t *noiseTally) Result(bool) (table.Result, error) {
	return t.summary(t.curves).WithProblems("noise", t.problems...), nil
}

func noiseAccuracies(name string, curves []*noiseCurve) *table.Table {
	t := table.New(name, "model", "level", "accuracy", "low", "high")
	for _, c := range curves {
		for i, level := range c.levels {
			low, high := model.Wilson(int(c.right[i]), c.images)
			t.Add(c.model, level, c.right[i]/float64(c.images), low, high)
		}
	}
	return t
}
