//go:build !js

package ui_test

import (
	"strings"
	"testing"

	"example.com/polylab/ui"
	"example.com/polylab/ui/act"
)

func TestTheBuildersDrawingStandsOnlyWhileItsResultIsAwaited(t *testing.T) {
	stands := func(v *visit) bool { return strings.Contains(v.markup("approx-curve"), "<opening-figure") }
	for _, query := range []string{"guess=yes", "degree=9", "seeds=2", "view=present"} {
		if stands(open(t, "approx?"+query)) {
			t.Errorf("it stands for %s", query)
		}
	}
	v := open(t, "approx?view=embed")
	if v.send(ui.Stop{Figure: "curve"}); stands(v) {
		t.Error("it stays after Stop")
	}
	if v.send(act.Run{Figure: "curve"}); !stands(v) {
		t.Error("it is missing while the figure runs")
	}
	if v.compute(); stands(v) {
		t.Error("it stays with the result")
	}
}
