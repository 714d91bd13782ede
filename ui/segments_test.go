package ui

import (
	"testing"

	"example.com/polylab/core/link"
	"example.com/polylab/ui/figure"
)

func TestAllStandsAloneAmongSegments(t *testing.T) {
	p := link.Choice("rows", "", "all", "a", "b").List("all", 3)
	options := []figure.Option{{Value: "all"}, {Value: "a"}, {Value: "b"}}
	for value, next := range map[string][]string{"all": {"all", "a", "b"}, "a": {"all", "all", "a,b"}, "a,b": {"all", "b", "a"}} {
		for i, button := range segments(p, value, options) {
			if got, _ := button.Attr("data-arg"); got != link.Pair("rows", next[i]) {
				t.Errorf("from %s, pressing %s gives %s", value, options[i].Value, got)
			}
		}
	}
}
