package cli

import (
	"errors"
	"strings"

	"example.com/polylab/core/input/netfile"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/core/twin"
	"example.com/polylab/internal/fault"
)

type twinCommand struct {
	Network    string `arg:"" help:"A chain of dense layers: ONNX, or a PyTorch state dict in safetensors."`
	Degree     int    `required:"" placeholder:"M" help:"The polynomial's degree."`
	Activation string `placeholder:"A" help:"The activation of a state dict's hidden layers, such as relu or poly:0,0,1; or one for each layer, as relu/relu/sigmoid."`
	Data       string `placeholder:"FILE" help:"A CSV file whose first columns are the network's inputs, and give their names and ranges. Without it they lie in [-1, 1]."`
	Table      string `enum:"coefficients,errors,predictions" default:"coefficients" help:"What to print: coefficients, errors (of each degree up to M) or predictions (for the rows of --data)."`
	numberFlags
}

func (twinCommand) Help() string {
	return `Prints term,coefficient of the polynomial that is nearest to the network. With several outputs, a last column says which.

Examples:

	polylab twin model.onnx --degree 3 --data inputs.csv
	polylab twin model.safetensors --activation tanh --degree 8 --table errors`
}

func (cmd twinCommand) Run(c *console) error {
	s, err := cmd.open()
	if err != nil {
		return err
	}
	bar := c.progress("fitting")
	t, err := twin.Fit(s.Dense, s.Box, cmd.Degree, bar.tell)
	if bar.remove(); err != nil {
		return err
	}
	result, err := cmd.tabulate(c, s, t)
	if err != nil {
		return err
	}
	if s.Softmax {
		c.say("the final softmax is left out: the outputs are the scores that go into it")
	}
	if t.Exact {
		c.say("the network is itself a polynomial of degree %d, and the twin is its exact expansion", t.Degree)
	}
	if s.Data.LeftOut > 0 {
		c.say("left out %d rows that lack an input or sum up others", s.Data.LeftOut)
	}
	return result.WriteCSV(c.out)
}

func (cmd twinCommand) open() (twin.Subject, error) {
	if cmd.Table == "predictions" && cmd.Data == "" {
		return twin.Subject{}, fault.Errorf("predictions are for the rows of a table; give one with --data")
	}
	f := openFile(cmd.Network)
	s, err := twin.Open(f, cmd.Activation)
	if errors.Is(err, netfile.ErrNoActivation) {
		names := strings.Join(network.ActivationNames(), ", ")
		return s, f.Blame(fault.Errorf("a state dict does not record its activation; give it with --activation: %s or poly:…", names))
	}
	if err != nil || cmd.Data == "" {
		return s, err
	}
	return s.On(openFile(cmd.Data), sheet.MarkNamed(cmd.Decimal))
}

func (cmd twinCommand) tabulate(c *console, s twin.Subject, t *twin.Twin) (result *table.Table, _ error) {
	switch cmd.Table {
	case "errors":
		bar := c.progress("measuring")
		defer bar.remove()
		return s.Errors(t, bar.tell)
	case "predictions":
		result = s.Predictions(t)
	default:
		result = s.Terms(t)
		if t.Fragile {
			c.say("the terms nearly cancel in these units, so these coefficients cannot give the twin's values; lower the degree")
		}
	}
	if s.Outputs() == 1 {
		result.Columns = result.Columns[:len(result.Columns)-1]
	}
	return result, nil
}
