package main

import (
	"bytes"
	"context"
	"slices"

	"example.com/polylab/core/fault"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/link"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/table"
	"example.com/polylab/core/userfile"
	"example.com/polylab/public"
)

type runCommand struct {
	Link    string   `arg:"" help:"A link from the page, bare or as a whole URL. See polylab list."`
	Table   string   `placeholder:"NAME" help:"Print this table and not the first."`
	Out     string   `placeholder:"DIR" help:"Also save every table as CSV, every figure as SVG, and any model that was trained."`
	File    []string `sep:"none" placeholder:"FILE" group:"Your own, as on the page:" help:"Images or a table. Repeat it for several files."`
	Model   string   `placeholder:"FILE" group:"Your own, as on the page:" help:"A model."`
	Drawing string   `placeholder:"FILE" group:"Your own, as on the page:" help:"A file whose first image stands for the one on the pad."`
}

func (runCommand) Help() string {
	return `Examples:

	polylab run 'tols?activation=relu&degree=8'
	polylab run 'noise?data=fashion&kind=patch' --out results
	polylab run yours --file digits.csv --table confusion`
}

func (cmd runCommand) Run(c *console) error {
	e, l, err := lab.Open(cmd.Link)
	if err != nil {
		return err
	}
	local, err := cmd.localAssets()
	if err != nil {
		return err
	}
	if err := checkUsed(e, l, local); err != nil {
		return err
	}
	s := session{c, e, l, lab.NewLibrary(lab.Bundled(public.Open, local)), map[string]table.Result{}}
	if cmd.Out != "" {
		if err := makeFolder(cmd.Out); err != nil {
			return err
		}
	}
	t, err := s.table(cmd.Table)
	if err == nil && t != nil {
		err = t.WriteCSV(c.out)
	}
	if err == nil && cmd.Out != "" {
		err = s.save(cmd.Out)
	}
	if err != nil {
		return err
	}
	for _, problem := range s.joined(e.Studies).Problems() {
		c.fail(problem)
		err = errReported
	}
	if err == nil && t == nil {
		return fault.Errorf("%s gives no such table with these values and files", l)
	}
	return err
}

// localAssets returns what the page keeps on the visitor's device.
func (cmd runCommand) localAssets() (map[string][]lab.File, error) {
	local := map[string][]lab.File{}
	add := func(asset string, files ...userfile.File) {
		for _, f := range files {
			local[asset] = append(local[asset], lab.File{Name: f.Name, Size: f.Size, Open: f.Open})
		}
	}
	files := openFiles(cmd.File)
	add(link.LocalFiles, slices.Concat(files, labelsBeside(files))...)
	if cmd.Model != "" {
		var data bytes.Buffer
		saved, err := openModel(cmd.Model)
		if err == nil {
			err = modelfile.Write(&data, saved, modelfile.Float32)
		}
		if err != nil {
			return nil, err
		}
		add(link.LocalModel, userfile.InMemory(cmd.Model, data.Bytes()))
	}
	if cmd.Drawing != "" {
		for part := range (imageFlags{}).read([]string{cmd.Drawing}, nil) {
			if part.Err != nil {
				return nil, part.Err
			}
			add(link.LocalDrawing, userfile.InMemory(cmd.Drawing, part.Set.Image(0)))
		}
	}
	return local, nil
}

// checkUsed refuses a flag that the link would pass over in silence.
func checkUsed(e lab.Experiment, l link.Link, local map[string][]lab.File) error {
	var needs []string
	for _, study := range e.Studies {
		plan, err := study.PlanFor(l)
		if err != nil {
			return nil //nolint:nilerr // running the study reports it, if it is asked for
		}
		needs = append(needs, plan.Needs...)
	}
	for _, flag := range [][2]string{{link.LocalFiles, "file"}, {link.LocalModel, "model"}, {link.LocalDrawing, "drawing"}} {
		if local[flag[0]] != nil && !slices.Contains(needs, flag[0]) {
			return fault.Errorf("%s makes no use of --%s; see polylab list %s for the parameter that does", l, flag[1], e.Name)
		}
	}
	return nil
}

// session runs the studies of one link, each at most once.
type session struct {
	*console
	experiment lab.Experiment
	link       link.Link
	library    *lab.Library
	results    map[string]table.Result // by study
}

func (s session) run(study lab.Study) (table.Result, error) {
	if result, ok := s.results[study.Name]; ok {
		return result, nil
	}
	plan, err := study.PlanFor(s.link)
	if err != nil {
		return table.Result{}, err
	}
	bar := s.progress(study.Name)
	defer bar.remove()
	result, err := lab.Runner{Library: s.library, Progress: bar.show}.Run(context.Background(), plan)
	s.results[study.Name] = result
	return result, err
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
		if t := result.Table(study.Tables[0]); t != nil || err != nil {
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
