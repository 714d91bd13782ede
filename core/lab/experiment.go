// Package lab is the engine that runs experiments.
//
// An experiment declares its parameters once and has one or more studies. A
// study splits into independent tasks, whose results merge in task order, so a
// link gives the same numbers on any number of workers.
//
// [Catalog.PlanTable] plans the study behind a table of a link, and [Runner.Run]
// runs it, reading data and models from a [Library]. Package experiments has the catalogue.
package lab

import (
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/fault"
)

// Experiment is the computation behind one chapter.
type Experiment struct {
	Name    string
	Summary string
	Params  []link.Param
	// Studies run side by side. The first table of the first is what `polylab run` prints.
	Studies []Study
	// Session, if not nil, starts the session that answers the experiment's live figures.
	Session func() Session
}

// Study is the part of an experiment that feeds some figures. The page runs
// it again only when a parameter that it uses, or a local asset, changes.
type Study struct {
	Name string
	// Uses names the parameters that Plan is given.
	Uses []string
	// Tables declares the tables that the result may have, whose names are unique in the experiment.
	Tables []table.Shape
	// Plan checks the values and lays out the work. Every worker calls it, so
	// it is quick and gives the same plan each time. A plan with no tasks says
	// that the study does not apply to these values.
	Plan func(v link.Values) (Plan, error)
}

// Plan is a study's work for one set of values.
type Plan struct {
	// Needs names every asset that the tasks or the merger read from the library.
	// If the tasks differ in what they read, [Plan.Reading] sets it.
	Needs []string
	Tasks int
	// Memory estimates the bytes that one task works in. A plan sets it if they can pass
	// some tens of megabytes, so that the page runs no more tasks at once than fit.
	Memory int
	// Seconds estimates the most that all tasks together take on one core. A plan that can
	// take minutes sets it, so that such work starts only when it is asked for.
	Seconds float64
	// Run does one task and returns its part of the result. Tasks share no
	// memory on the page, and run at the same time on the command line.
	Run func(t *Task) (table.Result, error)
	// Merge starts a merger. If it is nil, tables of the same name are joined.
	Merge func(lib *Library) (Merger, error)

	study *Study // which the result is held to, if the plan is of one
	reads func(task int) []string
}

// Reading returns p with each task held to the assets that reads names for it, and the merger to
// those of the first. Needs then lists them all in the order of their first use, in which
// the page downloads them while the early tasks run.
func (p Plan) Reading(reads func(task int) []string) Plan {
	p.reads, p.Needs = reads, nil
	for task := range p.Tasks {
		p.need(reads(task))
	}
	return p
}

// Reads names the assets that a task may read.
func (p Plan) Reads(task int) []string {
	if p.reads == nil {
		return p.Needs
	}
	return p.reads(task)
}

func (p *Plan) need(assets []string) {
	for _, asset := range assets {
		if !slices.Contains(p.Needs, asset) {
			p.Needs = append(p.Needs, asset)
		}
	}
}

// Merger builds a study's result from its tasks' parts.
type Merger interface {
	// Add takes the next part. Parts come in task order.
	Add(part table.Result) error
	// Result returns the result so far, or the final one if done. It is called
	// about twice a second, and what it returns is not kept past the next Add.
	Result(done bool) (table.Result, error)
}

// Summarize returns a Merge that joins the tasks' tables and gives what
// summary makes of them. Summary must not change its argument, which it may
// get before any part has arrived.
func Summarize(summary func(joined table.Result, done bool) table.Result) func(*Library) (Merger, error) {
	return func(*Library) (Merger, error) { return &joiner{summary: summary}, nil }
}

type joiner struct {
	joined  table.Result
	summary func(table.Result, bool) table.Result
}

func (j *joiner) Add(part table.Result) error {
	j.joined.Append(part)
	return nil
}

func (j *joiner) Result(done bool) (table.Result, error) {
	if j.summary == nil {
		return j.joined, nil
	}
	r := j.summary(j.joined, done)
	// A summary may append to the joined list of tables; the next one must not overwrite it.
	r.Tables = slices.Clone(r.Tables)
	return r, nil
}

// Task is one piece of a plan, as its Run sees it.
type Task struct {
	Index   int
	Library *Library
	report  func(Report)
	stopped func() error
}

// Rand returns the task's own random stream under seed.
func (t *Task) Rand(seed int) *rand.Rand { return seeded.New(seed, t.Index) }

// Emit hands the merger a part before the task ends. The task must not change it afterwards.
func (t *Task) Emit(part table.Result) { t.report(Report{Part: &part}) }

// Stopped returns an error once the job has been stopped.
func (t *Task) Stopped() error { return t.stopped() }

// Progress tells what fraction of a long task is done. It returns an error,
// which the task should return, once the job has been stopped.
func (t *Task) Progress(done float64) error {
	t.report(Report{Done: done})
	return t.stopped()
}

// Spec returns what links and controls need to know of e.
func (e Experiment) Spec() link.Spec {
	s := link.Spec{Name: e.Name, Params: e.Params, Uses: map[string][]string{}}
	for _, study := range e.Studies {
		s.Uses[study.Name] = study.Uses
	}
	return s
}

// Tables names the tables of all of e's studies.
func (e Experiment) Tables() (names []string) {
	for _, s := range e.Studies {
		names = append(names, s.TableNames()...)
	}
	return names
}

// StudyOf finds the study that makes a table.
func (e Experiment) StudyOf(tableName string) (Study, error) {
	for _, s := range e.Studies {
		if slices.Contains(s.TableNames(), tableName) {
			return s, nil
		}
	}
	return Study{}, fault.Errorf("%s has no table %q; it has %s", e.Name, tableName, strings.Join(e.Tables(), ", "))
}

// TableNames names the study's tables.
func (s Study) TableNames() (names []string) {
	for _, shape := range s.Tables {
		names = append(names, shape.Name)
	}
	return names
}

// PlanFor plans the study for a link. If that asks for a comparison, the plan is of all its runs: see [table.Stack].
func (s Study) PlanFor(l link.Link) (Plan, error) {
	if l.Values.Compares() {
		return s.planComparison(l)
	}
	plan, err := s.Plan(l.Values.Only(s.Uses))
	plan.study = &s
	return plan, err
}

// check panics at a table that the study has not declared as it is.
func (s Study) check(r table.Result) {
	for _, t := range r.Tables {
		i := slices.Index(s.TableNames(), t.Name)
		if i < 0 {
			panic("lab: study " + s.Name + " does not declare the table " + t.Name)
		}
		if err := s.Tables[i].Check(t); err != nil {
			panic(err)
		}
	}
}
