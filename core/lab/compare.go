package lab

import (
	"cmp"
	"maps"
	"slices"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/internal/fault"
)

// usualSeconds stands in a comparison's estimate for a run that is too short to have its own.
const usualSeconds = 3

// comparison is a study's work for a link that asks for several runs.
type comparison struct {
	study Study
	link  link.Link
	// runs are those that differ in what the study uses, in the order of their tasks.
	runs []plannedRun
}

type plannedRun struct {
	Plan
	key string
	// first is the place of its first task among the comparison's.
	first int
}

// planComparison lays the runs' tasks end to end. Every value has its first
// seed before any has its second, so that a chart soon shows them all.
func (s Study) planComparison(l link.Link) (whole Plan, _ error) {
	c := &comparison{study: s, link: l}
	runs, seeds := l.Values.Runs(), l.Values.Seeds()
	for seed := range seeds {
		for group := range slices.Chunk(runs, seeds) {
			values := group[seed]
			key := values.Key(s.Uses)
			if slices.ContainsFunc(c.runs, func(r plannedRun) bool { return r.key == key }) {
				continue
			}
			plan, err := s.Plan(values.Only(s.Uses))
			if name, _ := l.Values.Among(s.Uses).Compared(); err != nil && name != "" {
				err = fault.Errorf("with %s: %w", name+"="+values.Text(name), err)
			}
			if err != nil {
				return Plan{}, err
			}
			if plan.Tasks > 0 {
				c.runs = append(c.runs, plannedRun{plan, key, whole.Tasks})
				whole.add(plan)
			}
		}
	}
	if whole.Tasks == 0 {
		return whole, nil
	}
	whole.Run, whole.reads = c.run, c.reads
	whole.Merge = func(lib *Library) (Merger, error) {
		return &runMerger{comparison: c, library: lib, ended: map[string]table.Result{}}, nil
	}
	return whole, nil
}

// add counts in the tasks, time, memory and needs of one run.
func (p *Plan) add(run Plan) {
	p.Tasks += run.Tasks
	p.Seconds += cmp.Or(run.Seconds, usualSeconds)
	p.Memory = max(p.Memory, run.Memory)
	p.need(run.Needs)
}

// runOf finds the run that a task of the comparison belongs to.
func (c *comparison) runOf(task int) plannedRun {
	return c.runs[slices.IndexFunc(c.runs, func(r plannedRun) bool { return task < r.first+r.Tasks })]
}

func (c *comparison) reads(task int) []string {
	r := c.runOf(task)
	return r.Reads(task - r.first)
}

// lastPart names a blob that marks the last part of a run.
const lastPart = "last part of the run"

// run does a task as the plain link's own plan would.
func (c *comparison) run(t *Task) (table.Result, error) {
	r, own := c.runOf(t.Index), *t
	own.Index -= r.first
	part, err := r.Run(&own)
	if own.Index == r.Tasks-1 {
		part.Blobs = maps.Clone(part.Blobs)
		part = part.With(lastPart, []byte{1})
	}
	return part, err
}

// runMerger gives each run a merger of its own. Parts come in task order, so only one is at work at a time.
type runMerger struct {
	*comparison
	library *Library
	ended   map[string]table.Result // by key
	current Merger
}

func (m *runMerger) Add(part table.Result) (err error) {
	r := m.runs[len(m.ended)]
	if m.current == nil {
		if m.current, err = r.merger(m.library); err != nil {
			return err
		}
	}
	_, last := part.Blobs[lastPart]
	delete(part.Blobs, lastPart)
	if err := m.current.Add(part); err != nil || !last {
		return err
	}
	result, err := m.current.Result(true)
	m.study.check(result)
	m.ended[r.key], m.current = result, nil
	return err
}

// Result has the tables of all runs, stacked, and each run whole for the figures.
func (m *runMerger) Result(bool) (all table.Result, err error) {
	results := maps.Clone(m.ended)
	if m.current != nil {
		if results[m.runs[len(m.ended)].key], err = m.current.Result(false); err != nil {
			return all, err
		}
	}
	var problems []error
	for i, r := range m.runs[:len(results)] {
		all = all.WithRun(r.key, results[r.key].Encode(), i < len(m.ended))
		problems = append(problems, results[r.key].Problems()...)
	}
	all.Tables = table.Stack(m.link, func(run link.Values) table.Result { return results[run.Key(m.study.Uses)] })
	return all.WithProblems(m.study.Name, problems...), nil
}
