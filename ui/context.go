package ui

import (
	"cmp"
	"maps"
	"slices"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/figure"
)

// context joins the results of a figure's studies. While a new run has nothing
// to show, the old result stays, with its own values, and is called stale;
// results for different values are never mixed.
func (s *State) context(f figure.Figure) (c figure.Context, stale bool) {
	c = figure.Context{Voice: s.voice(f.Name), Values: maps.Clone(s.Link.Values), Live: s.linkFor(f).Values, Spec: s.Link.Spec}
	if f.Live != nil && !s.replaced(f.Live) {
		c.State = s.conversation(f.Live).state
	}
	var all []job
	var studies []string
	for _, study := range f.Studies {
		if j := s.jobs[s.key(study)]; j.phase != needless {
			all, studies = append(all, j), append(studies, study)
			maps.Copy(c.Values, j.shown.values)
		}
	}
	agrees := func(j job) bool {
		return maps.Equal(j.shown.values, c.Values.Only(slices.Collect(maps.Keys(j.shown.values))))
	}
	if slices.ContainsFunc(all, func(j job) bool { return !agrees(j) }) {
		c.Values = maps.Clone(s.Link.Values)
		// The first study is the figure's body, which must not vanish because a quicker one has finished.
		if first := all[0]; first.phase < finished && first.phase != asking {
			maps.Copy(c.Values, first.shown.values)
		}
	}
	c.Done = len(all) > 0
	for i, j := range all {
		c.Done = c.Done && j.shown.done && agrees(j)
		if j.shown.version > 0 && agrees(j) {
			c.Model = cmp.Or(j.shown.model, c.Model)
			stale = stale || j.shown.job != j.id
		} else {
			j.shown = shown{}
		}
		if s.compares(studies[i]) {
			c.Compared = append(c.Compared, figure.Runs{Uses: s.Link.Spec.Uses[studies[i]], ByKey: j.shown.runs})
			continue
		}
		// The tables are shared and not copied: one may have a row for each of the visitor's images.
		c.Tables = append(c.Tables, j.shown.result.Tables...)
		c.Append(table.Result{Blobs: j.shown.result.Blobs})
	}
	if f.Extras&figure.Wall != 0 {
		c.Values = c.Values.Plain()
	}
	return c, stale
}
