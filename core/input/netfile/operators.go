package netfile

import (
	"cmp"
	"math"
	"slices"

	"example.com/polylab/core/network"
)

// mostPower is the highest that is taken for an activation.
const mostPower = 30

// apply adds a node to the chain. The sample is one of its inputs, or twice says that it is
// both. Kept says that the node leaves the sample's numbers as they were.
func (w *walk) apply(n node, sample int, twice bool) (kept bool, err error) {
	switch {
	case twice:
		return false, w.activate(n.name, network.Polynomial{0, 0, 1})
	case n.op == "Gemm" || n.op == "MatMul":
		return false, w.product(n, sample)
	case n.op == "Add" || n.op == "Sub" || n.op == "Mul" || n.op == "Div":
		return false, w.arithmetic(n, sample)
	case sample != 0:
		return false, n.unsupported()
	case w.keeps(n):
		return true, nil
	}
	switch n.op {
	case "Relu":
		return false, w.activate(n.name, network.ReLU{})
	case "Tanh":
		return false, w.activate(n.name, network.Tanh{})
	case "Sigmoid":
		return false, w.activate(n.name, network.Sigmoid{})
	case "Pow":
		return false, w.power(n)
	case "Scaler":
		return false, w.standardize(n, n.numbers("offset", 0), n.numbers("scale", 1), []float64{0})
	case "BatchNormalization":
		return false, w.batchNorm(n)
	case "Transpose":
		if slices.Equal(n.numbers("perm"), []float64{1, 0}) {
			w.columns = !w.columns
			return false, nil
		}
	}
	return false, n.unsupported()
}

// keeps reports whether a node leaves a sample's numbers in their order. If a new shape
// splits them up, the next layer will not chain.
func (w *walk) keeps(n node) bool {
	switch n.op {
	case "Identity":
		return true
	case "Dropout":
		training, err := w.operand(n, 2)
		return err != nil || training.values[0] == 0
	case "Reshape", "Flatten", "Squeeze", "Unsqueeze":
		return !w.columns
	}
	return castsToFloat(n)
}

func castsToFloat(n node) bool {
	return n.op == "Cast" && slices.Contains([]float64{typeFloat16, typeBfloat16, typeFloat32, typeFloat64}, n.number("to", 0))
}

// product adds α·A·B + β·C, where A and B may each be transposed, and one of them is the samples.
func (w *walk) product(n node, sample int) error {
	flipped := []bool{n.number("transA", 0) != 0, n.number("transB", 0) != 0}
	// Samples are rows on the left of a product, and columns on its right.
	if sample > 1 || (w.columns != flipped[sample]) != (sample == 1) {
		return n.unsupported()
	}
	weights, err := w.operand(n, 1-sample)
	if err != nil || len(weights.shape) > 2 || len(weights.shape) == 0 {
		return cmp.Or(err, n.unsupported())
	}
	if len(weights.shape) == 1 {
		weights.shape = []int{1, len(weights.values)}
	} else if flipped[1-sample] == (sample == 1) {
		weights = weights.transposed()
	}
	if err := w.dense(weights); err != nil {
		return err
	}
	w.columns = sample == 1
	bias := tensor{values: []float64{0}}
	if len(n.inputs) > 2 && n.inputs[2] != "" {
		if bias, err = w.vector(n, 2); err != nil {
			return err
		}
	}
	beta := n.number("beta", 1)
	return w.rescale(rescaling{bias.name, n.numbers("alpha", 1), each(bias.values, func(c float64) float64 { return beta * c })})
}

// vector returns an operand that has one number, or one for each of a sample's.
func (w *walk) vector(n node, i int) (tensor, error) {
	t, err := w.operand(n, i)
	if err == nil && len(t.values) > 1 && (t.shape[len(t.shape)-1] == 1) != w.columns {
		return t, n.unsupported()
	}
	return t, err
}

func (w *walk) arithmetic(n node, sample int) error {
	if sample > 1 || sample == 1 && n.op == "Div" {
		return n.unsupported()
	}
	t, err := w.vector(n, 1-sample)
	if err != nil {
		return err
	}
	r := rescaling{t.name, []float64{1}, []float64{0}}
	switch {
	case n.op == "Add":
		r.shift = t.values
	case n.op == "Mul":
		r.scale = t.values
	case n.op == "Div":
		r.scale = each(t.values, func(c float64) float64 { return 1 / c })
	case sample == 0:
		r.shift = each(t.values, func(c float64) float64 { return -c })
	default:
		r.scale, r.shift = []float64{-1}, t.values
	}
	return w.rescale(r)
}

func (w *walk) power(n node) error {
	t, err := w.operand(n, 1)
	if err != nil {
		return err
	}
	k := t.values[0]
	if len(t.values) > 1 || k != math.Trunc(k) || k < 1 || k > mostPower {
		return n.unsupported()
	}
	return w.activate(n.name, append(make(network.Polynomial, int(k)), 1))
}

// standardize adds (x − mean)·scale + shift.
func (w *walk) standardize(n node, mean, scale, shift []float64) error {
	if w.columns {
		return n.unsupported()
	}
	centring := rescaling{n.name, []float64{1}, each(mean, func(c float64) float64 { return -c })}
	return cmp.Or(w.rescale(centring), w.rescale(rescaling{n.name, scale, shift}))
}

// batchNorm adds (x − mean)/√(variance + ε)·γ + β, as it is after training.
func (w *walk) batchNorm(n node) error {
	var parts [4][]float64
	for i := range parts {
		t, err := w.operand(n, i+1)
		if err != nil || n.number("training_mode", 0) != 0 {
			return cmp.Or(err, n.unsupported())
		}
		parts[i] = t.values
	}
	gamma, beta, mean, variance := parts[0], parts[1], parts[2], parts[3]
	epsilon := n.number("epsilon", 1e-5)
	scale := each(variance, func(v float64) float64 { return 1 / math.Sqrt(v+epsilon) })
	return cmp.Or(w.standardize(n, mean, scale, []float64{0}), w.rescale(rescaling{n.name, gamma, beta}))
}

func each(values []float64, f func(float64) float64) []float64 {
	mapped := make([]float64, len(values))
	for i, x := range values {
		mapped[i] = f(x)
	}
	return mapped
}
