package main

import (
	"bytes"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"example.com/polylab/core/fault"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/link"
	"example.com/polylab/public"
	"example.com/polylab/site/lang"
	"example.com/polylab/ui/chapters"
	"example.com/polylab/ui/figure"
)

// prepare makes the folder if need be, and checks that the tables can be written in it.
func (s session) prepare(folder string, inputs []string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return fault.Errorf("cannot make the folder %s: %w", folder, errors.Unwrap(err))
	}
	for _, name := range s.experiment.Tables() {
		if err := checkOutput(filepath.Join(folder, name+".csv"), inputs); err != nil {
			return err
		}
	}
	return nil
}

// save runs every study, and writes the link, tables, figures and models. It
// goes on past a study or a file that fails, and returns what went wrong.
func (s session) save(folder string, inputs []string) (faults []error) {
	for _, study := range s.experiment.Studies {
		if _, err := s.run(study); err != nil {
			faults = append(faults, fault.Errorf("not saved: %s: %w", strings.Join(study.Tables, ", "), err))
		}
	}
	files, err := s.files()
	if err != nil {
		faults = append(faults, err)
	}
	for name, data := range files {
		path := filepath.Join(folder, name)
		if err = checkOutput(path, inputs); err == nil {
			err = atomicwriter.WriteFile(path, data, 0o644)
		}
		if err != nil {
			faults = append(faults, err)
		}
	}
	return faults
}

// files returns the results so far, by the names under which they are saved.
func (s session) files() (map[string][]byte, error) {
	files := map[string][]byte{"link.txt": []byte(s.link.String() + "\n")}
	all := s.joined(s.experiment.Studies)
	for _, t := range all.Tables {
		var text bytes.Buffer
		if err := t.WriteCSV(&text); err != nil {
			return files, err
		}
		files[t.Name+".csv"] = text.Bytes()
	}
	for name, blob := range all.Blobs {
		if strings.HasPrefix(name, link.LocalModel) {
			files[path.Base(name)+".safetensors"] = blob
		}
	}
	return files, s.draw(files)
}

// draw adds to files each figure that the page would show.
func (s session) draw(files map[string][]byte) error {
	english, err := lang.Load(public.Words, lang.English)
	if err != nil {
		return err
	}
	all, values := chapters.All(), s.link.Values
	chapter := all[slices.IndexFunc(all, func(c figure.Chapter) bool { return c.Name == s.experiment.Name })]
	for _, f := range chapter.Figures {
		studies := slices.DeleteFunc(slices.Clone(s.experiment.Studies), func(study lab.Study) bool { return !slices.Contains(f.Studies, study.Name) })
		result := s.joined(studies)
		failed := slices.ContainsFunc(studies, func(study lab.Study) bool { _, ok := s.results[study.Name]; return !ok })
		if !f.Shown(values) || result.Tables == nil || failed {
			continue
		}
		c := figure.Context{Voice: english.Book.In(chapter.Name, f.Name), Result: result, Values: values, Live: values, Done: true}
		if svg := f.SVG(c, f.Draw(c), "#"+s.link.String()); svg != "" {
			files[f.Name+".svg"] = []byte(svg)
		}
	}
	return nil
}
