// Package netfile reads a chain of dense layers from ONNX or from a PyTorch
// state dict in safetensors, and writes the latter. docs/your-network.md says what it takes.
package netfile

import (
	"bytes"
	"io"

	"example.com/polylab/core/input/netfile/card"
	"example.com/polylab/core/network"
	"example.com/polylab/internal/fault"
)

// Limits on a network. The largest of the sandbox is within them.
const (
	MaxBytes   = 64_000_000
	maxWeights = 6_000_000
	maxWidth   = 8192
	maxLayers  = 32
	maxOutputs = 100
)

// Network is what a file holds.
type Network struct {
	*network.Dense[float64]
	// Inputs names the inputs, if the file does.
	Inputs []string
	// Softmax says that the file ends with one, which is left out: the outputs are the scores that go into it.
	Softmax bool
	// Assumed says that the activation is the caller's, since the file has none.
	Assumed bool
}

// ErrNoActivation is the error of a state dict that has hidden layers, and is given no activation.
var ErrNoActivation = fault.Errorf("a state dict holds weights but not their activation; choose the one that it was trained with")

// Read reads a network in either format. Activation is that of the hidden
// layers, or one for each layer with slashes between them, as in "relu/relu/sigmoid".
// It may be empty if the file records its own, and must then not contradict it.
func Read(r io.Reader, activation string) (Network, error) {
	file, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return Network{}, err
	}
	if len(file) > MaxBytes {
		return Network{}, fault.Errorf("the file is larger than the limit of %d MB for a network", MaxBytes/1_000_000)
	}
	n, err := decode(file, activation)
	if err != nil || n.Assumed || activation == "" {
		return n, err
	}
	sigmas, err := parseActivations(activation, len(n.Layers))
	if err != nil {
		return Network{}, err
	}
	for k, layer := range n.Layers[:len(n.Layers)-1] {
		if layer.Sigma.String() != sigmas[k].String() {
			return Network{}, fault.Errorf("the file says that layer %d has the activation %s, not %s", k+1, layer.Sigma.String(), sigmas[k].String())
		}
	}
	return n, nil
}

func decode(file []byte, activation string) (Network, error) {
	starts := func(magic string) bool { return bytes.HasPrefix(file, []byte(magic)) }
	_, isSafetensors := card.FormatOf(file)
	switch {
	case isSafetensors || len(file) > 8 && string(file[4:9]) == "\x00\x00\x00\x00{":
		return readStateDict(file, activation)
	case starts("\x08"): // the field ir_version
		return readONNX(file)
	case starts("\x89HDF") || starts("PK") && bytes.Contains(file, []byte("model.weights.h5")):
		return Network{}, fault.Errorf("it is in a format of Keras; export the network as ONNX")
	case starts("\x80") || starts("PK") && bytes.Contains(file, []byte("data.pkl")):
		return Network{}, fault.Errorf("it is a Python pickle, which can run code and is not opened; save the network as ONNX or safetensors")
	}
	return Network{}, fault.Errorf("it is neither ONNX nor safetensors")
}

// Sizes counts the inputs and then each layer's neurons.
func (n Network) Sizes() []int {
	sizes := []int{n.Layers[0].In}
	for _, layer := range n.Layers {
		sizes = append(sizes, layer.Out)
	}
	return sizes
}
