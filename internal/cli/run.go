package cli

import (
	"bytes"
	"errors"
	"slices"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/experiments/yours"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/internal/fault"
	"example.com/polylab/public"
)

type runCommand struct {
	Link    string   `arg:"" help:"A link from the page, bare or as a whole URL. See polylab list."`
	Table   string   `placeholder:"NAME" help:"Print this table and not the first."`
	Out     string   `placeholder:"DIR" help:"Also save every table as CSV, every figure as SVG, and any model that was trained. An earlier run there moves to a subfolder."`
	Yes     bool     `short:"y" help:"Go ahead with work that may take over 15 minutes."`
	File    []string `sep:"none" placeholder:"FILE" group:"Your own, as on the page:" help:"Images or a table. Repeat it for several files."`
	Model   string   `placeholder:"FILE" group:"Your own, as on the page:" help:"A model."`
	Drawing string   `placeholder:"FILE" group:"Your own, as on the page:" help:"A file whose first image stands for the one on the pad."`
}

func (runCommand) Help() string {
	return `Examples:

	polylab run 'tols?activation=relu&degree=8'
	polylab run 'noise?data=fashion&kind=patch' --out results
	polylab run 'descent?compare=ridge:0;1;100&seeds=3'
	polylab run yours --file digits.csv --table confusion`
}

func (cmd runCommand) Run(c *console) error {
	e, l, err := experiments.All().Open(cmd.Link)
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
	s := session{
		console: c, experiment: e, link: l, library: lab.NewLibrary(lab.Bundled(public.Open, local)),
		results: map[string]table.Result{}, admitted: map[string]bool{}, consents: cmd.Yes,
	}
	if cmd.Out != "" {
		if err := s.admit(e.Studies...); err != nil {
			return err
		}
		out := folder{c, cmd.Out, append([]string{cmd.Model, cmd.Drawing}, cmd.File...)}
		if err := out.prepare(fileNames(e)); err != nil {
			return err
		}
		s.saver = &saver{folder: out, files: map[string][]byte{}}
	}
	t, err := s.table(cmd.Table)
	if err != nil {
		return askForFlag(err)
	}
	var faults []error
	if s.saver != nil {
		faults = s.saveRest()
	}
	// Printing comes last, since a reader may be slow or gone.
	if t != nil {
		err = t.WriteCSV(c.out)
	}
	all := s.joined(e.Studies)
	if cmd.File != nil {
		all = all.WithProblems("files", yours.BadFiles(s.library, l.Values)...)
	}
	faults = append(faults, all.Problems()...)
	if faults == nil && t == nil {
		return fault.Errorf("%s gives no such table with these values and files", l)
	}
	if faults != nil && err != nil {
		c.fail(err)
	}
	for _, problem := range faults {
		c.fail(askForFlag(problem))
		err = errReported
	}
	return err
}

// localFlags names the flag that stands for each local asset.
var localFlags = []struct {
	asset, name string
	missing     error
}{{link.LocalFiles, "file", lab.ErrNoFiles}, {link.LocalModel, "model", lab.ErrNoModel}, {link.LocalDrawing, "drawing", lab.ErrNoDrawing}}

// askForFlag rewords the page's request for something of the visitor's.
func askForFlag(err error) error {
	for _, flag := range localFlags {
		if errors.Is(err, flag.missing) {
			return fault.Errorf("this link needs --%s; see polylab run --help", flag.name)
		}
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
		for part := range (imageFlags{}).read([]string{cmd.Drawing}, nil, nil) {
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
		plan, _ := study.PlanFor(l) // running the study reports a fault, if it is asked for
		// Only the page can give pictures for a trial.
		if !slices.Contains(plan.Needs, link.LocalTrial) {
			needs = append(needs, plan.Needs...)
		}
	}
	for _, flag := range localFlags {
		if local[flag.asset] != nil && !slices.Contains(needs, flag.asset) {
			return fault.Errorf("%s makes no use of --%s; see polylab list %s for the parameter that does", l, flag.name, e.Name)
		}
	}
	return nil
}
