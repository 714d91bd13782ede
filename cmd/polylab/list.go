package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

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
	out := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	for _, e := range experiments {
		fmt.Fprintf(out, "%s: %s\n", e.Name, e.Summary)
		for _, p := range e.Params {
			fmt.Fprintf(out, "  %s=%s\t%s (%s)\n", p.Name, p.Default, p.Help, p.Range())
		}
		var tables []string
		for _, study := range e.Studies {
			tables = append(tables, study.Tables...)
		}
		fmt.Fprintf(out, "  Tables: %s\n\n", strings.Join(tables, ", "))
	}
	return out.Flush()
}
