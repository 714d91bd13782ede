package lab

import (
	"fmt"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/fault"
	"example.com/polylab/core/imageset"
	"example.com/polylab/core/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
	"example.com/polylab/core/training"
)

// noiseLineup names the images and the models of a comparison.
type noiseLineup struct {
	data      string // a bundled data set, or "yours"
	images    int
	seed      int // draws the images, and their corruption
	transpose bool
	models    []string // bundled models
	mine      bool     // whether the visitor's model was asked for
	target    string   // the bundled model at which a worst case is aimed, or "" for each in turn
}

// noiseField is a lineup's models, loaded.
type noiseField struct {
	contestants []noiseContestant
	target      *noiseContestant
	// absent says why the visitor's model is not among them, if it was asked for.
	absent error
}

// noiseChosen returns the lineup that the controls ask for, as yet without
// images. The visitor's own images meet the models of MNIST, if they are digits.
func noiseChosen(v link.Values) noiseLineup {
	l := noiseLineup{data: v.Text("data"), mine: v.On("mine"), seed: v.Int("seed")}
	prefix := l.data + "-"
	if l.own() {
		prefix = "mnist-"
	}
	for _, kind := range training.Kinds {
		if slices.Contains(v.Texts("models"), kind) {
			l.models = append(l.models, prefix+kind)
		}
	}
	if kind := v.Text("target"); kind != "each" {
		l.target = prefix + kind
	}
	return l
}

// noiseChosenImages is like noiseChosen, with the images too.
func noiseChosenImages(v link.Values) noiseLineup {
	l := noiseChosen(v)
	l.images, l.transpose = v.Int("images"), v.On("transpose")
	return l
}

func (l noiseLineup) own() bool { return l.data == "yours" }

// bundled names the bundled models that take part, if only as the target.
func (l noiseLineup) bundled() []string {
	if l.target == "" || slices.Contains(l.models, l.target) {
		return l.models
	}
	return append(slices.Clone(l.models), l.target)
}

func (l noiseLineup) needs() (assets []string) {
	for _, name := range l.bundled() {
		assets = append(assets, "models/"+name)
	}
	if l.mine || l.own() {
		assets = append(assets, link.LocalModel)
	}
	if l.own() && l.images > 0 {
		return append(assets, link.LocalFiles)
	}
	return append(assets, dataset.Test.Sample(l.images, l.seed).Assets(l.data)...)
}

// noiseImages is a random sample of test images, each with a number that is the same in every sample.
type noiseImages struct {
	dataset.Set
	numbers []int
}

// part returns up to n of the images, from the first.
func (s noiseImages) part(first, n int) noiseImages {
	end := min(first+n, s.Len())
	return noiseImages{s.Slice(first, end), s.numbers[first:end]}
}

// load returns the test images and the models that know their classes.
func (l noiseLineup) load(lib *Library) (images noiseImages, field noiseField, err error) {
	if l.own() {
		images, err = l.ownImages(lib)
	} else {
		images.numbers = dataset.Test.Sample(l.images, l.seed).Stored()
		images.Set, err = lib.Sample(l.data, dataset.Test, l.images, l.seed)
	}
	if err == nil {
		field, err = l.field(lib, images.Classes)
	}
	return images, field, err
}

// ownImages samples the visitor's held-out images, which may be sorted by class.
func (l noiseLineup) ownImages(lib *Library) (noiseImages, error) {
	if _, err := lib.first(link.LocalFiles); err != nil {
		return noiseImages{}, err
	}
	variant := fmt.Sprint(l.transpose, l.images, l.seed)
	return Remember(lib, "noise/yours", variant, []string{link.LocalFiles}, func() (noiseImages, error) {
		set, err := yoursHeldOut(lib, l.transpose)
		numbers := seeded.New(l.seed).Perm(set.Len())[:min(l.images, set.Len())]
		return noiseImages{set.Pick(numbers), numbers}, err
	})
}

// field loads the models that know all of some classes.
func (l noiseLineup) field(lib *Library, classes []string) (field noiseField, err error) {
	for _, name := range l.bundled() {
		file, err := lib.Model("models/" + name)
		if err != nil {
			return field, err
		}
		c, misfit := l.enter(file.Model, name, classes)
		if misfit == nil && slices.Contains(l.models, name) {
			field.contestants = append(field.contestants, c)
		}
		if misfit == nil && name == l.target {
			field.target = &c
		}
	}
	if l.mine || l.own() {
		mine, err := l.enterMine(lib, classes)
		if err == nil {
			field.contestants = append(field.contestants, mine)
		} else if l.mine {
			field.absent = err
		}
	}
	if field.contestants == nil {
		return field, fault.Errorf("no model here knows the classes of your images: train one on them first")
	}
	return field, nil
}

func (l noiseLineup) enterMine(lib *Library, classes []string) (noiseContestant, error) {
	file, err := lib.Model(link.LocalModel)
	if err != nil {
		return noiseContestant{}, err
	}
	m := file.Model
	if l.own() && l.images > 0 {
		m = file.For(yoursTones(lib, l.transpose))
	}
	return l.enter(m, "yours-"+m.Kind(), classes)
}

// enter makes a model a contestant, unless it lacks one of the images' classes.
// The visitor's files may spell or number the classes in their own way.
func (l noiseLineup) enter(m model.Classifier, name string, classes []string) (noiseContestant, error) {
	c := noiseContestant{m, name, slices.Clone(m.Classes())}
	for i, place := range imageset.Match(classes, m.Classes()) {
		if place >= 0 && l.own() {
			c.classes[place] = classes[i]
		}
	}
	for _, class := range classes {
		if !slices.Contains(c.classes, class) {
			return c, fault.Errorf("the model has no class %.40q; choose the data that it was trained on, or train a model on these images", class)
		}
	}
	return c, nil
}
