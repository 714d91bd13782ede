//go:build !js

package ui_test

import (
	"slices"
	"testing"

	"example.com/polylab/core/table"
	"example.com/polylab/ui"
)

func (v *visit) stroke() {
	v.send(ui.PenDown{At: [2]float64{0.5, 0.1}}, ui.PenMoved{Through: [][2]float64{{0.5, 0.9}}}, ui.PenUp{})
}

func answer(class string) ui.Answered {
	return ui.Answered{Result: table.Of(table.New("answers", "model", "prediction").Add("pen-poly2", class),
		table.New("scores", "model", "class", "score").Add("pen-poly2", class, 1), table.New("verdict", "doubt", "truth").Add("sure", ""))}
}

func TestThePadAsksOneQuestionAtATimeAndThenTheLatest(t *testing.T) {
	v := open(t, "draw")
	v.deliver()
	v.stroke()
	if first := one[ui.Ask](v); len(first.Drawing[0]) != 1 || first.Explain {
		t.Errorf("first it asked %v", first)
	}
	v.send(answer("0"))
	if latest := one[ui.Ask](v); len(latest.Drawing[0]) != 2 || !latest.Explain {
		t.Errorf("then it asked %v", latest)
	}
	v.send(answer("1"))
	v.expect("draw-answers", `data-state="done"`, ">1</output>")
}

func TestAClearedPadIgnoresALateAnswerAndCanBeUndone(t *testing.T) {
	v := open(t, "draw")
	v.deliver()
	v.stroke()
	v.send(ui.Act{Do: "clear"}, answer("1"))
	v.expect("draw-answers", `data-state="idle"`, `data-model="pen-poly2" aria-label="Polynomial, degree`+"\u00a0"+`2" aria-live="off"></output>`)
	if v.send(ui.Act{Do: "undo"}); len(v.state.Drawing()) != 1 {
		t.Error("undo did not bring the drawing back")
	}
}

func TestABadLinkIsNamedAndKeepsTheDrawing(t *testing.T) {
	v := open(t, "draw")
	v.stroke()
	v.follow("noise?sigma=<b>")
	if v.expect("notices", "sigma cannot be &quot;&lt;b&gt;&quot;", "from 0 to 1"); len(v.state.Drawing()) != 1 {
		t.Error("the drawing was lost")
	}
}

// The keys and the line below are the first release's, which every later one must read.
func TestStoredWorkIsRestored(t *testing.T) {
	const stored = `{"label":"☆","strokes":[[[500,100],[500,900]]]}` + "\n"
	v := open(t, "yours?view=embed&figure=teach")
	v.send(ui.Restored{Values: map[string][]byte{"example/20261231T120000.000": []byte(stored), "model/mine": []byte("weights"), "chosen-model": []byte("mine")}})
	v.stroke()
	v.send(ui.Labelled{ID: "later", Label: " ☆ "})
	if kept := take[ui.Store](v)[0]; kept.Key != "example/later" || string(kept.Value) != stored {
		t.Errorf("stored %s as %s", kept.Key, kept.Value)
	}
	if v.deliver(); len(one[ui.Refit](v).Examples) != 2 {
		t.Error("the refit lacks an example")
	}
	v.send(ui.Act{Do: "save-model", Arg: "mine"}, ui.Act{Do: "export-examples"})
	if files := take[ui.Save](v); len(files) != 2 || string(files[0].Contents) != "weights" || string(files[1].Contents) != stored+stored {
		t.Errorf("saved %v", files)
	}
}

func TestAnOpenedModelNeverReplacesAnother(t *testing.T) {
	v := open(t, "draw")
	for _, contents := range []string{"one", "two", "one"} {
		v.send(ui.Inspected{Name: "m.safetensors", Contents: []byte(contents)})
	}
	var keys []string
	for _, kept := range take[ui.Store](v) {
		keys = append(keys, kept.Key)
	}
	if want := []string{"model/m.safetensors", "chosen-model", "model/m-2.safetensors", "chosen-model", "model/m.safetensors", "chosen-model"}; !slices.Equal(keys, want) {
		t.Errorf("stored %v", keys)
	}
}
