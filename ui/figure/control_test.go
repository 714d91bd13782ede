package figure

import (
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/lab/link"
)

func TestAllStandsAloneAmongSegments(t *testing.T) {
	p := link.Choice("rows", "", "all", "a", "b").List("all", 3)
	options := []Option{{Value: "all"}, {Value: "a"}, {Value: "b"}}
	for value, next := range map[string][]string{"all": {"all", "a", "b"}, "a": {"all", "all", "a,b"}, "a,b": {"all", "b", "a"}} {
		for i, button := range segments(p, value, options) {
			pressed := slices.Contains(strings.Split(value, ","), options[i].Value)
			got, want := button.String(), Button("", link.Pair("rows", next[i]), pressed).String()
			if got != want {
				t.Errorf("from %s, pressing %s gives %s", value, options[i].Value, got)
			}
		}
	}
}
