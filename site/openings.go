package site

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/public"
	"example.com/polylab/site/lang"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/chapters"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// openingWidths are those of a phone, a tablet and the page at its widest.
var openingWidths = []int{358, 720, 1040}

// runOpenings computes the result of each chapter's opening figure. The seconds that this takes are spent
// only when the experiments' program or their data has changed.
func runOpenings(root string, program []byte) (map[string]table.Result, error) {
	folder := filepath.Join(root, ".tools", "openings")
	sums := &builder{public: os.DirFS(filepath.Join(root, "public"))}
	version := fingerprint(slices.Concat(program, sums.read("*/SHA256SUMS")))
	library, results := lab.NewLibrary(lab.Bundled(public.Open, nil)), map[string]table.Result{}
	for _, c := range chapters.All() {
		usual := experiments.All().Find(c.Name).Spec().Defaults()
		var joined table.Result
		for _, study := range c.Opening(usual.Values).Studies {
			result, err := remembered(filepath.Join(folder, c.Name+"-"+study), version, func() (table.Result, error) {
				plan, err := experiments.All().PlanStudy(usual.String(), study)
				if err != nil {
					return table.Result{}, err
				}
				return lab.Runner{Library: library}.Run(context.Background(), plan)
			})
			if err != nil {
				return nil, fmt.Errorf("the opening figure of %s: %w", c.Name, err)
			}
			joined.Append(result)
		}
		results[c.Name] = joined
	}
	return results, sums.err
}

// remembered returns the result in a file if it is of that version, and otherwise computes it and writes it there.
func remembered(file, version string, compute func() (table.Result, error)) (table.Result, error) {
	// The version comes last, so that a file which was cut short has none.
	kept, _ := os.ReadFile(file)
	if end := len(kept) - len(version); end >= 0 && string(kept[end:]) == version {
		return table.Decode(kept[:end]), nil
	}
	result, err := compute()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(file), fs.ModePerm)
	}
	if err != nil {
		return result, err
	}
	return result, os.WriteFile(file, append(result.Encode(), version...), 0o644)
}

// addOpenings draws the opening figures in a language, and returns the folder that holds them.
func (b *builder) addOpenings(l *lang.Language) string {
	files, all := map[string][]byte{}, []byte{}
	for _, c := range chapters.All() {
		result, computed := b.openings[c.Name]
		if !computed {
			continue
		}
		spec := experiments.All().Find(c.Name).Spec()
		values := spec.Defaults().Values
		f := c.Opening(values)
		shown := figure.Context{Voice: l.Book.In(c.Name, f.Name), Result: result, Values: values, Live: values, Spec: spec, Done: true}
		view := f.Show(shown)
		for _, width := range openingWidths {
			drawn := html.El("div", html.Flag("inert", true), view.Above, chart.Inert(float64(width), shown.Say("title"), view.Charts...), view.Below)
			mark, sentence := html.El("p", html.Class("foretold"), shown.Say("opening")), html.El("p", html.Class("foreseen"), view.Sentence)
			markup := []byte(mark.String() + drawn.String() + sentence.String())
			files[fmt.Sprintf("%s-%d.pack", c.Name, width)], all = gzipped(markup), append(all, markup...)
		}
	}
	folder := "openings." + fingerprint(all) + "/"
	for name, contents := range files {
		b.put(folder+name, contents)
	}
	return folder
}

// usualNeeds lists, for each chapter, the downloads of the figures that start by themselves on its usual settings.
func (b *builder) usualNeeds() map[string][]string {
	needs := map[string][]string{}
	for _, c := range chapters.All() {
		usual, names := experiments.All().Find(c.Name).Spec().Defaults(), []string{act.LabProgram}
		for _, f := range c.Shown(usual.Values) {
			if f.Folded || f.Manual || f.Trains {
				continue
			}
			if f.Extras&figure.Wall != 0 {
				names = append(names, act.WallProgram)
			}
			for _, study := range f.Studies {
				plan, err := experiments.All().PlanStudy(usual.String(), study)
				b.check(err)
				names = append(names, plan.Needs...)
			}
		}
		for _, name := range names {
			if _, bundled := b.assets[name]; bundled && !slices.Contains(needs[c.Name], name) {
				needs[c.Name] = append(needs[c.Name], name)
			}
		}
	}
	return needs
}
