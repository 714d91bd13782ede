//go:build !js

package ui_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/labtest"
	"example.com/polylab/ui"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/classroom"
	"example.com/polylab/ui/player"
)

// playground is a visit to the sandbox, with a real session behind it.
type playground struct {
	*visit
	session lab.Session
	shown   table.Result
}

func play(t *testing.T, query string) *playground {
	p := &playground{visit: open(t, "network?view=embed&figure=sandbox&samples=20&degree=2&"+query), session: experiments.All().Find("network").Session()}
	p.deliver()
	return p
}

// frames answers up to so many questions, and returns how many there were.
func (p *playground) frames(most int) (count int) {
	for ; count < most; count++ {
		p.send(ui.Drawing{})
		asks := take[ui.Ask](p.visit)
		if asks == nil {
			break
		}
		input, _ := json.Marshal(asks[0].Input)
		result, err := p.session.Answer(lab.Question{Values: asks[0].Values, Studies: asks[0].Studies, Input: input}, lab.NewLibrary(nil))
		p.shown = result
		p.send(ui.Answered{Experiment: "network", Result: result, Err: err})
	}
	return count
}

func (p *playground) step() int { return int(labtest.Last(p.shown.Table("summary"), "step")) }

// Whatever the visitor does, and however far the worker is ahead, the link gives the same network on the command line.
func TestTheLinkHoldsTheWholeRun(t *testing.T) {
	for seed := range 12 {
		p, rng := play(t, "layers=3&steps=40"), seeded.New(seed)
		for range 14 {
			p.frames(rng.IntN(6))
			p.send([]any{
				player.Toggle{}, player.Toggle{}, player.Step{}, player.Rewind{}, act.Apply{Query: fmt.Sprint("seed=", rng.IntN(3))},
				ui.Set{Param: "rate", Value: fmt.Sprint(rng.Float32() / 10)}, ui.Set{Param: "batch", Value: fmt.Sprint(1 + rng.IntN(30))},
				player.Edit{Index: rng.IntN(13), Value: rng.NormFloat64()}, ui.Set{Param: "degree", Value: fmt.Sprint(1 + rng.IntN(3))},
			}[rng.IntN(9)])
		}
		if p.frames(25) == 25 {
			p.send(player.Toggle{})
			p.frames(100)
		}
		p.expect("network-sandbox", `data-state="done"`)
		want, err := labtest.Try(t, p.state.Link.String(), "curves")
		for _, name := range []string{"curves", "weights", "summary"} {
			if err != nil || fmt.Sprint(p.shown.Table(name)) != fmt.Sprint(want.Table(name)) {
				t.Fatalf("%s: the page has\n%v\nand the link gives\n%v %v", p.state.Link, p.shown.Table(name), want.Table(name), err)
			}
		}
	}
}

func TestTheTransport(t *testing.T) {
	p := play(t, "steps=30")
	if frames := p.frames(100); frames < 20 || p.step() != 30 {
		t.Fatalf("it reached step %d in %d frames", p.step(), frames)
	}
	p.press("network-sandbox", "Play")
	p.frames(5)
	seen := p.step()
	p.send(ui.Set{Param: "rate", Value: "0.1"})
	p.frames(5)
	p.press("network-sandbox", "Pause")
	paused := p.step()
	p.frames(100)
	if want := fmt.Sprintf("rate=0.1&history=%d:rate:0.02&steps=%d&", seen, paused); seen <= 30 || p.step() != paused || !strings.Contains(p.state.Link.String(), want) {
		t.Errorf("at step %d the link is %s, want %s", p.step(), p.state.Link, want)
	}
	p.press("network-sandbox", "One step")
	p.press("network-sandbox", "One step")
	if p.frames(100); p.step() != paused+2 {
		t.Errorf("two steps from %d led to %d", paused, p.step())
	}
	p.press("network-sandbox", "Rewind to the start")
	if p.frames(100); p.step() != 0 || p.state.Link.Values.Text("history") != "" {
		t.Errorf("rewinding led to %s", p.state.Link)
	}
}

func TestDivergenceHasAWayBack(t *testing.T) {
	p := play(t, "activation=poly:0,0,1&optimizer=sgd&rate=10&layers=4")
	p.frames(100)
	if p.expect("network-sandbox", `data-state="done"`, "runs away"); strings.Contains(p.markup("network-sandbox"), "NaN") {
		t.Error("the figure shows NaN")
	}
	p.press("network-sandbox", "Start again at a lower rate")
	if p.frames(60); p.step() < 50 {
		t.Errorf("%s stopped at step %d", p.state.Link, p.step())
	}
}

func TestPaintIsLearntWhenTheBrushLifts(t *testing.T) {
	p := play(t, "data=painted&steps=5")
	p.frames(100)
	p.expect("network-sandbox", "paint points")
	p.send(player.Paint{X1: -0.5, Held: true}, player.Paint{X1: -0.49, Held: true})
	if p.frames(1) != 0 {
		t.Error("wet paint was learnt")
	}
	p.send(player.Paint{X1: 0.5}, player.Dip{Brush: 2}, player.Paint{X2: 0.5}, player.Dip{Brush: player.Eraser}, player.Paint{X1: 0.45})
	p.frames(100)
	if summary := p.shown.Table("summary"); labtest.Last(summary, "train_points") != 2 || labtest.Last(summary, "classes") != 3 {
		t.Errorf("got %v", summary)
	}
}

func TestTheLinkKeepsUpWithPlay(t *testing.T) {
	p := play(t, "steps=5")
	p.frames(100)
	p.press("network-sandbox", "Play")
	take[ui.Visit](p.visit)
	p.frames(40)
	if visits := take[ui.Visit](p.visit); len(visits) != 1 || !visits[0].Replace || strings.Contains(visits[0].Link, "steps=5&") {
		t.Errorf("the address got %v", visits)
	}
	seen := p.step()
	p.send(classroom.Share{})
	if p.frames(100); p.step() != seen || p.state.Link.Values.Int("steps") != seen {
		t.Errorf("at step %d it shares %s", seen, p.state.Link)
	}
}

func TestANewLinkForgetsThePause(t *testing.T) {
	p := play(t, "steps=5")
	p.frames(100)
	p.send(player.Step{}, ui.Arrived{URL: "#network?view=embed&figure=sandbox&samples=20&degree=2&steps=8"})
	p.frames(100)
	if p.send(ui.Set{Param: "rate", Value: "0.1"}); p.state.Link.Values.Text("history") != "" {
		t.Errorf("the link is %s", p.state.Link)
	}
}

func TestAWeightThatDivergesCanBeSetBack(t *testing.T) {
	p := play(t, "activation=poly:0,0,1&layers=4,4,4&rate=0.001&steps=10")
	p.frames(100)
	edit := player.Edit{Weight: player.Weight{Layer: 1, From: 1, To: 1}, Value: 100}
	p.send(edit)
	p.frames(100)
	if p.expect("network-sandbox", "runs away", `aria-label="Weight"`); p.step() != 10 || strings.Contains(p.markup("network-sandbox"), "NaN") {
		t.Errorf("at step %d the figure is %s", p.step(), p.markup("network-sandbox"))
	}
	edit.Value = 0.1
	p.send(edit)
	if p.frames(100); labtest.Last(p.shown.Table("summary"), "diverged") == 1 {
		t.Error("it is still diverged")
	}
}

func TestAPinnedNetworkHasNoControls(t *testing.T) {
	p := play(t, "steps=1")
	p.frames(100)
	controls := func() int {
		markup := p.markup("network-sandbox")
		return strings.Count(markup, "More neurons") + strings.Count(markup, "data-drag") + strings.Count(markup, "player.Choose")
	}
	before := controls()
	if p.send(act.Pin{Figure: "sandbox"}); before == 0 || controls() != before {
		t.Errorf("%d controls became %d", before, controls())
	}
	p.expect("network-sandbox", "(pinned)")
}

func TestTheKeyboardPaints(t *testing.T) {
	p := play(t, "data=painted&steps=5")
	p.send(player.Nudge{}, player.Nudge{By: [2]float64{1, 0}}, player.Dip{Brush: 1}, player.Nudge{})
	points, _ := sandbox.ParsePoints(p.state.Link.Values.Text("points"))
	if len(points) != 2 || math.Abs(points[1].X1-0.1) > 0.01 || points[1].Label != 1 {
		t.Errorf("got %v", points)
	}
}
