// Package player is the state of the sandbox: whether it is playing, what is
// chosen, and the paint that is still wet. All that decides a number is in the link.
package player

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
)

// Live is the sandbox's conversation.
var Live = &figure.Live{Experiment: "network", Studies: []string{"training", "twin"}, Program: act.LabProgram, Start: Player{}}

// freshSteps is where a link ends that is started afresh while playing.
const freshSteps = "2000"

// Player is the sandbox's state.
type Player struct {
	// playing identifies the run that goes on past its link's last step, if one does.
	playing string
	// paused says that the visitor has stopped the run where it is, and means to go on from there.
	paused bool
	// restarted says that the latest answer may be about an earlier run.
	restarted bool
	// Chosen is the weight that is being looked at.
	Chosen Weight
	// Brush is the class that is painted, or Eraser. Wet holds all the points while a stroke is being made.
	Brush int
	Wet   []sandbox.Point
	// Nib is where the keyboard has put the brush.
	Nib   [2]float64
	looks int
}

// Weight is the place of a weight, as the table of weights gives it. In layer 0 there is none.
type Weight struct{ Layer, From, To int }

type event struct{}

func (event) Experiment() string { return Live.Experiment }

// The player's events.
type (
	// Toggle plays or pauses.
	Toggle struct{ event }
	// Step takes one step, and pauses.
	Step struct{ event }
	// Rewind goes back to the first weights, and pauses.
	Rewind struct{ event }
	// Choose looks at a weight.
	Choose struct {
		event
		Weight
	}
	// Edit sets a weight, which is the network's parameter of some index, and pauses.
	Edit struct {
		event
		Weight
		Index int
		Value float64
		Held  bool
	}
)

// runOf identifies a run, however long it is.
func runOf(v link.Values) string {
	parts := []string{v["history"]}
	for _, name := range slices.Concat(sandbox.Founding, sandbox.Tunable) {
		parts = append(parts, v[name])
	}
	return strings.Join(parts, "&")
}

// Playing reports whether the run of some values goes on past their last step.
func (p Player) Playing(v link.Values) bool { return p.playing != "" && p.playing == runOf(v) }

// summary returns a number about the latest frame, or 0 if there is none.
func summary(answer table.Result, column string) int {
	if t := answer.Table("summary"); t.Len() > 0 {
		return int(t.Numbers(column)[0])
	}
	return 0
}

// steps returns the number that the visitor has seen taken.
func (p Player) steps(at figure.Place) int {
	if p.restarted && !at.Fresh {
		return 0
	}
	return summary(at.Answer, "step")
}

func (p Player) moving(at figure.Place) bool {
	if !at.Fresh {
		return true
	}
	if at.Answer.Table("summary") == nil || summary(at.Answer, "diverged") == 1 {
		return false
	}
	if p.Playing(at.Values) {
		return summary(at.Answer, "step") < sandbox.MostSteps
	}
	return summary(at.Answer, "step") != at.Values.Int("steps")
}

// Update implements [figure.State].
func (p Player) Update(e figure.Event, at figure.Place) (figure.State, []any) {
	steps := p.steps(at)
	p.looks++
	stopAt := func(steps int, query string, held bool) (figure.State, []any) {
		p.playing, p.paused = "", true
		return p, []any{act.Apply{Query: "steps=" + strconv.Itoa(min(steps, sandbox.MostSteps)) + "&" + query, Held: held}}
	}
	switch e := e.(type) {
	case Toggle:
		if p.Playing(at.Values) || p.moving(at) {
			return stopAt(steps, "", false)
		}
		p.playing, p.paused = runOf(at.Values), false
	case Step:
		if p.paused {
			steps = at.Values.Int("steps") // the last press may not have been answered yet
		}
		return stopAt(steps+1, "", false)
	case Rewind:
		p.restarted = true
		atStart := slices.DeleteFunc(historyOf(at.Values), func(c sandbox.Change) bool { return c.Step > 0 })
		return stopAt(0, link.Pair("history", atStart.String()), false)
	case Choose:
		p.Chosen = e.Weight
	case Edit:
		p.Chosen = e.Weight
		change := sandbox.Change{Step: steps, Name: strconv.Itoa(e.Index), Value: strconv.FormatFloat(e.Value, 'g', 3, 64)}
		return stopAt(steps, link.Pair("history", historyOf(at.Values).With(change, at.Values.Text).String()), e.Held)
	case Dip:
		p.Brush = e.Brush
	case Nudge:
		return p.nudge(e, at.Values)
	case Paint:
		return p.paint(e, at.Values)
	}
	return p, nil
}

func historyOf(v link.Values) sandbox.History {
	h, _ := sandbox.ParseHistory(v.Texts("history")) // a damaged one is reported by the session, and then replaced
	return h
}

// Amend implements [figure.Runner]. New data or a new network starts afresh. A new
// rate holds from now on if training is under way, and otherwise from the start.
func (p Player) Amend(at figure.Place, next link.Values) (figure.State, string) {
	changed := func(name string) bool { return at.Values[name] != next[name] }
	steps, playing, amended := p.steps(at), p.Playing(at.Values) && !changed("steps"), link.Values{}
	p.restarted = p.restarted && !at.Fresh
	if playing {
		amended["steps"] = strconv.Itoa(steps)
	}
	tuned := slices.ContainsFunc(sandbox.Tunable, changed) && !changed("history")
	underWay := playing || p.paused || p.moving(at)
	switch {
	case slices.ContainsFunc(sandbox.Founding, changed) || tuned && (!underWay || summary(at.Answer, "diverged") == 1):
		p.restarted, p.paused, p.Chosen, amended["history"] = true, false, Weight{}, ""
		if playing {
			amended["steps"] = freshSteps
		}
	case tuned:
		history := historyOf(at.Values)
		for _, name := range slices.DeleteFunc(slices.Clone(sandbox.Tunable), func(name string) bool { return !changed(name) }) {
			history = history.With(sandbox.Change{Step: steps, Name: name}, at.Values.Text)
		}
		amended["history"] = history.String()
	}
	var query string
	next = maps.Clone(next)
	for name, value := range amended {
		query, next[name] = query+"&"+link.Pair(name, value), value
	}
	if p.playing = ""; playing {
		p.playing = runOf(next)
	}
	return p, query
}

// Ahead implements [figure.Runner]. A run that has diverged shows the step before the one that did it.
func (p Player) Ahead(at figure.Place) string {
	if !p.Playing(at.Values) {
		return ""
	}
	return "steps=" + strconv.Itoa(min(p.steps(at)+summary(at.Answer, "diverged"), sandbox.MostSteps))
}

// Arrive implements [figure.Runner].
func (p Player) Arrive() figure.State {
	return Player{restarted: true, Brush: p.Brush, looks: p.looks + 1}
}

// Needs implements [figure.State].
func (Player) Needs(at figure.Place) []string {
	if at.Values.Text("data") == sandbox.Table {
		return []string{link.LocalFiles}
	}
	return nil
}

// Question implements [figure.State]. While the run moves, only the sandbox itself is redrawn.
func (p Player) Question(at figure.Place) figure.Question {
	playing := p.Playing(at.Values)
	request := sandbox.Request{Frame: p.moving(at), Playing: playing, Hurry: at.Calm && !playing}
	q := figure.Question{Studies: Live.Studies, Input: request, Version: fmt.Sprint(request), Frame: request.Frame}
	if request.Frame {
		q.Studies = Live.Studies[:1]
	}
	return q
}

// Look implements [figure.State].
func (p Player) Look() string { return strconv.Itoa(p.looks) }
