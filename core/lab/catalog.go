package lab

import (
	"slices"

	"example.com/polylab/core/lab/link"
)

// Catalog is a list of experiments, of which the first is that of the empty link.
type Catalog []Experiment

// Specs returns the Spec of every experiment.
func (c Catalog) Specs() (specs []link.Spec) {
	for _, e := range c {
		specs = append(specs, e.Spec())
	}
	return specs
}

// Find returns the experiment of that name, which must be in the catalogue.
func (c Catalog) Find(name string) Experiment {
	return c[slices.IndexFunc(c, func(e Experiment) bool { return e.Name == name })]
}

// Open reads a link and finds its experiment.
func (c Catalog) Open(text string) (Experiment, link.Link, error) {
	l, err := link.Parse(text, c.Specs())
	return c.Find(l.Spec.Name), l, err
}

// PlanStudy plans one study of a link.
func (c Catalog) PlanStudy(text, study string) (_ Plan, err error) {
	defer contain(&err)
	e, l, err := c.Open(text)
	if err != nil {
		return Plan{}, err
	}
	return e.Studies[slices.IndexFunc(e.Studies, func(s Study) bool { return s.Name == study })].PlanFor(l)
}

// PlanTable plans the study that makes a table of a link.
func (c Catalog) PlanTable(text, tableName string) (Plan, error) {
	e, l, err := c.Open(text)
	if err != nil {
		return Plan{}, err
	}
	study, err := e.StudyOf(tableName)
	if err != nil {
		return Plan{}, err
	}
	return study.PlanFor(l)
}
