package netfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nlpodyssey/safetensors"

	"example.com/polylab/core/input/netfile/card"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/network"
	"example.com/polylab/internal/fault"
)

// module is one nn.Linear. Its bias may have no values.
type module struct {
	name         string
	weight, bias tensor
}

func readStateDict(file []byte, activation string) (Network, error) {
	if _, err := modelfile.ReadSummary(bytes.NewReader(file)); err == nil {
		return Network{}, fault.Errorf("it is a classifier of images, not a chain of dense layers")
	}
	var own card.Card
	modules, err := readModules(file)
	if format, _ := card.FormatOf(file); err == nil && format == card.Format {
		own, err = card.Read(file)
	}
	if err != nil {
		return Network{}, err
	}
	if modules, err = inOrder(modules); err != nil {
		return Network{}, err
	}
	n, err := assemble(modules)
	if err != nil {
		return Network{}, err
	}
	if len(own.Inputs) == n.Layers[0].In {
		n.Inputs = own.Inputs
	}
	if len(n.Layers) == 1 {
		return n, nil
	}
	n.Assumed, activation = own.Activation == "", cmp.Or(own.Activation, activation)
	if activation == "" {
		return Network{}, ErrNoActivation
	}
	sigmas, err := parseActivations(activation, len(n.Layers))
	for k, sigma := range sigmas {
		n.Layers[k].Sigma = sigma
	}
	return n, err
}

// assemble joins modules, with no activation between them.
func assemble(modules []module) (Network, error) {
	var c chain
	for _, m := range modules {
		if err := c.dense(m.weight); err != nil {
			return Network{}, err
		}
		if m.bias.shape == nil {
			continue
		}
		if err := cmp.Or(c.take(m.bias.name, len(m.bias.values)), c.shift(m.bias)); err != nil {
			return Network{}, err
		}
	}
	return c.finish()
}

func readModules(file []byte) (modules []module, _ error) {
	stored, err := safetensors.Deserialize(file)
	if err != nil {
		return nil, fault.Errorf("the file is damaged or cut short (%.200s)", err.Error())
	}
	views := stored.Tensors()
	slices.SortFunc(views, func(a, b safetensors.NamedTensorView) int { return cmp.Compare(a.Name, b.Name) })
	var held budget
	for _, view := range views {
		cut := strings.LastIndexByte(view.Name, '.') + 1
		name, part := view.Name[:cut], view.Name[cut:]
		shape := view.TensorView.Shape()
		if rank, known := map[string]int{"weight": 2, "bias": 1}[part]; !known || len(shape) != rank {
			return nil, fault.Errorf("the tensor %.60q, of shape %.40s, is not of a dense layer (nn.Linear)", view.Name, fmt.Sprint(shape))
		}
		t, err := tensorOf(view, &held)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(modules, func(m module) bool { return m.name == name })
		if i < 0 {
			i, modules = len(modules), append(modules, module{name: name})
		}
		if len(modules) > maxLayers {
			return nil, fault.Errorf("the network has more layers than the limit of %d", maxLayers)
		}
		if part == "weight" {
			modules[i].weight = t
		} else {
			modules[i].bias = t
		}
	}
	for _, m := range modules {
		if m.weight.shape == nil {
			return nil, fault.Errorf("the bias %.60q has no weights", m.bias.name)
		}
	}
	return modules, nil
}

func tensorOf(named safetensors.NamedTensorView, held *budget) (tensor, error) {
	view, t := named.TensorView, tensor{name: named.Name}
	e, known := map[safetensors.DType]encoding{
		safetensors.F16: asFloat16, safetensors.BF16: asBfloat16, safetensors.F32: asFloat32, safetensors.F64: asFloat64,
	}[view.DType()]
	if !known {
		return t, fault.Errorf("the tensor %.60q is not of floats, as in a quantized network", t.name)
	}
	if err := held.spend(float64(len(view.Data()) / e.bytes)); err != nil {
		return t, err
	}
	for _, side := range view.Shape() {
		t.shape = append(t.shape, int(min(side, MaxBytes)))
	}
	t.values = e.decode(view.Data())
	return t, t.checkFinite()
}

// Encode returns a network as the state dict of an nn.Sequential in which linear layers
// and activations take turns, with a card in its metadata. Only the card records the activation.
func Encode(n *network.Dense[float32], c card.Card) ([]byte, error) {
	views := map[string]safetensors.TensorView{}
	add := func(name string, values []float32, shape ...uint64) {
		data, _ := binary.Append(nil, binary.LittleEndian, values)               // floats have a fixed size
		views[name], _ = safetensors.NewTensorView(safetensors.F32, shape, data) // and a layer has its shape
	}
	c.Sizes = []int{n.Layers[0].In}
	for k, layer := range n.Layers {
		add(strconv.Itoa(2*k)+".weight", layer.W, uint64(layer.Out), uint64(layer.In))
		add(strconv.Itoa(2*k)+".bias", layer.B, uint64(layer.Out))
		c.Sizes = append(c.Sizes, layer.Out)
	}
	return safetensors.Serialize(views, c.Metadata())
}
