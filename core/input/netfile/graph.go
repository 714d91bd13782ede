package netfile

import (
	"cmp"
	"slices"

	"example.com/polylab/internal/fault"
)

// The numbers of the fields that are read, from onnx.proto.
const (
	modelGraph = 7

	graphNode, graphInitializer, graphInput, graphOutput = 1, 5, 11, 12

	nodeInput, nodeOutput, nodeName, nodeOp, nodeAttribute, nodeDomain = 1, 2, 3, 4, 5, 7

	attributeName, attributeFloat, attributeInt, attributeTensor, attributeFloats, attributeInts = 1, 2, 3, 5, 7, 8

	tensorDims, tensorType, tensorFloats, tensorInt32s, tensorInt64s = 1, 2, 4, 5, 7
	tensorName, tensorRaw, tensorDoubles, tensorLocation             = 8, 9, 10, 14

	valueName, valueType, typeTensor, typeShape, shapeDim, dimValue = 1, 2, 1, 2, 1, 1
)

// The types of a tensor's numbers.
const (
	typeFloat32, typeInt32, typeInt64, typeBool = 1, 6, 7, 9
	typeFloat16, typeFloat64, typeBfloat16      = 10, 11, 16
)

const mostNodes = 300

// node is one operation of a graph. Its output is its first.
type node struct {
	op, name, output string
	inputs           []string
	attributes       map[string]message
}

func parseNode(m message) node {
	n := node{op: m.text(nodeOp), inputs: m.texts(nodeInput), attributes: map[string]message{}}
	if outputs := m.texts(nodeOutput); outputs != nil {
		n.output = outputs[0]
	}
	n.name = cmp.Or(m.text(nodeName), n.output)
	if domain := m.text(nodeDomain); domain != "" && domain != "ai.onnx" && domain != "ai.onnx.ml" {
		n.op = domain + "." + n.op
	}
	for _, a := range m.messages(nodeAttribute) {
		n.attributes[a.text(attributeName)] = a
	}
	return n
}

// numbers returns those of an attribute, or else the default.
func (n node) numbers(attribute string, initial ...float64) []float64 {
	a, given := n.attributes[attribute]
	if !given {
		return initial
	}
	values := slices.Concat(a.floats(attributeFloat, asFloat32), a.floats(attributeFloats, asFloat32),
		a.varints(attributeInt, asInt64), a.varints(attributeInts, asInt64))
	if len(values) == 0 {
		return []float64{0} // a writer may leave a zero out
	}
	return values
}

func (n node) number(attribute string, initial float64) float64 {
	return n.numbers(attribute, initial)[0]
}

func (n node) unsupported() error {
	return fault.Errorf("the layer %.60q (%.40s) is not supported: only dense layers with ReLU, tanh, sigmoid or a power are", n.name, n.op)
}

// parseTensor reads a tensor. One of a type that cannot be weights, such as the names of classes, has no values.
func parseTensor(m message, name string, held *budget) (tensor, error) {
	t, count := tensor{name: name}, 1.0
	if m.integer(tensorLocation) != 0 {
		return t, fault.Errorf("the tensor %.60q is stored in another file; export the network as one file (external_data=False)", name)
	}
	for _, side := range m.varints(tensorDims, asInt64) {
		if side < 0 || side > MaxBytes {
			m.damaged()
			return t, *m.err
		}
		t.shape, count = append(t.shape, int(side)), count*side
	}
	e, known := map[int]encoding{
		typeFloat16: asFloat16, typeBfloat16: asBfloat16, typeFloat32: asFloat32, typeFloat64: asFloat64,
		typeBool: asInt8, typeInt32: asInt32, typeInt64: asInt64,
	}[m.integer(tensorType)]
	if !known {
		return t, nil
	}
	if err := held.spend(count); err != nil {
		return t, err
	}
	t.values = slices.Concat(m.floats(tensorRaw, e), m.floats(tensorFloats, asFloat32), m.floats(tensorDoubles, asFloat64),
		m.varints(tensorInt32s, e), m.varints(tensorInt64s, e))
	if float64(len(t.values)) != count {
		m.damaged()
	}
	return t, cmp.Or(*m.err, t.checkFinite())
}

// sampleWidth counts the numbers in one sample of a graph's input, or is 0 if it does not say.
func sampleWidth(input message) int {
	dims := input.message(valueType).message(typeTensor).message(typeShape).messages(shapeDim)
	if len(dims) < 2 {
		return 0
	}
	width := 1.0
	for _, dim := range dims[1:] {
		width = min(width*float64(max(dim.integer(dimValue), 0)), MaxBytes)
	}
	return int(width)
}
