package noise

import (
	"slices"

	"example.com/polylab/core/cnn"
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/core/training"
	"example.com/polylab/core/zoo"
)

// levelSweep is one chart: a lineup under one corruption at all its levels.
type levelSweep struct {
	lineup
	kind kind
}

func planCurves(v link.Values) (lab.Plan, error) {
	lineup, err := chosenImages(v)
	if err != nil {
		return lab.Plan{}, err
	}
	sweep := levelSweep{lineup, kindNamed(v.Text("kind"))}
	return planSweeps([]levelSweep{sweep}, func(curves []*curve) table.Result {
		sample := sampleTable.New()
		if curves != nil {
			sample.Add(curves[0].images, curves[0].target)
		}
		return table.Of(accuracies("curves", curves), crossings("crossing", curves), sample)
	}), nil
}

// planPaper lays out the paper's Figures 2 and 3.
func planPaper(v link.Values) (lab.Plan, error) {
	var sweeps []levelSweep
	for _, kind := range corruptions()[:2] {
		for _, data := range dataset.InPaper() {
			sweeps = append(sweeps, levelSweep{bundled(data, v, zoo.Pair(data.Name, zoo.Usual)), kind})
		}
	}
	return planSweeps(sweeps, func(curves []*curve) table.Result {
		accuracies, kinds := accuracies("paper", curves), table.Column{Name: "kind"}
		for _, c := range curves {
			kinds.Texts = append(kinds.Texts, slices.Repeat([]string{c.kind}, len(c.levels))...)
		}
		accuracies.Columns = append(accuracies.Columns, kinds)
		return table.Of(accuracies, crossings("paper_crossing", curves))
	}), nil
}

// planSeeds compares the paper's two models as three seeds trained them.
func planSeeds(v link.Values) (lab.Plan, error) {
	return planVariants(v, "seeds", zoo.Seeded(v.Text("data"))), nil
}

// planNoisy compares each family with its twin that was trained with noise.
func planNoisy(v link.Values) (lab.Plan, error) {
	return planVariants(v, "noisy", zoo.Twins(v.Text("data"))), nil
}

// planVariants compares some bundled models. It does not apply to data that lack them.
func planVariants(v link.Values, name string, models []zoo.ID) lab.Plan {
	if models == nil {
		return lab.Plan{}
	}
	sweep := levelSweep{bundled(models[0].Source(), v, models), kindNamed(v.Text("kind"))}
	return planSweeps([]levelSweep{sweep}, func(curves []*curve) table.Result {
		return table.Of(accuracies(name, curves), crossings(name+"_crossing", curves))
	})
}

func bundled(data *dataset.Source, v link.Values, models []zoo.ID) lineup {
	return lineup{data: data, images: min(v.Int("images"), data.Test().Len()), seed: v.Int("seed"), models: models}
}

// planSweeps gives each task a few images of one sweep, at every level.
// So whole curves appear at once, and their intervals narrow as tasks end.
// The sweeps have equally many images.
func planSweeps(sweeps []levelSweep, summary func([]*curve) table.Result) lab.Plan {
	var needs []string
	seconds := 0.0
	for _, s := range sweeps {
		seconds += s.seconds()
		needs = append(needs, s.needs()...)
	}
	slices.Sort(needs)
	piece := 50
	if sweeps[0].kind.prepare == nil {
		piece = 10 // gradients cost more
	}
	return lab.Plan{
		Needs:   slices.Compact(needs),
		Tasks:   len(sweeps) * ((sweeps[0].images + piece - 1) / piece),
		Seconds: seconds,
		Run: func(t *lab.Task) (table.Result, error) {
			return sweeps[t.Index%len(sweeps)].count(t, t.Index/len(sweeps)*piece, piece)
		},
		Merge: func(*lab.Library) (lab.Merger, error) { return &tally{summary: summary}, nil },
	}
}

// seconds estimates the sweep's work from the cost of one image. The
// visitor's model is taken to be of the slowest kind.
func (s levelSweep) seconds() float64 {
	ids, each := s.bundled(), 0.0
	if s.mine || s.own() {
		ids = append(slices.Clone(ids), visitors)
	}
	for _, id := range ids {
		var score, attack float64
		for _, kind := range training.Kinds {
			if id.Own() || id.Kind == kind.Name() {
				score, attack = max(score, kind.Cost().Score), max(attack, kind.Cost().Attack)
			}
		}
		each += score
		if s.kind.prepare == nil && (s.target == nil || *s.target == id) {
			each += attack
		}
	}
	return each * float64(s.images*len(s.kind.levels))
}

// count tests up to n images from the first. For each model and level it
// counts the right answers, and those that the model alone, or its rival
// alone, gets right.
func (s levelSweep) count(t *lab.Task, first, n int) (table.Result, error) {
	set, field, err := s.load(t.Library)
	if err != nil || first >= set.Len() {
		return table.Result{}, err
	}
	set = set.part(first, n)
	counts := table.New("counts", "kind", "model", "level", "images", "right", "wins", "losses", "target")
	target := ""
	if field.target != nil {
		target = field.target.id.String()
	}
	views := s.kind.viewer(field, set, s.seed)
	for step, level := range s.kind.levels {
		right := map[zoo.ID][]bool{}
		for i, view := range views(level) {
			right[field.contestants[i].id] = field.contestants[i].right(view)
		}
		for _, c := range field.contestants {
			own, rival := right[c.id], right[rival(c.id)]
			wins, losses := alone(own, rival), alone(rival, own)
			counts.Add(s.kind.name, c.id.String(), level, set.Len(), alone(own, nil), wins, losses, target)
		}
		if err := t.Progress(float64(step+1) / float64(len(s.kind.levels))); err != nil {
			return table.Result{}, err
		}
	}
	return table.Of(counts).WithProblems("noise", field.absent), nil
}

// rival returns the CNN that was trained as a bundled poly2 was. Any other model is its own rival.
func rival(id zoo.ID) zoo.ID {
	if !id.Own() && id.Kind == pixelreg.Poly2Name {
		id.Kind = cnn.Name
	}
	return id
}

// alone counts the places that are true in a and not in b, which may be nil.
func alone(a, b []bool) (n int) {
	for i := range a {
		if a[i] && (b == nil || !b[i]) {
			n++
		}
	}
	return n
}

// curve holds one model's counts under one corruption, level by level.
type curve struct {
	kind, model         string
	target              string // the one model at which a worst case is aimed, if there is one
	images              int
	levels              []float64
	right, wins, losses []float64
}

// tally adds up the tasks' counts.
type tally struct {
	curves   []*curve
	problems []error
	summary  func([]*curve) table.Result
}

func (t *tally) Add(part table.Result) error {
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
func (t *tally) curve(kind, name string, levels []float64) *curve {
	if c := find(t.curves, kind, name); c != nil {
		return c
	}
	zeros := func() []float64 { return make([]float64, len(levels)) }
	c := &curve{kind: kind, model: name, levels: levels, right: zeros(), wins: zeros(), losses: zeros()}
	t.curves = append(t.curves, c)
	return c
}

func find(curves []*curve, kind, name string) *curve {
	if i := slices.IndexFunc(curves, func(c *curve) bool { return c.kind == kind && c.model == name }); i >= 0 {
		return curves[i]
	}
	return nil
}

func (t *tally) Result(bool) (table.Result, error) {
	return t.summary(t.curves).WithProblems("noise", t.problems...), nil
}

func accuracies(name string, curves []*curve) *table.Table {
	t := curvesTable.Named(name).New()
	for _, c := range curves {
		for i, level := range c.levels {
			low, high := model.Wilson(int(c.right[i]), c.images)
			t.Add(c.model, level, c.right[i]/float64(c.images), low, high)
		}
	}
	return t
}
