package zoo_test

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/training"
	"example.com/polylab/core/zoo"
	"example.com/polylab/site/lang"
)

func TestNamesAreReadAsTheyAreSpelt(t *testing.T) {
	for name, want := range map[string]struct {
		id      zoo.ID
		asset   string
		bundled bool
	}{
		"pen-poly4":         {zoo.Reader, "models/pen-poly4", true},
		"fashion-cnn-seed2": {zoo.ID{Data: "fashion", Kind: "cnn", Variant: zoo.Seed2}, "models/fashion-cnn-seed2", true},
		"pen-cnn-noisy":     {zoo.ID{Data: "pen", Kind: "cnn", Variant: zoo.Noisy}, "models/pen-cnn-noisy", false},
		"yours-poly2":       {zoo.ID{Data: zoo.Yours, Kind: "poly2"}, "local/model", false},
		"yours":             {zoo.ID{Data: zoo.Yours}, "local/model", false},
	} {
		id, err := zoo.Parse(name)
		if err != nil || id != want.id || id.String() != name || id.Asset() != want.asset || id.Bundled() != want.bundled {
			t.Errorf("%s is %+v in %s (%v)", name, id, id.Asset(), err)
		}
	}
}

func TestUnknownNamesAreErrors(t *testing.T) {
	for _, name := range []string{
		"", "mnist", "cnn", "kmnist-cnn", "mnist-svm", "mnist-cnn-", "mnist-cnn-seed9", "mnist-cnn-noisy-noisy", "yours--noisy", "yours-svm",
	} {
		if id, err := zoo.Parse(name); err == nil {
			t.Errorf("%q is read as %+v", name, id)
		}
	}
	if _, err := dataset.Find("kmnist"); err == nil {
		t.Error("kmnist is a data set")
	}
	if _, err := training.Find("svm"); err == nil {
		t.Error("svm is a kind")
	}
}

func TestComparisonsNeedAllTheirModels(t *testing.T) {
	if len(zoo.Seeded("mnist")) != 6 || len(zoo.Twins("fashion")) < 6 || zoo.Pair("pen", zoo.Usual) == nil {
		t.Error("a bundled comparison is missing")
	}
	if zoo.Seeded("pen") != nil || zoo.Twins("pen") != nil || zoo.Of(zoo.Yours) != nil {
		t.Error("there is a comparison of models that are not bundled")
	}
}

func TestDeclarationsAreUsable(t *testing.T) {
	names := append(training.Names(), zoo.Yours, zoo.Corrected, zoo.Symbols)
	for _, set := range dataset.TrainingSets() {
		names = append(names, set.Name)
	}
	word := regexp.MustCompile(`^[a-z][a-z0-9]*$`)
	for i, name := range names {
		if !word.MatchString(name) || slices.Index(names, name) != i {
			t.Errorf("%q is not a lower-case word, or is taken", name)
		}
	}
	for _, kind := range training.Kinds {
		if cost := kind.Cost(); min(cost.Train, cost.Score, cost.Attack) <= 0 {
			t.Errorf("%s costs %+v", kind.Name(), cost)
		}
	}
	for _, s := range dataset.Sources {
		if len(s.Classes) < 2 || len(s.Classes) > dataset.MaxClasses || s.Usual[0] >= s.Usual[1] {
			t.Errorf("%s has %d classes, and usual accuracies of %v", s.Name, len(s.Classes), s.Usual)
		}
	}
}

// The translations' own test holds the other languages to English.
func TestEverythingListedHasItsWords(t *testing.T) {
	english, err := lang.Load(os.DirFS("../../public"), lang.English)
	if err != nil {
		t.Fatal(err)
	}
	var keys []string
	for _, kind := range training.Names() {
		keys = append(keys, "page.choice."+kind, "draw.choice.model."+kind)
	}
	for _, data := range dataset.Names() {
		keys = append(keys, "page.choice."+data, "page.sample."+data, "draw.answers.trained."+data)
	}
	for _, name := range zoo.Names() {
		keys = append(keys, "yours.choice.model."+name)
	}
	for _, key := range keys {
		if english.Book.Phrases[key] == "" {
			t.Errorf("there is no phrase %s", key)
		}
	}
}
