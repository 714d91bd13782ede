package main

import (
	"bufio"
	"fmt"
	"strings"

	"example.com/polylab/core/lab"
)

type listCommand struct {
	Experiment string `arg:"" optional:"" help:"Show only this one."`
}

func (cmd listCommand) Run(c *console) error {
	experiments := lab.All()
	if cmd.Experiment != "" {
		e, _, err := lab.Open(cmd.Experiment)
		if err != nil {
			return err
		}
		experiments = []lab.Experiment{e}
	}
	out := bufio.NewWriter(c.out)
	for _, e := range experiments {
		fmt.Fprintf(out, "%s: %s\n", e.Name, e.Summary)
		for _, p := range e.Params {
			fmt.Fprintf(out, "  %-22s  %s (%s)\n", p.Name+"="+p.Default, p.Help, p.Range())
		}
		fmt.Fprintf(out, "  Tables: %s\n\n", strings.Join(e.Tables(), ", "))
	}
	return out.Flush()
}
