package shelf

import (
	"bytes"
	"path"
	"strconv"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/ui/act"
)

// ModelSuffix ends the name of a model file.
const ModelSuffix = ".safetensors"

// model is what a model file says of itself, or why it cannot be read.
type model struct {
	modelfile.Summary
	damage error
	// testing says that its accuracy, which the file does not record, is being measured.
	testing bool
}

func readModel(contents []byte) model {
	summary, err := modelfile.ReadSummary(bytes.NewReader(contents))
	return model{Summary: summary, damage: err}
}

// Names lists the models: those fitted to the visitor's drawings, and then the stored ones.
func (s Shelf) Names() (names []string) {
	for _, name := range lessonNames {
		if s.lessons[name].fit.value != nil {
			names = append(names, name)
		}
	}
	for _, key := range s.keys(modelKey) {
		names = append(names, strings.TrimPrefix(key, modelKey))
	}
	return names
}

func (s Shelf) model(name string) thing {
	if isLesson(name) {
		return s.lessons[name].fit
	}
	return s.things[modelKey+name]
}

// Chosen names "your model", or is empty if there is none.
func (s Shelf) Chosen() string {
	if name := s.choice(); s.model(name).value != nil {
		return name
	}
	return ""
}

// choice names the model that the visitor chose, which may be still to fit, or gone.
func (s Shelf) choice() string {
	name := s.setting(chosenKey)
	if name == firstLesson {
		return s.lessonOfUnmarked()
	}
	return name
}

// adopt makes a model "your model" if the visitor has none, and none is on its way.
func (s *Shelf) adopt(name string) {
	choice := s.choice()
	coming := isLesson(choice) && s.examplesOf(choice) != nil && s.lessons[choice].trouble == nil
	if s.Chosen() == "" && !coming && choice != name {
		s.set(chosenKey, name)
	}
}

// Files returns the file of a local asset that is a model, if there is one.
func (s Shelf) Files(asset string) []act.File {
	name := map[string]string{link.LocalModel: s.Chosen(), link.LocalCorrected: Corrected, link.LocalSymbols: Symbols}[asset]
	if asset == link.LocalCorrected && s.Chosen() == Corrected {
		return nil // it answers already
	}
	return s.file(name)
}

func (s Shelf) file(name string) []act.File {
	t := s.model(name)
	if t.value == nil {
		return nil
	}
	return []act.File{{Name: name, Version: name + " " + strconv.Itoa(t.version), Size: int64(len(t.value)), Contents: t.value}}
}

// NameOf returns the name under which a model file is on the shelf, or "".
func (s Shelf) NameOf(contents []byte) string { return s.nameUnder(modelKey, contents) }

func (s Shelf) nameUnder(prefix string, contents []byte) string {
	for _, key := range s.keys(prefix) {
		if bytes.Equal(s.things[key].value, contents) {
			return strings.TrimPrefix(key, prefix)
		}
	}
	return ""
}

// keep puts a model on the shelf, unless it is there, and returns its name.
func (s *Shelf) keep(name string, contents []byte) string {
	if there := s.NameOf(contents); there != "" {
		name = there
	} else if isLesson(name) || name == firstLesson {
		name += ModelSuffix
	}
	return strings.TrimPrefix(s.add(modelKey+name, contents), modelKey)
}

// Keep puts a trained model on the shelf, under a name like the one given. It
// becomes "your model" only if Adopt is set and the visitor has none.
type Keep struct {
	Name     string
	Contents []byte
	Adopt    bool
}

func (e Keep) apply(s *Shelf) {
	name := s.keep(e.Name, e.Contents)
	if e.Adopt {
		s.adopt(name)
	}
}

// Choose makes a model "your model", or leaves the visitor without one if there is no name.
type Choose struct{ Name string }

func (e Choose) apply(s *Shelf) { s.set(chosenKey, e.Name) }

// Delete takes a stored model off the shelf.
type Delete struct{ Name string }

func (e Delete) apply(s *Shelf) {
	chosen := s.choice() == e.Name
	s.remove(deletion{Name: e.Name, chosen: chosen}, modelKey+e.Name)
	if chosen {
		s.set(chosenKey, "") // or a later model of that name would take its place
	}
}

// Save gives the visitor a model's file.
type Save struct{ Name string }

func (e Save) apply(s *Shelf) {
	if contents := s.model(e.Name).value; contents != nil {
		s.ask(act.Save{Name: strings.TrimSuffix(e.Name, ModelSuffix) + ModelSuffix, Contents: contents})
	}
}

// Test asks for the accuracy of a model whose file does not record it.
type Test struct{ Name string }

func (e Test) apply(s *Shelf) {
	t, held := s.things[modelKey+e.Name]
	if held && !t.model.testing && testSet(t.model) != "" {
		t.model.testing = true
		s.things[modelKey+e.Name] = t
	}
}

// Score counts the test images, and those that a model got right.
type Score struct{ Correct, Images int }

// Tested gives that accuracy, or why it could not be measured.
type Tested struct {
	Name, Version string
	Score
	Err error
}

func (e Tested) apply(s *Shelf) {
	s.busy = false
	if files := s.file(e.Name); files == nil || files[0].Version != e.Version {
		return
	}
	t := s.things[modelKey+e.Name]
	t.model.testing, t.model.Correct, t.model.Tested = false, e.Correct, e.Images
	s.things[modelKey+e.Name] = t
	if e.Err != nil {
		s.ask(act.Say("failed", "cause", e.Err))
	}
}

// Wants reports whether a dropped file is, by its name, one for the shelf.
func Wants(name string) bool {
	suffix := strings.ToLower(path.Ext(name))
	return suffix == ModelSuffix || suffix == archiveSuffix
}
