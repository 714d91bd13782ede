package cli

import (
	"bufio"
	"fmt"
	"strings"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/lab"
)

type listCommand struct {
	Experiment string `arg:"" optional:"" help:"Show only this one."`
}

func (cmd listCommand) Run(c *console) error {
	listed := experiments.All()
	if cmd.Experiment != "" {
		e, _, err := experiments.All().Open(cmd.Experiment)
		if err != nil {
			return err
		}
		listed = []lab.Experiment{e}
	}
	out := bufio.NewWriter(c.out)
	for _, e := range listed {
		fmt.Fprintf(out, "%s: %s\n", e.Name, e.Summary)
		for _, p := range e.Params {
			fmt.Fprintf(out, "  %-22s  %s (%s)\n", p.Name+"="+p.Default, p.Help, p.Range())
		}
		fmt.Fprintf(out, "  Tables: %s\n\n", strings.Join(e.Tables(), ", "))
	}
	return out.Flush()
}
