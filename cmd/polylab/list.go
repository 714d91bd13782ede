package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/link"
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
			fmt.Fprintf(out, "  %s=%s\t%s%s\n", p.Name, p.Default, p.Help, allowed(p))
		}
		var tables []string
		for _, study := range e.Studies {
			tables = append(tables, study.Tables...)
		}
		fmt.Fprintf(out, "  Tables: %s\n\n", strings.Join(tables, ", "))
	}
	return out.Flush()
}

// allowed spells a parameter's values, in brackets.
func allowed(p link.Param) string {
	values := strings.Join(p.Choices, ", ")
	switch {
	case p.Kind == link.KindInt || p.Kind == link.KindFloat:
		values = link.Number(p.Min) + " to " + link.Number(p.Max)
	case p.Kind == link.KindText && len(p.Choices) < 2:
		return ""
	case p.Kind == link.KindText:
		values = "such as " + strings.Join(p.Choices, " or ")
	}
	if p.Most > 0 {
		values = fmt.Sprintf("a list of up to %d: %s", p.Most, values)
	}
	return " (" + values + ")"
}
