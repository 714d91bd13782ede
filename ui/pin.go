package ui

import (
	"slices"
	"strings"

	"example.com/polylab/core/link"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
)

// pin is a run that is kept to compare with the next.
type pin struct {
	version int
	context figure.Context
}

func (s *State) pinned(f figure.Figure) bool { return s.class.pins[s.id(f.Name)].version > 0 }

func (s *State) togglePin(f figure.Figure) {
	if s.pinned(f) {
		delete(s.class.pins, s.id(f.Name))
	} else if c, _ := s.context(f); c.Done {
		s.class.pins[s.id(f.Name)] = pin{s.nextID(), c}
	}
}

// draw returns a figure's view with any pinned run in its charts, and that run's sentence.
func (s *State) draw(f figure.Figure, c figure.Context) (view figure.View, comparison string) {
	view = f.Draw(c)
	if pinned, ok := s.class.pins[s.id(f.Name)]; ok {
		earlier := f.Draw(pinned.context)
		view.Charts = compare(view.Charts, earlier.Charts, s.say("pinned"))
		comparison = s.say("pinned_sentence", "settings", s.differences(f, pinned.context.Values), "sentence", earlier.Sentence)
	}
	return view, comparison
}

// compare draws pinned plots under the new ones, and puts other pinned charts after them.
func compare(charts, pinned []chart.Chart, label string) []chart.Chart {
	charts = slices.Clone(charts)
	for i, earlier := range pinned {
		if old, isPlot := earlier.(chart.Plot); isPlot && i < len(charts) {
			if plot, isPlot := charts[i].(chart.Plot); isPlot {
				if both, alike := plot.Over(old, label); alike {
					charts[i] = both
					continue
				}
			}
		}
		charts = append(charts, chart.Prefixed(label, earlier))
	}
	return charts
}

// differences lists a pinned run's settings where they are not the present ones.
func (s *State) differences(f figure.Figure, pinned link.Values) string {
	var list []string
	voice := s.voice(f.Name)
	for _, p := range s.Link.Spec.Params {
		if value := pinned.Text(p.Name); value != s.Link.Values.Text(p.Name) {
			list = append(list, voice.Or("param."+p.Name, p.Name)+": "+voice.Choice(p.Name, value))
		}
	}
	if list == nil {
		return s.say("same_settings")
	}
	return strings.Join(list, "; ")
}
