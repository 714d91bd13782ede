package site

import (
	"bytes"
	"fmt"
	"strings"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/chapters"
)

// Reference returns docs/reference.md, which lists what every experiment declares.
func Reference() []byte {
	var out bytes.Buffer
	out.WriteString("# Experiments and their parameters\n\n`./build.sh generate` writes this page from the declarations in `core/experiments`.\n\n" +
		"A link is a chapter's name, then `?name=value&…`. It is the page's fragment, and the argument of `polylab run`,\n" +
		"which prints the first table unless `--table` names another. Every link also takes these, which change no result:\n\n")
	parameterTable(&out, link.Spec{}.Display())
	out.WriteString("`hide` takes `all` or any of the chapter's parameters.\n")
	out.WriteString("\nThese turn any link into a [comparison](comparisons.md) of several runs:\n\n")
	parameterTable(&out, link.Comparing())
	out.WriteString("Its tables then gain the compared parameter and `seed` as columns.\n")
	for i, e := range experiments.All() {
		fmt.Fprintf(&out, "\n## %s\n\n%s\n\n", e.Name, e.Summary)
		parameterTable(&out, e.Params)
		out.WriteString("| Table | Columns |\n|---|---|\n")
		for _, study := range e.Studies {
			for _, shape := range study.Tables {
				fmt.Fprintf(&out, "| `%s` | %s |\n", shape.Name, strings.Join(shape.Columns, ", "))
			}
		}
		var figures []string
		for _, f := range chapters.All()[i].Figures {
			figures = append(figures, f.Name)
		}
		fmt.Fprintf(&out, "\nFigures: `%s`.\n", strings.Join(figures, "`, `"))
	}
	return out.Bytes()
}

func parameterTable(out *bytes.Buffer, params []link.Param) {
	if len(params) == 0 {
		return
	}
	out.WriteString("| Parameter | Values | Default | Meaning |\n|---|---|---|---|\n")
	cell := strings.NewReplacer("|", `\|`).Replace
	for _, p := range params {
		fmt.Fprintf(out, "| `%s` | %s | %s | %s |\n", p.Name, cell(p.Range()), cell(p.Default), cell(p.Help))
	}
	out.WriteString("\n")
}
