package ui

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/classroom"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/shelf"
)

// pin is a run that is kept to compare with the next.
type pin struct {
	version int
	context figure.Context
}

func (s *State) pinned(f figure.Figure) bool { return s.pins[s.chapter().ID(f.Name)].version > 0 }

// pinnable reports whether a figure's runs can differ in what no link holds, and so no comparison: the visitor's hand or files.
func (s *State) pinnable(f figure.Figure) bool {
	local := func(study string) bool { return slices.ContainsFunc(s.jobs[s.key(study)].needs, link.IsLocal) }
	return f.Live != nil && !s.replaced(f.Live) || slices.ContainsFunc(f.Studies, local)
}

func (s *State) togglePin(f figure.Figure) {
	if s.pinned(f) {
		delete(s.pins, s.chapter().ID(f.Name))
	} else if c, _ := s.context(f); c.Done {
		s.pins[s.chapter().ID(f.Name)] = pin{s.nextID(), c}
	}
}

// draw returns a figure's view with any pinned run in its charts, and that run's sentence.
func (s *State) draw(f figure.Figure, c figure.Context) (view figure.View, comparison string) {
	pinned, ok := s.pins[s.chapter().ID(f.Name)]
	if !ok {
		return f.Show(c), ""
	}
	then := pinned.context
	then.Live = maps.Clone(then.Live)
	then.Live["view"] = c.Live["view"]
	c.Halved, then.Halved = s.onWideSlide(), s.onWideSlide()
	view, earlier := f.Show(c), f.Show(then)
	view.Charts = compare(view.Charts, earlier.Charts, s.say("pinned"), s.onWideSlide())
	return view, s.say("pinned_sentence", "settings", differences(then, c, s.Link.Spec), "sentence", earlier.Sentence)
}

// onWideSlide reports whether a figure is being presented on a screen that is wider than a phone's.
func (s *State) onWideSlide() bool { return classroom.Presenting(s.Link) && s.width > 700 }

// compare draws pinned plots under the new ones, and puts other pinned charts
// after them or, on a slide that has width to spare but no height, beside them.
func compare(charts, pinned []chart.Chart, label string, beside bool) []chart.Chart {
	charts = slices.Clone(charts)
	var apart []chart.Chart
	for i, earlier := range pinned {
		if old, isPlot := earlier.(chart.Plot); isPlot && i < len(charts) {
			if plot, isPlot := charts[i].(chart.Plot); isPlot {
				if both, alike := plot.Over(old, label); alike {
					charts[i] = both
					continue
				}
			}
		}
		apart = append(apart, chart.Prefixed(label, earlier))
	}
	if beside && apart != nil {
		return figure.Charts(chart.Pair{charts, apart})
	}
	return append(charts, apart...)
}

// differences lists a pinned run's settings where they are not the present ones.
func differences(pinned, now figure.Context, spec link.Spec) string {
	var list []string
	for _, p := range spec.Params {
		if value := pinned.Values.Text(p.Name); value != now.Live.Text(p.Name) {
			list = append(list, now.Or("param."+p.Name, p.Name)+": "+now.Choice(p.Name, value))
		}
	}
	if then := comparing(pinned.Live); then != comparing(now.Live) {
		list = append(list, cmp.Or(then, now.Say("compare.single")))
	}
	if pinned.Model != now.Model && pinned.Model != "" {
		list = append(list, now.Say("shelf.used", "name", shelf.Title(now.Voice, pinned.Model)))
	}
	if list == nil {
		return now.Say("same_settings")
	}
	return strings.Join(list, "; ")
}

// comparing spells the comparison of a link as its query does.
func comparing(v link.Values) string {
	var pairs []string
	for _, name := range []string{"compare", "seeds"} {
		if v[name] != "" {
			pairs = append(pairs, name+"="+v[name])
		}
	}
	return strings.Join(pairs, ", ")
}
