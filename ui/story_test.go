//go:build !js

package ui_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/experiments/draw"
	"example.com/polylab/ui"
	"example.com/polylab/ui/pad"
)

// planned names the studies that the page has asked about since the last call.
func (v *visit) planned() (studies []string) {
	v.deliver()
	for _, plan := range take[ui.Plan](v) {
		studies = append(studies, plan.Study)
	}
	return studies
}

func TestAFoldedFigureWaitsForTheReaderOrItsLink(t *testing.T) {
	for link, want := range map[string]bool{
		"student": false, "student?activation=relu&seed=2": false, "student?figure=positive": false,
		"student?figure=adversary": true, "student?lie=7": true, "student?view=present&figure=adversary": true,
	} {
		v := open(t, link)
		_, shown := v.region("panel-student-adversary").Attr("open")
		if got := slices.Contains(v.planned(), "adversary"); got != want || shown != want {
			t.Errorf("%s: the adversary is planned: %v, and open: %v", link, got, shown)
		}
	}
	v := open(t, "student")
	v.planned()
	v.send(ui.Fold{Figure: "student-positive", Open: true})
	if got := v.planned(); !slices.Equal(got, []string{"positive"}) {
		t.Errorf("opening it planned %v", got)
	}
}

func TestDigitsDrawThemselvesUntilTheVisitorTakesOver(t *testing.T) {
	v := open(t, "draw")
	v.deliver()
	whole := one[ui.Ask](v).Input.(draw.Ink)
	v.send(answer("3"))
	one[ui.Ask](v) // of the models that have arrived since
	v.send(answer("3"), pad.Tick{Seconds: 0.5})
	if v.expect("draw-answers", `data-state="idle"`, ">3</output>", `class="demo"`); take[ui.Ask](v) != nil {
		t.Error("it asked again about a digit that stands still")
	}
	v.send(pad.Tick{Seconds: 2})
	if begun := one[ui.Ask](v).Input.(draw.Ink); !whole.Wet || len(begun.Drawing[0]) >= len(whole.Drawing[0]) || len(v.state.Pad().Drawing) > 0 {
		t.Errorf("it went from %v to %v, or took that for the visitor's", whole, begun)
	}
	v.send(answer("1"), pad.Clear{}, pad.Undo{}, pad.Tick{Seconds: 1})
	if strings.Contains(v.markup("draw-answers"), `class="demo"`) || take[ui.Ask](v) != nil {
		t.Error("the show went on")
	}
}

func TestADigitStandsStillUnderReducedMotion(t *testing.T) {
	v := open(t, "draw")
	v.deliver()
	v.send(ui.Resized{Width: 390, Calm: true}, answer("3"))
	before := v.markup("draw-answers")
	if v.send(pad.Tick{Seconds: 2.5}); v.markup("draw-answers") != before {
		t.Error("it moved")
	}
}

func TestThePuzzleNeedsNoDownload(t *testing.T) {
	v := open(t, "draw?unknowns=6")
	v.expect("draw-puzzle", `data-state="done"`, "just one curve")
	v.send(ui.Set{Param: "unknowns", Value: "9"})
	if v.expect("draw-puzzle", "1.5 each"); v.planned() != nil {
		t.Error("it went to a worker")
	}
}
