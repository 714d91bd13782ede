//go:build !js

package ui_test

import (
	"testing"

	"example.com/polylab/core/experiments/draw"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui"
	"example.com/polylab/ui/pad"
	"example.com/polylab/ui/shelf"
)

func (v *visit) stroke() {
	v.send(pad.PenDown{At: [2]float64{0.5, 0.1}}, pad.PenMoved{Through: [][2]float64{{0.5, 0.9}}}, pad.PenUp{})
}

func answer(class string) ui.Answered {
	return ui.Answered{Experiment: "draw", Result: table.Of(table.New("answers", "model", "prediction").Add("pen-poly2", class),
		table.New("scores", "model", "class", "score").Add("pen-poly2", class, 1), table.New("verdict", "doubt", "truth").Add("sure", ""))}
}

func TestThePadAsksOneQuestionAtATimeAndThenTheLatest(t *testing.T) {
	v := open(t, "draw")
	v.send(pad.Clear{})
	v.deliver()
	v.stroke()
	if first := one[ui.Ask](v); len(first.Input.(draw.Ink).Drawing[0]) != 1 || len(first.Studies) != 1 {
		t.Errorf("first it asked %v", first)
	}
	v.send(answer("0"))
	if latest := one[ui.Ask](v); len(latest.Input.(draw.Ink).Drawing[0]) != 2 || len(latest.Studies) != 2 {
		t.Errorf("then it asked %v", latest)
	}
	v.send(answer("1"))
	v.expect("draw-answers", `data-state="done"`, ">1</output>")
}

func TestAClearedPadIgnoresALateAnswerAndCanBeUndone(t *testing.T) {
	v := open(t, "draw")
	v.deliver()
	v.stroke()
	v.send(pad.Clear{}, answer("1"))
	v.expect("draw-answers", `data-state="idle"`, `data-model="pen-poly2" aria-label="Polynomial, degree`+"\u00a0"+`2" aria-live="off"></output>`)
	if v.send(pad.Undo{}); len(v.state.Pad().Drawing) != 1 {
		t.Error("undo did not bring the drawing back")
	}
}

func TestABadLinkIsNamedAndKeepsTheDrawing(t *testing.T) {
	v := open(t, "draw")
	v.stroke()
	v.follow("noise?sigma=<b>")
	if v.expect("notices", "sigma cannot be &quot;&lt;b&gt;&quot;", "from 0 to 1"); len(v.state.Pad().Drawing) != 1 {
		t.Error("the drawing was lost")
	}
}

func TestAQuestionAboutAClassGoesWithItsData(t *testing.T) {
	v := open(t, "draw?data=mnist&why=7&not=1")
	v.send(ui.Set{Param: "image", Value: "5"})
	if v.state.Link.Values.Text("why") != "7" {
		t.Errorf("another image led to %s", v.state.Link)
	}
	v.send(ui.Set{Param: "data", Value: "fashion"})
	if got := v.state.Link.String(); got != "draw?data=fashion&image=5" {
		t.Errorf("other data led to %s", got)
	}
	// A class that no model knows stays in its menu, so that choosing any other is a change.
	open(t, "draw?why=☆").expect("draw-reasons", `<option value="☆" selected="">`)
}

func TestACorrectionIsTakenBackWhereItWasMade(t *testing.T) {
	v := open(t, "draw")
	v.deliver()
	v.stroke()
	v.press("draw-answers", "7")
	v.press("draw-answers", "7")
	added := one[shelf.Add](v)
	take[shelf.Put](v)
	v.press("draw-answers", "Delete 7")
	if deleted := one[shelf.Put](v); deleted.Key != added.Key || deleted.Value != nil {
		t.Errorf("it added %s and put %v", added.Key, deleted)
	}
}
