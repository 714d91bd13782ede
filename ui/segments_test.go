package ui

import (
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/figure"
)

func TestAllStandsAloneAmongSegments(t *testing.T) {
	p := link.Choice("rows", "", "all", "a", "b").List("all", 3)
	options := []figure.Option{{Value: "all"}, {Value: "a"}, {Value: "b"}}
	for value, next := range map[string][]string{"all": {"all", "a", "b"}, "a": {"all", "all", "a,b"}, "a,b": {"all", "b", "a"}} {
		for i, button := range segments(p, value, options) {
			pressed := slices.Contains(strings.Split(value, ","), options[i].Value)
			got, want := button.String(), figure.Button("", link.Pair("rows", next[i]), pressed).String()
			if got != want {
				t.Errorf("from %s, pressing %s gives %s", value, options[i].Value, got)
			}
		}
	}
}
