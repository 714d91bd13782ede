package yours

import (
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/zoo"
)

var (
	trialTable        = answersTable.Named("trial")
	trialPreviewTable = previewTable.Named("trial_preview")
)

// planTrial reads new pictures with the visitor's model, and leaves their other files as they are.
func planTrial(link.Values) (lab.Plan, error) {
	return lab.Plan{Needs: []string{link.LocalTrial, link.LocalModel}, Tasks: 1, Run: func(t *lab.Task) (table.Result, error) {
		files, err := filesOf(t.Library, link.LocalTrial, t.Progress)
		if err != nil || len(files) == 0 {
			return table.Result{}, err
		}
		saved, err := assets.Model(t.Library, zoo.Named(zoo.Yours))
		if err != nil {
			return table.Result{}, err
		}
		s := newScorer(saved, t.Progress)
		parts, err := s.read(files, imageset.Options{Greys: saved.Origin.Greys})
		if err != nil {
			return table.Result{}, err
		}
		r := newReport(saved.Model.Classes(), s.scored)
		r.answers, r.preview = trialTable.New(r.classes...), trialPreviewTable.New()
		var problems []error
		for k, part := range parts {
			if problems = append(problems, part.Faults()...); part.Err == nil {
				r.add(s.scored[k])
			}
		}
		return table.Of(r.answers, r.preview).With("trial_preview", r.pixels).WithProblems("trial", problems...), nil
	}}, nil
}
