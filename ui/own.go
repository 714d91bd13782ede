package ui

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/link"
	"example.com/polylab/ui/figure"
)

// own is what belongs to the visitor.
type own struct {
	files, drawing []File
	// models are in order of name, and chosen names the one that is link.LocalModel.
	models []File
	chosen string
	lesson
}

// The keys under which the browser keeps the visitor's things. Each model and
// example has its own, so that two tabs do not overwrite each other's work.
// docs/hosting.md gives the formats, which every later release must read.
const (
	modelKey   = "model/"
	exampleKey = "example/"
	chosenKey  = "chosen-model"
	addressKey = "published-address"
)

const modelSuffix = ".safetensors"

// files returns the files of an asset that has arrived, or of a local one.
func (s *State) files(asset string) []File {
	switch asset {
	case link.LocalFiles:
		return s.own.files
	case link.LocalDrawing:
		return s.own.drawing
	case link.LocalModel:
		return slices.DeleteFunc(slices.Clone(s.own.models), func(m File) bool { return m.Name != s.own.chosen })
	}
	return s.bundled(asset)
}

func (s *State) localVersions(assets []string) (versions string) {
	for _, name := range assets {
		if link.IsLocal(name) {
			for _, f := range s.files(name) {
				versions += f.Version + " "
			}
		}
	}
	return versions
}

func (s *State) newFile(name string, contents []byte) File {
	return File{Name: name, Version: strconv.Itoa(s.nextID()), Size: int64(len(contents)), Contents: contents}
}

// shelve puts a model on the shelf in place of any of that name, or takes that one off if contents is nil.
func (s *State) shelve(name string, contents []byte) {
	models := slices.DeleteFunc(slices.Clone(s.own.models), func(m File) bool { return m.Name == name })
	if contents != nil {
		models = append(models, s.newFile(name, contents))
	}
	slices.SortFunc(models, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	s.own.models = models
}

func (s *State) keepModel(name string, contents []byte) {
	s.shelve(name, contents)
	s.do(Store{modelKey + name, contents})
	s.choose(name)
}

func (s *State) choose(name string) {
	s.own.chosen = name
	s.do(Store{chosenKey, []byte(name)})
}

// Restored gives what the browser had kept.
type Restored struct{ Values map[string][]byte }

func (e Restored) apply(s *State) {
	for _, key := range slices.Sorted(maps.Keys(e.Values)) {
		value := e.Values[key]
		if name, ok := strings.CutPrefix(key, modelKey); ok {
			s.shelve(name, value)
		} else if id, ok := strings.CutPrefix(key, exampleKey); ok {
			s.restoreExample(id, value)
		}
	}
	if s.own.chosen == "" {
		s.own.chosen = string(e.Values[chosenKey])
	}
	s.class.address = string(e.Values[addressKey])
}

// Opened says that the visitor picked, dropped or pasted files. Model files go
// to the shelf, and the others to the chapter that reads them.
type Opened struct {
	Files []File
	// Stray says that they are text from the clipboard, which only a figure for files wants.
	Stray bool
}

func (e Opened) apply(s *State) {
	var data []File
	for _, f := range e.Files {
		if f.Version = strconv.Itoa(s.nextID()); strings.EqualFold(path.Ext(f.Name), modelSuffix) {
			s.do(Inspect{f})
		} else {
			data = append(data, f)
		}
	}
	wanted := slices.ContainsFunc(s.shownFigures(), func(f figure.Figure) bool { return f.Extras&figure.Files != 0 })
	if data == nil || !wanted && (e.Stray || s.Link.Values.Text("view") != "page") {
		return
	}
	s.own.files = data
	l := s.Link
	if !wanted {
		l, _ = link.Parse("yours", s.catalog.Specs)
	}
	// What was said about earlier files, such as a column's name, means nothing for these.
	for _, p := range l.Spec.Params {
		if p.Kind == link.KindText || p.Name == "transpose" || p.Name == "decimal" {
			l, _ = l.With(p.Name, p.Default)
		}
	}
	s.change(l, nil)
}

// Inspected gives the contents of a model file that can be used, or why it cannot.
type Inspected struct {
	Name     string
	Contents []byte
	Err      error
}

func (e Inspected) apply(s *State) {
	topic := "model " + e.Name
	if s.dismiss(topic); e.Err != nil {
		s.notify(topic, s.say("bad_model", "file", e.Name, "cause", s.voice("").Fault(e.Err)))
		return
	}
	// An opened model keeps its suffix, so that no trained one can take its place.
	stem := strings.TrimSuffix(e.Name, path.Ext(e.Name))
	name := stem + modelSuffix
	for n := 2; slices.ContainsFunc(s.own.models, func(m File) bool {
		return m.Name == name && !slices.Equal(m.Contents.([]byte), e.Contents)
	}); n++ {
		name = stem + "-" + strconv.Itoa(n) + modelSuffix
	}
	s.keepModel(name, e.Contents)
}

func (s *State) actOnOwn(e Act) {
	switch e.Do {
	case "choose-model":
		s.choose(e.Arg)
	case "save-model":
		for _, m := range s.own.models {
			if m.Name == e.Arg {
				s.do(Save{Name: strings.TrimSuffix(m.Name, modelSuffix) + modelSuffix, Contents: m.Contents.([]byte)})
			}
		}
	case "delete-model":
		s.shelve(e.Arg, nil)
		s.do(Store{Key: modelKey + e.Arg})
	default:
		s.actOnLesson(e)
	}
}
