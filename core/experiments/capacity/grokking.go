package capacity

import (
	"math"
	"strconv"

	"example.com/polylab/core/experiments/internal/components"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/kernel"
)

const (
	// frames is about the number of steps at which the network is measured.
	frames = 75
	// shownWeights bounds the number of weights in a frame.
	shownWeights = 4000
)

// planGrokking trains neurons z², without biases, on some of the sums (a + b) mod p. A blob such as "weights/40"
// holds the weights from a to the first neurons at a step, and "order" and "leaders" [arrange] the latest.
func planGrokking(v link.Values) (lab.Plan, error) {
	p, width, steps, seed := v.Int("modulus"), v.Int("grok_width"), v.Int("grok_steps"), v.Int("seed")
	samples := int(math.Round(v.Float("share") * float64(p*p)))
	rule := network.Rule{Method: network.AdamW, Rate: 0.01, Decay: v.Float("grok_decay"), Unbiased: true}
	run := func(t *lab.Task) (table.Result, error) {
		rng := seeded.New(seed)
		pairs := rng.Perm(p * p)
		n := newLearner(sums(p, pairs[:samples]), sums(p, pairs[samples:]), width, network.Polynomial{0, 0, 1})
		n.pass.ExpectOneHot()
		// Two of the 2p inputs are 1, so this gives a neuron's sum a variance of 1.
		n.net.Randomize(math.Sqrt(float64(p)), 1, rng)
		for step := range steps {
			if step%max(steps/frames, 1) == 0 {
				t.Emit(frame(n, p, step))
			}
			if err := t.Progress(float64(step) / float64(steps)); err != nil {
				return table.Result{}, err
			}
			_, gradient := n.pass.Gradient(n.train.X.Data, n.train.Y.Data, network.Square)
			n.optimizer.Step(n.net, gradient, rule)
		}
		return frame(n, p, steps), nil
	}
	return lab.Plan{Tasks: 1, Seconds: seconds(steps, samples, width, 2*p), Run: run}, nil
}

// sums returns a point for each pair a·p + b. Its inputs a and p + b are 1, and its label is (a + b) mod p.
func sums(p int, pairs []int) components.Points {
	x, labels := kernel.New[float32](len(pairs), 2*p), make([]uint8, len(pairs))
	for i, pair := range pairs {
		a, b := pair/p, pair%p
		x.Set(i, a, 1)
		x.Set(i, p+b, 1)
		labels[i] = uint8((a + b) % p)
	}
	return components.Points{X: x, Y: kernel.New[float32](0, p)}.Labelled(labels)
}

// frame measures the network. Its purity is the share of the variance of the weights from a
// that lies in each neuron's strongest wave.
func frame(n *learner, p, step int) table.Result {
	hidden := n.net.Layers[0]
	var pure, total float64
	var weights []float32
	var waves []wave
	for j := range hidden.Out {
		w := hidden.W[j*hidden.In:][:p]
		strongest, power := strongestWave(w)
		pure, total = pure+strongest.power, total+power
		if j < min(shownWeights/p, math.MaxUint8) {
			weights, waves = append(weights, w...), append(waves, strongest)
		}
	}
	purity := 0.0
	if total > 0 {
		purity = pure / total
	}
	accuracies := grokkingTable.New().Add(step, n.accuracyOn(n.train), n.accuracyOn(n.test))
	result := table.Of(accuracies, wavesTable.New().Add(step, purity))
	order, leaders := arrange(waves)
	return result.With("weights/"+strconv.Itoa(step), table.PackFloats(weights)).With("order", order).With("leaders", leaders)
}
