package cli

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/polylab/core/augment"
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/training"
	"example.com/polylab/internal/fault"
	"example.com/polylab/public"
)

type trainCommand struct {
	Model   string   `required:"" enum:"${kinds}" placeholder:"KIND" help:"One of ${kinds}."`
	Data    []string `required:"" sep:"none" placeholder:"DATA" help:"${sources}, ${pen} (MNIST with synthetic drawings), a file of labelled images, or a folder or zip with a folder for each class. Repeat it for several files."`
	Output  string   `required:"" short:"o" placeholder:"FILE" help:"Where to save the model."`
	Test    []string `sep:"none" placeholder:"FILE" help:"Measure on this file, less any training images in it, and hold none of the data out."`
	Seed    uint32   `default:"1" help:"Seed of every random choice."`
	Noisy   bool     `help:"Train on images with noise and black patches."`
	Copies  bool     `help:"Also train on warped and coarse copies of the images, which suits handwriting. It takes three times as long."`
	Float16 bool     `name:"float16" help:"Store the weights in half the space, as the bundled models do."`
	imageFlags
}

func (trainCommand) Help() string {
	return `Prints the accuracy on images that training did not see: a bundled set's test images, or a fifth of each class of your own.

Examples:

	polylab train --model poly2 --data mnist -o mine.safetensors
	polylab train --model poly2 --data shapes.zip -o shapes.safetensors
	polylab train --model cnn --data letters.csv --transpose -o letters.safetensors`
}

// Validate refuses flags that would be passed over in silence.
func (cmd trainCommand) Validate() error {
	switch {
	case cmd.Output == "-":
		return fault.Errorf("-o needs the name of a file")
	case len(cmd.Data) > 1 && slices.ContainsFunc(cmd.Data, isBundled):
		return fault.Errorf("--data takes one bundled set, or else files")
	case cmd.bundled() && cmd.Test == nil && (cmd.Transpose || cmd.Labels != ""):
		return fault.Errorf("--transpose and --labels apply to files, and %s is a bundled set", cmd.Data[0])
	}
	return nil
}

func (cmd trainCommand) Run(c *console) error {
	if err := checkOutput(cmd.Output, slices.Concat(cmd.Data, cmd.Test, []string{cmd.Labels})); err != nil {
		return err
	}
	seed := int(cmd.Seed)
	var files []userfile.File
	if !cmd.bundled() {
		files = openFiles(cmd.Data)
	}
	if cmd.greys = imageset.Photographs(files); cmd.greys {
		c.say("the pictures are not ink on paper, so they keep their grey levels")
	}
	train, test, source, err := cmd.sets(c, files)
	if err != nil {
		return err
	}
	origin := modelfile.Origin{Data: source, Images: train.Len(), Seed: seed, Noisy: cmd.Noisy, Command: cmd.command()}
	if !cmd.bundled() {
		origin.Whole, origin.Greys = !train.Framed(), cmd.greys
		if cmd.Transpose {
			origin.Settings = "transpose=yes"
		}
	}
	if cmd.Copies {
		train = augment.WithCopies(train, seed)
	}
	if cmd.Noisy {
		train = dataset.Noisy(train, seed)
	}
	bar := c.progress("training")
	m, err := training.Train(cmd.Model, train, seed, model.Watch(bar.tell))
	if bar.remove(); err != nil {
		return err
	}
	precision := modelfile.Float32
	if cmd.Float16 {
		precision = modelfile.Float16
	}
	if m, err = modelfile.Rounded(m, precision); err != nil {
		return err
	}
	tally := imageset.NewTally(m.Classes())
	origin.Correct, origin.Tested = tally.Add(test, m.Scores(test.Images))
	if err := modelfile.WriteFile(cmd.Output, modelfile.File{Model: m, Origin: origin}, precision); err != nil {
		return err
	}
	cmd.sayUntested(c, tally)
	c.sayAccuracy(tally, len(m.Classes()))
	return table.New("accuracy", "model", "data", "train_images", "test_images", "accuracy").
		Add(m.Kind(), origin.Data, origin.Images, origin.Tested, float64(origin.Correct)/float64(origin.Tested)).WriteCSV(c.out)
}

// sayUntested names the classes of which the accuracy says nothing.
func (cmd trainCommand) sayUntested(c *console, tally *imageset.Tally) {
	_, tested := tally.Total()
	switch {
	case tested == 0 && cmd.Test != nil:
		c.say("every test image is also a training image, so the accuracy is not known; without --test, a fifth is held out")
	case tested == 0:
		c.say("no class has 5 different images, so none was held out and the accuracy is not known")
	default:
		reason := "it has fewer than 5 different images"
		if cmd.Test != nil {
			reason = "the test files have no unseen image of it"
		}
		for _, class := range tally.Untested() {
			c.say("class %s: not tested; %s", class, reason)
		}
	}
}

// sets returns the images to train on, those to measure on, and the name of the former.
func (cmd trainCommand) sets(c *console, files []userfile.File) (train, test dataset.Set, source string, err error) {
	if cmd.bundled() {
		source = cmd.Data[0]
		train, test, err = bundledSets(source, int(cmd.Seed))
	} else {
		train, source, err = cmd.labelled(c, cmd.Data, files)
		cmd.Labels = "" // they were the training data's
	}
	switch {
	case err != nil:
	case cmd.Test != nil:
		test, err = cmd.unseen(c, train)
	case !cmd.bundled():
		all := train.Len()
		train, test = imageset.HoldOutInPlace(train)
		if repeats := all - train.Len() - test.Len(); repeats > 0 {
			c.say("left out for being repeats: %d of %d images", repeats, all)
		}
	}
	return train, test, source, err
}

// unseen returns the images of the test files that training does not see.
func (cmd trainCommand) unseen(c *console, train dataset.Set) (dataset.Set, error) {
	all, _, err := cmd.labelled(c, cmd.Test, openFiles(cmd.Test))
	if err != nil {
		return all, err
	}
	test := imageset.Unseen(all, train)
	if test.Len() < all.Len() {
		c.say("left out of the test for being training images or repeats: %d of %d images", all.Len()-test.Len(), all.Len())
	}
	return test, nil
}

func (cmd trainCommand) bundled() bool { return slices.ContainsFunc(cmd.Data, isBundled) }

func isBundled(data string) bool {
	_, found := dataset.FindTrainingSet(data)
	return found
}

func bundledSets(data string, seed int) (train, test dataset.Set, err error) {
	set, _ := dataset.FindTrainingSet(data)
	source := set.Source
	if train, err = source.Train().Read(source.Train().Len(), public.Open); err != nil {
		return train, test, err
	}
	test, err = source.Test().Read(source.Test().Len(), public.Open)
	return set.From(train, seed), test, err
}

// labelled joins the labelled images of some files, all of which must be good
// but for single images and the members of folders and archives, and names the files.
func (cmd trainCommand) labelled(c *console, paths []string, files []userfile.File) (set dataset.Set, source string, err error) {
	var parts []imageset.Part
	images := 0
	for part := range cmd.readFiles(files, nil, nil) {
		if part.Err != nil && !part.File.Member {
			return set, "", part.Err
		}
		for _, err := range part.Faults() {
			c.say("left out: %v", err)
		}
		parts, images = append(parts, part), images+part.Set.Len()
	}
	if parts, err = imageset.ByRows(parts); err != nil {
		return set, "", err
	}
	if set, err = imageset.Labelled(parts); err != nil {
		return set, "", fault.Errorf("%s: %w", strings.Join(paths, ", "), err)
	}
	if set.Len() < images {
		c.say("left out for having no label: %d of %d images", images-set.Len(), images)
	}
	return set, imageset.Source(parts), nil
}

// command says how to make the model again. Models get shared, so it leaves out folders.
func (cmd trainCommand) command() string {
	command := "polylab train --model " + cmd.Model
	addFiles := func(flag string, paths ...string) {
		for _, path := range paths {
			command += " " + flag + " " + shellQuote(filepath.Base(path))
		}
	}
	addIf := func(on bool, flag string) {
		if on {
			command += " " + flag
		}
	}
	addFiles("--data", cmd.Data...)
	addFiles("--test", cmd.Test...)
	if cmd.Labels != "" {
		addFiles("--labels", cmd.Labels)
	}
	command += fmt.Sprint(" --seed ", cmd.Seed)
	addIf(cmd.Decimal != "auto", "--decimal "+cmd.Decimal)
	addIf(cmd.Transpose, "--transpose")
	addIf(cmd.Copies, "--copies")
	addIf(cmd.Noisy, "--noisy")
	addIf(cmd.Float16, "--float16")
	addFiles("-o", cmd.Output)
	return command
}

var plainWord = regexp.MustCompile(`^[\pL\pN_.+-]+$`)

func shellQuote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
