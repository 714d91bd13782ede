package noise

import (
	"fmt"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/experiments/yours"
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
	"example.com/polylab/core/zoo"
	"example.com/polylab/internal/fault"
)

// lineup names the images and the models of a comparison.
type lineup struct {
	data      *dataset.Source // or nil for the visitor's own images
	images    int
	seed      int // draws the images, and their corruption
	transpose bool
	models    []zoo.ID // bundled models
	mine      bool     // whether the visitor's model was asked for
	target    *zoo.ID  // the bundled model at which a worst case is aimed, or nil for each in turn
}

// visitors is the model that the visitor has chosen.
var visitors = zoo.ID{Data: zoo.Yours}

// entrants is a lineup's models, loaded.
type entrants struct {
	contestants []contestant
	target      *contestant
	// absent says why the visitor's model is not among them, if it was asked for.
	absent error
}

// chosen returns the lineup that the controls ask for, as yet without
// images. The visitor's own images meet the models of MNIST, if they are digits.
func chosen(v link.Values) (lineup, error) {
	l, learnt := lineup{mine: v.On("mine"), seed: v.Int("seed")}, dataset.MNIST
	if v.Text("data") != zoo.Yours {
		l.data = dataset.Named(v.Text("data"))
		learnt = l.data
	}
	l.models = slices.DeleteFunc(zoo.Of(learnt.Name), func(id zoo.ID) bool { return !slices.Contains(v.Texts("models"), id.Kind) })
	if len(l.models) == 0 && !l.mine && !l.own() {
		return l, noModel(learnt, v.Text("models"))
	}
	if kind := v.Text("target"); kind != "each" {
		l.target = &zoo.ID{Data: learnt.Name, Kind: kind}
		if !l.target.Bundled() {
			return l, noModel(learnt, kind)
		}
	}
	return l, nil
}

func noModel(data *dataset.Source, kinds string) error {
	return fault.Errorf("%s has no bundled model among %s; choose another, or train your own", data.Name, kinds)
}

// chosenImages is like chosen, with the images too.
func chosenImages(v link.Values) (lineup, error) {
	l, err := chosen(v)
	l.images, l.transpose = v.Int("images"), v.On("transpose")
	if !l.own() {
		l.images = min(l.images, l.data.Test().Len())
	}
	return l, err
}

func (l lineup) own() bool { return l.data == nil }

// bundled lists the bundled models that take part, if only as the target.
func (l lineup) bundled() []zoo.ID {
	if l.target == nil || slices.Contains(l.models, *l.target) {
		return l.models
	}
	return append(slices.Clone(l.models), *l.target)
}

func (l lineup) needs() (assets []string) {
	for _, id := range l.bundled() {
		assets = append(assets, id.Asset())
	}
	if l.mine || l.own() {
		assets = append(assets, visitors.Asset())
	}
	switch {
	case l.images == 0:
		return assets
	case l.own():
		return append(assets, link.LocalFiles)
	}
	return append(assets, l.data.Test().Sample(l.images, l.seed).Assets()...)
}

// images is a random sample of test images, each with a number that is the same in every sample.
type images struct {
	dataset.Set
	numbers []int
}

// part returns up to n of the images, from the first.
func (s images) part(first, n int) images {
	end := min(first+n, s.Len())
	return images{s.Slice(first, end), s.numbers[first:end]}
}

// load returns the test images and the models that know their classes.
func (l lineup) load(lib *lab.Library) (images images, field entrants, err error) {
	if l.own() {
		images, err = l.ownImages(lib)
	} else {
		images.numbers = l.data.Test().Sample(l.images, l.seed).Stored()
		images.Set, err = assets.Sample(lib, l.data.Test(), l.images, l.seed)
	}
	if err == nil {
		field, err = l.field(lib, images.Classes)
	}
	return images, field, err
}

// ownImages samples the visitor's held-out images, which may be sorted by class.
func (l lineup) ownImages(lib *lab.Library) (images, error) {
	if _, err := lib.First(link.LocalFiles); err != nil {
		return images{}, err
	}
	variant := fmt.Sprint(l.transpose, l.images, l.seed)
	return lab.Remember(lib, "noise/yours", variant, []string{link.LocalFiles}, func() (images, error) {
		set, err := yours.HeldOut(lib, l.transpose)
		numbers := seeded.New(l.seed).Perm(set.Len())[:min(l.images, set.Len())]
		return images{set.Pick(numbers), numbers}, err
	})
}

// field loads the models that know all of some classes.
func (l lineup) field(lib *lab.Library, classes []string) (field entrants, err error) {
	for _, id := range l.bundled() {
		file, err := assets.Model(lib, id)
		if err != nil {
			return field, err
		}
		c, misfit := l.enter(file.Model, id, classes)
		if misfit == nil && slices.Contains(l.models, id) {
			field.contestants = append(field.contestants, c)
		}
		if misfit == nil && l.target != nil && id == *l.target {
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
	if field.contestants == nil && !l.own() {
		return field, field.absent
	}
	if field.contestants == nil {
		return field, fault.Errorf("no model here knows the classes of your images: train one on them first")
	}
	return field, nil
}

func (l lineup) enterMine(lib *lab.Library, classes []string) (contestant, error) {
	file, err := assets.Model(lib, visitors)
	if err != nil {
		return contestant{}, err
	}
	m := file.Model
	if l.own() && l.images > 0 {
		m = file.For(yours.Tones(lib, l.transpose))
	}
	return l.enter(m, zoo.ID{Data: zoo.Yours, Kind: m.Kind()}, classes)
}

// enter makes a model a contestant, unless it lacks one of the images' classes.
// The visitor's files may spell or number the classes in their own way.
func (l lineup) enter(m model.Classifier, id zoo.ID, classes []string) (contestant, error) {
	c := contestant{m, id, slices.Clone(m.Classes())}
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
