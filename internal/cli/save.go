package cli

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/public"
	"example.com/polylab/site/lang"
	"example.com/polylab/ui/chapters"
	"example.com/polylab/ui/figure"
)

// saver turns a session's results into files, and saves them as each study ends.
type saver struct {
	folder folder
	files  map[string][]byte
	// faults are those of files that could not be made. They stop no work.
	faults []error
}

func chapterOf(e lab.Experiment) figure.Chapter {
	all := chapters.All()
	return all[slices.IndexFunc(all, func(c figure.Chapter) bool { return c.Name == e.Name })]
}

// fileNames names the files that a run of an experiment can save, apart from models.
func fileNames(e lab.Experiment) []string {
	names := []string{linkFile}
	for _, name := range e.Tables() {
		names = append(names, name+".csv")
	}
	for _, f := range chapterOf(e).Figures {
		names = append(names, f.Name+".svg")
	}
	return names
}

// add saves the result of a study that has just ended, and the figures that it completes.
func (v *saver) add(s session, result table.Result) {
	for _, t := range result.Tables {
		var text bytes.Buffer
		if err := t.WriteCSV(&text); err != nil {
			v.faults = append(v.faults, err)
			continue
		}
		v.files[t.Name+".csv"] = text.Bytes()
	}
	for name, blob := range result.Blobs {
		if strings.HasPrefix(name, link.LocalModel) || strings.HasPrefix(name, link.TrainedNetwork) {
			v.files[path.Base(name)+".safetensors"] = blob
		}
	}
	if err := s.draw(v.files); err != nil {
		v.faults = append(v.faults, err)
	}
	if len(v.files) > 0 {
		v.files[linkFile] = []byte(s.link.String() + "\n")
		_ = v.folder.save(v.files, false) // finish tries again, and reports
	}
}

// finish ends the run, and returns what went wrong. A run with no result leaves the folder as it was.
func (v *saver) finish() []error {
	if len(v.files) == 0 {
		return v.faults
	}
	if err := v.folder.save(v.files, true); err != nil {
		return append(v.faults, err)
	}
	return v.faults
}

// draw adds to files each new figure that the page would show.
func (s session) draw(files map[string][]byte) error {
	english, err := lang.Load(public.Words, lang.English)
	if err != nil {
		return err
	}
	chapter, values := chapterOf(s.experiment), s.link.Values
	for _, f := range chapter.Figures {
		studies := slices.DeleteFunc(slices.Clone(s.experiment.Studies), func(study lab.Study) bool { return !slices.Contains(f.Studies, study.Name) })
		result := s.joined(studies)
		waiting := slices.ContainsFunc(studies, func(study lab.Study) bool { _, ok := s.results[study.Name]; return !ok })
		if !f.Shown(values) || result.Tables == nil || waiting || files[f.Name+".svg"] != nil {
			continue
		}
		c := figure.Context{Voice: english.Book.In(chapter.Name, f.Name), Result: result, Values: values, Live: values, Spec: s.link.Spec, Done: true}
		if values.Compares() {
			c.Result = table.Result{}
			for _, study := range studies {
				c.Compared = append(c.Compared, figure.Runs{Uses: study.Uses, ByKey: s.results[study.Name].Runs()})
			}
		}
		if svg := f.SVG(c, f.Show(c), "#"+s.link.String()); svg != "" {
			files[f.Name+".svg"] = []byte(svg)
		}
	}
	return nil
}
