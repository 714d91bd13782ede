package main

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/fault"
	"example.com/polylab/core/imageset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/table"
	"example.com/polylab/core/training"
	"example.com/polylab/public"
)

type trainCommand struct {
	Model   string   `required:"" enum:"poly2,poly4,cnn" placeholder:"KIND" help:"poly2, poly4 or cnn."`
	Data    []string `required:"" sep:"none" placeholder:"DATA" help:"mnist, fashion, pen (MNIST with synthetic drawings), or a file of labelled images. Repeat it for several files."`
	Output  string   `required:"" short:"o" placeholder:"FILE" help:"Where to save the model."`
	Test    []string `sep:"none" placeholder:"FILE" help:"Measure on this file, and hold none of the data out."`
	Seed    uint32   `default:"1" help:"Seed of every random choice."`
	Noisy   bool     `help:"Train on images with noise and black patches."`
	Float16 bool     `name:"float16" help:"Store the weights in half the space, as the bundled models do."`
	imageFlags
}

func (trainCommand) Help() string {
	return `Prints the accuracy on images that training did not see: a bundled set's test images, or a fifth of each class of your own.

Examples:

	polylab train --model poly2 --data mnist -o mine.safetensors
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
	train, test, err := cmd.sets(c)
	if err != nil {
		return err
	}
	if cmd.Noisy {
		train = dataset.Noisy(train, seed)
	}
	bar := c.progress("training")
	m, err := training.Train(cmd.Model, train, seed, func(done float64, _ func() model.Classifier) error {
		bar.show(done)
		return nil
	})
	if bar.remove(); err != nil {
		return err
	}
	origin, precision := cmd.origin(train.Len()), modelfile.Float32
	if cmd.Float16 {
		precision = modelfile.Float16
	}
	if err := modelfile.WriteFile(cmd.Output, modelfile.File{Model: m, Origin: origin}, precision); err != nil {
		return err
	}
	saved, err := readModel(openFile(cmd.Output)) // its weights may have been rounded
	if err != nil {
		return err
	}
	return report(c, saved, test)
}

// report prints a model's accuracy on test images.
func report(c *console, saved modelfile.File, test dataset.Set) error {
	m, origin := saved.Model, saved.Origin
	tally, accuracy := imageset.NewTally(m.Classes()), math.NaN()
	if test.Len() == 0 {
		c.say("no class has 5 images, so none was held out and the accuracy is not known")
	} else {
		correct, images := tally.Add(test, m.Scores(test.Images))
		accuracy = float64(correct) / float64(images)
	}
	c.sayAccuracy(tally, len(m.Classes()))
	return table.New("accuracy", "model", "data", "train_images", "test_images", "accuracy").
		Add(m.Kind(), origin.Data, origin.Images, test.Len(), accuracy).WriteCSV(c.out)
}

// sets returns the images to train on and those to measure on.
func (cmd trainCommand) sets(c *console) (train, test dataset.Set, err error) {
	if cmd.bundled() {
		train, test, err = bundledSets(cmd.Data[0], int(cmd.Seed))
	} else {
		train, err = cmd.labelled(c, cmd.Data)
		if err == nil && cmd.Test == nil {
			train, test = imageset.HoldOut(train)
		}
		cmd.Labels = "" // they were the training data's
	}
	if err == nil && cmd.Test != nil {
		test, err = cmd.labelled(c, cmd.Test)
	}
	return train, test, err
}

func (cmd trainCommand) bundled() bool { return slices.ContainsFunc(cmd.Data, isBundled) }

func isBundled(data string) bool { return data == "pen" || slices.Contains(dataset.Bundled, data) }

func bundledSets(data string, seed int) (train, test dataset.Set, err error) {
	if data == "pen" {
		if train, test, err = bundledSets("mnist", seed); err == nil {
			train = dataset.PenSet(train, seed)
		}
		return train, test, err
	}
	if train, err = public.Images(data, dataset.Train, dataset.Train.Len()); err == nil {
		test, err = public.Images(data, dataset.Test, dataset.Test.Len())
	}
	return train, test, err
}

// labelled joins the labelled images of some files, all of which must be good.
func (cmd trainCommand) labelled(c *console, paths []string) (dataset.Set, error) {
	var sets []dataset.Set
	images := 0
	for part := range cmd.read(paths, nil) {
		if part.Err != nil {
			return dataset.Set{}, part.Err
		}
		sets, images = append(sets, part.Set), images+part.Set.Len()
	}
	set, err := imageset.Labelled(sets)
	if err != nil {
		return set, fault.Errorf("%s: %w", strings.Join(paths, ", "), err)
	}
	if set.Len() < images {
		c.say("left out for having no label: %d of %d images", images-set.Len(), images)
	}
	return set, nil
}

// origin records how to make the model again. Models get shared, so it leaves out folders.
func (cmd trainCommand) origin(images int) modelfile.Origin {
	command := "polylab train --model " + cmd.Model
	addFiles := func(flag string, paths ...string) (names []string) {
		for _, path := range paths {
			names = append(names, filepath.Base(path))
			command += " " + flag + " " + shellQuote(filepath.Base(path))
		}
		return names
	}
	addIf := func(on bool, flag string) {
		if on {
			command += " " + flag
		}
	}
	data := addFiles("--data", cmd.Data...)
	addFiles("--test", cmd.Test...)
	if cmd.Labels != "" {
		addFiles("--labels", cmd.Labels)
	}
	command += fmt.Sprint(" --seed ", cmd.Seed)
	addIf(cmd.Decimal != "auto", "--decimal "+cmd.Decimal)
	addIf(cmd.Transpose, "--transpose")
	addIf(cmd.Noisy, "--noisy")
	addIf(cmd.Float16, "--float16")
	addFiles("-o", cmd.Output)
	return modelfile.Origin{Data: strings.Join(data, ", "), Images: images, Seed: int(cmd.Seed), Noisy: cmd.Noisy, Command: command}
}

var plainWord = regexp.MustCompile(`^[\pL\pN_.+-]+$`)

func shellQuote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
