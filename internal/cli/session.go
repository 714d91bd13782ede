package cli

import (
	"context"
	"strings"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/internal/fault"
)

// session runs the studies of one link, each at most once.
type session struct {
	*console
	experiment lab.Experiment
	link       link.Link
	library    *lab.Library
	results    map[string]table.Result // by study
	admitted   map[string]bool         // by study
	consents   bool                    // to work of any length
	saver      *saver                  // nil if nothing is saved
}

func (s session) run(study lab.Study) (table.Result, error) {
	if result, ok := s.results[study.Name]; ok {
		return result, nil
	}
	plan, err := study.PlanFor(s.link)
	if err != nil {
		return table.Result{}, err
	}
	if err := s.admit(study); err != nil {
		return table.Result{}, err
	}
	bar := s.progress(study.Name)
	result, err := lab.Runner{Library: s.library, Progress: bar.tell}.Run(context.Background(), plan)
	bar.remove()
	if err != nil {
		return result, err
	}
	s.results[study.Name] = result
	if s.saver != nil {
		s.saver.add(s, result)
	}
	return result, nil
}

// saveRest runs the studies that are left. It goes on past one that fails, and returns what went wrong.
func (s session) saveRest() (faults []error) {
	for _, study := range s.experiment.Studies {
		if _, err := s.run(study); err != nil {
			faults = append(faults, fault.Errorf("not saved: %s: %w", strings.Join(study.TableNames(), ", "), err))
		}
	}
	return append(faults, s.saver.finish()...)
}

// table returns the named table, or else the first of the first study that applies.
func (s session) table(name string) (*table.Table, error) {
	if name != "" {
		study, err := s.experiment.StudyOf(name)
		if err != nil {
			return nil, err
		}
		result, err := s.run(study)
		return result.Table(name), err
	}
	for _, study := range s.experiment.Studies {
		if len(study.Tables) == 0 {
			continue
		}
		result, err := s.run(study)
		if t := result.Table(study.Tables[0].Name); t != nil || err != nil {
			return t, err
		}
	}
	return nil, nil
}

// joined returns the results so far of some studies.
func (s session) joined(studies []lab.Study) (all table.Result) {
	for _, study := range studies {
		result := s.results[study.Name]
		all.Tables = append(all.Tables, result.Tables...)
		for name, blob := range result.Blobs {
			all = all.With(name, blob)
		}
	}
	return all
}
