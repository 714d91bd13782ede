package netfile

import (
	"cmp"
	"slices"
	"strings"

	"example.com/polylab/core/network"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/kernel"
)

// chain builds a network step by step. A step that scales or shifts each number
// by itself, as a scaler does, is folded into the dense layer beside it.
type chain struct {
	// layers ends with one that has no Sigma, until an activation follows it.
	layers []network.DenseLayer[float64]
	// width counts the numbers that a sample has now, or is 0 if that is not known yet.
	width int
	// pending holds the steps that wait for a layer to be folded into.
	pending []rescaling
	weights budget
}

// rescaling maps number i to scale[i]·x + shift[i]. A list of one stands for all.
type rescaling struct {
	name         string
	scale, shift []float64
}

func (r rescaling) at(i int) (scale, shift float64) {
	return r.scale[i%len(r.scale)], r.shift[i%len(r.shift)]
}

// take checks that a step which takes some numbers gets as many.
func (c *chain) take(name string, count int) error {
	if c.width != 0 && c.width != count || count == 0 {
		return fault.Errorf("the shapes do not chain: %.60q takes %d numbers, but is given %d", name, count, c.width)
	}
	c.width = count
	return nil
}

// open returns the last layer if it has no activation yet, and otherwise nil.
func (c *chain) open() *network.DenseLayer[float64] {
	if last := len(c.layers) - 1; last >= 0 && c.layers[last].Sigma == nil {
		return &c.layers[last]
	}
	return nil
}

// dense adds a layer, whose weights have a row for each neuron.
func (c *chain) dense(w tensor) error {
	out, in := w.shape[0], w.shape[1]
	if min(out, in) < 1 || max(out, in) > maxWidth {
		return fault.Errorf("the layer %.60q is %d by %d, and a side must be from 1 to %d", w.name, out, in, maxWidth)
	}
	if len(c.layers) == maxLayers {
		return fault.Errorf("the network has more layers than the limit of %d", maxLayers)
	}
	if err := cmp.Or(c.take(w.name, in), c.weights.spend(float64(out*(in+1)))); err != nil {
		return err
	}
	layer := network.DenseLayer[float64]{In: in, Out: out, W: slices.Clone(w.values), B: make([]float64, out)}
	for _, r := range slices.Backward(c.pending) {
		for k, weight := range layer.W {
			scale, shift := r.at(k % in)
			layer.W[k] = weight * scale
			layer.B[k/in] += weight * shift
		}
	}
	c.layers, c.width, c.pending = append(c.layers, layer), out, nil
	return nil
}

func (c *chain) rescale(r rescaling) error {
	for _, count := range []int{len(r.scale), len(r.shift)} {
		if count == 1 {
			continue
		}
		if err := c.take(r.name, count); err != nil {
			return err
		}
	}
	layer := c.open()
	if layer == nil {
		c.pending = append(c.pending, r)
		return nil
	}
	for j := range layer.Out {
		scale, shift := r.at(j)
		kernel.Scale(scale, layer.W[j*layer.In:][:layer.In])
		layer.B[j] = scale*layer.B[j] + shift
	}
	return nil
}

// shift adds a bias.
func (c *chain) shift(b tensor) error { return c.rescale(rescaling{b.name, []float64{1}, b.values}) }

// activate ends the open layer. If there is none, it first adds one that changes nothing.
func (c *chain) activate(name string, sigma network.Activation) error {
	if c.open() == nil {
		trial := c.weights
		if err := trial.spend(float64(c.width) * float64(c.width)); err != nil {
			return err
		}
		identity := tensor{name, []int{c.width, c.width}, make([]float64, c.width*c.width)}
		for i := range c.width {
			identity.values[i*c.width+i] = 1
		}
		if err := c.dense(identity); err != nil {
			return err
		}
	}
	c.open().Sigma = sigma
	return nil
}

func linear() network.Activation { return network.Polynomial{0, 1} }

func (c *chain) finish() (Network, error) {
	if c.layers == nil {
		return Network{}, fault.Errorf("the file has no dense layer")
	}
	if c.width > maxOutputs {
		return Network{}, fault.Errorf("the network has %d outputs, and the limit is %d", c.width, maxOutputs)
	}
	if c.pending != nil {
		if err := c.activate(c.pending[0].name, linear()); err != nil {
			return Network{}, err
		}
	}
	sizes, sigmas := []int{c.layers[0].In}, []network.Activation{}
	for _, layer := range c.layers {
		if layer.Sigma == nil {
			layer.Sigma = linear()
		}
		sizes, sigmas = append(sizes, layer.Out), append(sigmas, layer.Sigma)
	}
	n := network.NewDense[float64](sizes, sigmas)
	for k, layer := range c.layers {
		if !finite(layer.W) || !finite(layer.B) {
			return Network{}, fault.Errorf("the scaling around layer %d divides by 0, or overflows", k+1)
		}
		copy(n.Layers[k].W, layer.W)
		copy(n.Layers[k].B, layer.B)
	}
	return Network{Dense: n}, nil
}

// parseActivations returns one for each of some layers. The last is linear unless it is given its own.
func parseActivations(text string, layers int) ([]network.Activation, error) {
	var sigmas []network.Activation
	for name := range strings.SplitSeq(text, "/") {
		sigma, err := network.ParseActivation(name)
		if err != nil {
			return nil, err
		}
		sigmas = append(sigmas, sigma)
	}
	switch len(sigmas) {
	case 1:
		return append(slices.Repeat(sigmas, layers-1), linear()), nil
	case layers - 1:
		return append(sigmas, linear()), nil
	case layers:
		return sigmas, nil
	}
	return nil, fault.Errorf("%d activations are given for %d layers", len(sigmas), layers)
}
