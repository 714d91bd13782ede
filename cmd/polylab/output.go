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

// checkOutput finds out before long work whether a file can be written, and
// that it is not one of the inputs.
func checkOutput(path string, inputs []string) error {
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			return fault.Errorf("cannot write %s: it is a folder or a device", path)
		}
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(old, info) {
				return fault.Errorf("cannot write %s: it is also an input", path)
			}
		}
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".polylab-*")
	if err != nil {
		return fault.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	probe.Close()
	return os.Remove(probe.Name())
}

// makeFolder makes a folder if need be, and checks that it can be written.
func makeFolder(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return fault.Errorf("cannot make the folder %s: %w", folder, errors.Unwrap(err))
	}
	return checkOutput(filepath.Join(folder, "link.txt"), nil)
}

// save runs every study, and writes the link, tables, figures and models.
func (s session) save(folder string) error {
	for _, study := range s.experiment.Studies {
		if _, err := s.run(study); err != nil {
			return err
		}
	}
	files := map[string][]byte{"link.txt": []byte(s.link.String() + "\n")}
	all := s.joined(s.experiment.Studies)
	for _, t := range all.Tables {
		var text bytes.Buffer
		if err := t.WriteCSV(&text); err != nil {
			return err
		}
		files[t.Name+".csv"] = text.Bytes()
	}
	for name, blob := range all.Blobs {
		if strings.HasPrefix(name, link.LocalModel) {
			files[path.Base(name)+".safetensors"] = blob
		}
	}
	if err := s.draw(files); err != nil {
		return err
	}
	for name, data := range files {
		if err := atomicwriter.WriteFile(filepath.Join(folder, name), data, 0o644); err != nil {
			return err
		}
	}
	return nil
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
		if !f.Shown(values) || result.Tables == nil {
			continue
		}
		c := figure.Context{Voice: english.Book.In(chapter.Name, f.Name), Result: result, Values: values, Live: values, Done: true}
		if svg := f.SVG(c, f.Draw(c), "#"+s.link.String()); svg != "" {
			files[f.Name+".svg"] = []byte(svg)
		}
	}
	return nil
}
