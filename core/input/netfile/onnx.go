package netfile

import (
	"cmp"
	"slices"

	"example.com/polylab/internal/fault"
)

// walk follows a sample through a graph, whose nodes are stored in the order in which they run.
type walk struct {
	chain
	constants map[string]tensor
	// sources holds the node behind each value that is neither a known constant nor the sample, such as a computed shape.
	sources map[string]node
	// stages says, of each value that is the sample, how many steps had changed it. All but the latest are branches.
	stages map[string]int
	stage  int
	// columns says that the samples are now the columns of their matrix.
	columns bool
	// held counts the numbers in the file's constants, and copied those in their transposes.
	held, copied budget
}

func readONNX(file []byte) (Network, error) {
	var damage error
	graph := message{file, &damage}.message(modelGraph)
	w := walk{constants: map[string]tensor{}, sources: map[string]node{}, stages: map[string]int{}}
	n, err := w.through(graph)
	return n, cmp.Or(damage, err)
}

func (w *walk) through(graph message) (Network, error) {
	if err := w.start(graph); err != nil {
		return Network{}, err
	}
	stored := graph.messages(graphNode)
	if len(stored) > mostNodes {
		return Network{}, fault.Errorf("the graph has %d nodes, and the limit is %d", len(stored), mostNodes)
	}
	var nodes []node
	for _, m := range stored {
		nodes = append(nodes, parseNode(m))
	}
	last := verdictStart(nodes)
	for _, n := range nodes[:last] {
		if err := w.visit(n); err != nil {
			return Network{}, err
		}
	}
	var results []string
	for _, output := range graph.messages(graphOutput) {
		results = append(results, output.text(valueName))
	}
	for _, n := range nodes[last:] {
		results = append(results, n.inputs...)
	}
	for _, name := range results {
		if stage, isSample := w.stages[name]; isSample && stage != w.stage {
			return Network{}, branch(name)
		}
	}
	n, err := w.finish()
	n.Softmax = slices.ContainsFunc(nodes[last:], isSoftmax)
	return n, err
}

// start reads the graph's constants and finds its input.
func (w *walk) start(graph message) (err error) {
	for _, m := range graph.messages(graphInitializer) {
		name := m.text(tensorName)
		if w.constants[name], err = parseTensor(m, name, &w.held); err != nil {
			return err
		}
	}
	for _, input := range graph.messages(graphInput) {
		name := input.text(valueName)
		if _, isConstant := w.constants[name]; !isConstant {
			w.stages[name], w.width = 0, sampleWidth(input)
		}
	}
	if len(w.stages) != 1 {
		return fault.Errorf("the graph takes %d tensors as input, and a chain of layers takes one", len(w.stages))
	}
	return nil
}

func branch(name string) error {
	return fault.Errorf("the network branches at %.60q, and only a plain chain of layers is supported", name)
}

func isSoftmax(n node) bool {
	return (n.op == "Softmax" || n.op == "LogSoftmax") && n.number("axis", -1) != 0
}

// verdictStart returns where the last nodes begin, if they only turn the outputs into probabilities and a class.
func verdictStart(nodes []node) int {
	start := len(nodes)
	for i, n := range slices.Backward(nodes) {
		// Of two classes, scikit-learn lists 1 − p beside p.
		complement := n.op == "Sub" && i+1 < len(nodes) && nodes[i+1].op == "Concat" && i > 0 && nodes[i-1].op == "Sigmoid"
		listed := n.op == "Concat" && i > 0 && nodes[i-1].op == "Sub"
		switch {
		case isSoftmax(n) || complement:
			return i
		case n.op == "ArgMax":
			start = i
		case !listed && !slices.Contains([]string{"ZipMap", "ArrayFeatureExtractor", "Reshape", "Cast", "Identity", "Constant"}, n.op):
			return start
		}
	}
	return start
}

func (w *walk) visit(n node) error {
	var samples []int
	for i, name := range n.inputs {
		stage, isSample := w.stages[name]
		if !isSample || n.op == "Shape" {
			continue
		}
		if stage != w.stage {
			return branch(n.name)
		}
		samples = append(samples, i)
	}
	if samples == nil {
		return w.fold(n)
	}
	if len(samples) > 1 && n.op != "Mul" {
		return branch(n.name)
	}
	kept, err := w.apply(n, samples[0], len(samples) > 1)
	if !kept {
		w.stage++
	}
	w.stages[n.output] = w.stage
	return err
}

// fold computes a node that does not take the sample, if it is one that exporters put between weights and their layer.
func (w *walk) fold(n node) (err error) {
	t, unknown := w.operand(n, 0)
	value, hasTensor := n.attributes["value"]
	switch {
	case n.op == "Constant" && hasTensor:
		t, err = parseTensor(value.message(attributeTensor), n.output, &w.held)
	case n.op == "Constant":
		t = tensor{name: n.output}
		t.values = slices.Concat(n.numbers("value_float"), n.numbers("value_floats"), n.numbers("value_int"), n.numbers("value_ints"))
		t.shape = []int{len(t.values)}
		err = t.checkFinite()
	case unknown == nil && (n.op == "Identity" || castsToFloat(n)):
	case unknown == nil && n.op == "Transpose" && len(t.shape) == 2 && slices.Equal(n.numbers("perm", 1, 0), []float64{1, 0}):
		t, err = t.transposed(), w.copied.spend(float64(len(t.values)))
	default:
		w.sources[n.output] = n
		return nil
	}
	w.constants[n.output] = t
	return err
}

// operand returns an input of a node, which must be a constant.
func (w *walk) operand(n node, i int) (tensor, error) {
	if i >= len(n.inputs) {
		return tensor{}, n.unsupported()
	}
	if t := w.constants[n.inputs[i]]; len(t.values) > 0 {
		return t, nil
	}
	if source, computed := w.sources[n.inputs[i]]; computed {
		return tensor{}, source.unsupported()
	}
	return tensor{}, n.unsupported()
}
