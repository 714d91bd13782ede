package network

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/network"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/fault"
)

// recipe is what a link says of a network and its training.
type recipe struct {
	values   link.Values
	features []sandbox.Feature
	hidden   []int
	sigma    network.Activation
	history  sandbox.History
}

func readRecipe(v link.Values) (r recipe, err error) {
	r = recipe{values: v, hidden: slices.DeleteFunc(v.Ints("layers"), func(width int) bool { return width == 0 })}
	for _, f := range sandbox.Features {
		if slices.Contains(v.Texts("features"), f.Name) {
			r.features = append(r.features, f)
		}
	}
	if r.sigma, err = network.ParseActivation(v.Text("activation")); err != nil {
		return r, err
	}
	if r.history, err = sandbox.ParseHistory(v.Texts("history")); err != nil {
		return r, err
	}
	for i, c := range r.history {
		p := link.Float("a weight", "", 0, -sandbox.MostWeight, sandbox.MostWeight)
		if _, isWeight := c.Weight(); !isWeight {
			p, _ = Experiment().Spec().Param(c.Name) // it is one of the tunable
		}
		if r.history[i].Value, err = p.Check(c.Value); err != nil {
			return r, err
		}
	}
	return r, nil
}

// start returns the network before training.
func (r recipe) start(d data) (*network.Dense[float32], error) {
	n := network.Perceptron[float32](slices.Concat([]int{len(r.features)}, r.hidden, []int{d.outputs()}), r.sigma)
	rng := seeded.New(r.values.Int("seed"), weightStream)
	// A bend is of use only if it crosses the square, and not all at its middle. A polynomial has no bend, and grows.
	scale := 1.6
	if _, polynomial := r.sigma.(network.Polynomial); polynomial {
		scale = 0.7
	}
	n.Randomize(scale, 0.3, rng)
	for i := 0; len(r.hidden) > 0 && i < r.hidden[0]; i++ {
		n.Layers[0].B[i] = float32(scale * (rng.Float64() - 0.5))
	}
	for _, c := range r.history {
		if index, isWeight := c.Weight(); isWeight && (index < 0 || index >= len(n.Parameters)) {
			return nil, fault.Errorf("the history sets weight %d, but the network has only %d", index, len(n.Parameters))
		}
	}
	return n, nil
}

func (r recipe) loss(d data) network.Loss {
	if d.classes > 0 && r.values.Text("loss") == "cross-entropy" {
		return network.CrossEntropy
	}
	return network.Square
}

// setting returns a tunable parameter's value in the step that follows so many.
func (r recipe) setting(name string, steps int) string {
	return r.history.Setting(name, r.values.Text(name), steps)
}

// rule returns how to take the step that follows so many, and on how many points.
func (r recipe) rule(steps int) (rule network.Rule, batch int) {
	number := func(name string) float64 {
		x, _ := strconv.ParseFloat(r.setting(name, steps), 64) // it has been checked
		return x
	}
	rule = network.Rule{Rate: number("rate"), FanIn: 16}
	switch r.values.Text("optimizer") {
	case "adam":
		rule.Method = network.AdamW
	case "momentum":
		rule.Momentum = 0.9
	}
	switch r.setting("penalty", steps) {
	case "l1":
		rule.L1 = number("strength")
	case "l2":
		rule.L2 = number("strength")
	}
	return rule, int(number("batch"))
}

// edit sets the weights that the visitor set after so many steps, and reports whether there were any.
func (r recipe) edit(n *network.Dense[float32], steps int) (edited bool) {
	for _, c := range r.history {
		if index, isWeight := c.Weight(); isWeight && c.Step == steps {
			weight, _ := strconv.ParseFloat(c.Value, 32) // it has been checked
			n.Parameters[index], edited = float32(weight), true
		}
	}
	return edited
}

// past identifies all that is done in the first steps, apart from how the run was founded.
func (r recipe) past(steps int) (past string) {
	var last string
	for _, c := range slices.Concat(sandbox.History{{}}, r.history) {
		if c.Step >= steps {
			break
		}
		if now := fmt.Sprint(r.rule(c.Step)); now != last {
			past, last = past+fmt.Sprint(c.Step, now), now
		}
		if _, isWeight := c.Weight(); isWeight {
			past += fmt.Sprint(c)
		}
	}
	return past
}

// ownDegree returns the degree of the network as a polynomial of the point, or +Inf if it is none.
func (r recipe) ownDegree(n *network.Dense[float32]) float64 {
	degree, polynomial := n.Degree()
	if !polynomial {
		return math.Inf(1)
	}
	highest := 0.0
	for _, f := range r.features {
		highest = max(highest, f.Degree)
	}
	return degree * highest
}

// seconds estimates the time of the whole run on one core.
func (r recipe) seconds() float64 {
	weights, inputs := 0, len(r.features)
	for _, width := range append(slices.Clone(r.hidden), 1) {
		weights, inputs = weights+(inputs+8)*width, width // an activation costs about as much as eight weights
	}
	perStep := float64(min(r.values.Int("batch"), r.values.Int("samples"))+50) * float64(weights)
	return 3e-10 * perStep * r.values.Float("steps")
}
