package shelf

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/polylab/core/input/netfile/card"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/internal/fault"
	"example.com/polylab/ui/act"
)

const (
	archiveSuffix  = ".polylab"
	archiveFormat  = "polylab-work"
	archiveVersion = 1
	// mostBytes is the limit on a file that is opened: some hundreds of models.
	mostBytes = 400 << 20
)

// archive is all stored work as one JSON file. Its values are in base 64.
type archive struct {
	Format  string            `json:"format"`
	Version int               `json:"version"`
	Work    map[string][]byte `json:"work"`
}

// SaveAll gives the visitor all their work as one file.
type SaveAll struct{}

func (SaveAll) apply(s *Shelf) {
	work := map[string][]byte{}
	for key, t := range s.things {
		work[key] = t.value
	}
	file, _ := json.Marshal(archive{archiveFormat, archiveVersion, work}) // bytes always marshal
	s.ask(act.Save{Name: "my-work" + archiveSuffix, Contents: file})
}

// Found is what a file holds for the shelf: a model, a sandbox network, or saved work by key.
type Found struct {
	Model, Network []byte
	Work           map[string][]byte
	// Foreign says that it is another program's safetensors, which is not for the shelf but may be a state dict.
	Foreign bool
	// Damaged lists the keys of saved work that could not be read, and was left out.
	Damaged []string
}

// Encode packs what was found for the trip from a worker.
func (f Found) Encode() []byte {
	r := table.Result{Blobs: map[string][]byte{"": f.Model, networkKey: f.Network}}
	maps.Copy(r.Blobs, f.Work)
	damaged := table.New("damaged", "key")
	for _, key := range f.Damaged {
		damaged.Add(key)
	}
	r.Tables = append(r.Tables, damaged, table.New("file", "foreign").Add(f.Foreign))
	return r.Encode()
}

// DecodeFound undoes [Found.Encode].
func DecodeFound(packed []byte) Found {
	if len(packed) == 0 {
		return Found{}
	}
	r := table.Decode(packed)
	model, network := r.Blobs[""], r.Blobs[networkKey]
	delete(r.Blobs, "")
	delete(r.Blobs, networkKey)
	return Found{model, network, r.Blobs, r.Table("file").Numbers("foreign")[0] == 1, r.Table("damaged").Texts("key")}
}

// Read checks a model file, a network or an archive. It reads every weight, so it belongs in a worker.
func Read(r io.Reader, size int64) (Found, error) {
	if size > mostBytes {
		return Found{}, fault.Errorf("the file has %d MB, and the limit is %d MB", size>>20, mostBytes>>20)
	}
	// A model file has its header's length in eight bytes, of which the last is 0. JSON has no such byte.
	var seen bytes.Buffer
	_, _ = io.CopyN(&seen, r, 8) // a shorter file is refused below
	start := seen.Bytes()
	if !bytes.HasPrefix(start, []byte("{")) || bytes.IndexByte(start, 0) >= 0 {
		return readSafetensors(io.MultiReader(&seen, r))
	}
	return readArchive(io.MultiReader(&seen, r))
}

// readSafetensors tells the kinds apart by the header, past which a file that is no model has not been read.
func readSafetensors(r io.Reader) (Found, error) {
	var file bytes.Buffer
	_, err := modelfile.Read(io.TeeReader(r, &file))
	format, hasHeader := card.FormatOf(file.Bytes())
	if format == card.Format {
		_, err = file.ReadFrom(r)
		return Found{Network: file.Bytes()}, cmp.Or(err, readNetwork(file.Bytes()).damage)
	}
	if hasHeader && !strings.HasPrefix(format, "polylab") {
		return Found{Foreign: true}, nil
	}
	return Found{Model: file.Bytes()}, err
}

func readArchive(r io.Reader) (Found, error) {
	var a archive
	err := json.NewDecoder(r).Decode(&a)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return Found{}, fault.Errorf("the file is cut short")
	case a.Format == archiveFormat && a.Version > archiveVersion:
		return Found{}, fault.Errorf("it was saved by a newer Polylab")
	case err != nil || a.Format != archiveFormat:
		return Found{}, fault.Errorf("it is neither a model nor work saved by Polylab")
	}
	found := Found{Work: map[string][]byte{}}
	for _, key := range slices.Sorted(maps.Keys(a.Work)) {
		if sound(key, a.Work[key]) {
			found.Work[key] = a.Work[key]
		} else {
			found.Damaged = append(found.Damaged, key)
		}
	}
	return found, nil
}

func sound(key string, value []byte) bool {
	switch {
	case strings.HasPrefix(key, modelKey):
		_, err := modelfile.Read(bytes.NewReader(value))
		return err == nil && key != modelKey
	case strings.HasPrefix(key, networkKey):
		return readNetwork(value).damage == nil && key != networkKey
	case strings.HasPrefix(key, exampleKey):
		e := readExample(value)
		_, drawn := e.Strokes.Image()
		return e.Label != "" && drawn
	}
	return isSetting(key)
}

// Inspect has the pad's worker [Read] a file: [Opened].
type Inspect struct {
	File act.File
	// Alone says that no other for the shelf was opened with it.
	Alone bool
	// Table, if it has a name, came with it, and waits to hear whether it is a network's.
	Table act.File
}

// Opened gives what a file holds, or why it cannot be used.
type Opened struct {
	Inspect
	Found
	Err error
}

func (e Opened) apply(s *Shelf) {
	file, topic := e.File.Name, "open "+e.File.Name
	switch {
	case e.Err != nil:
		s.ask(act.Say("shelf.not_opened", "file", file, "cause", e.Err).About(topic))
	case e.Foreign:
	case len(e.Network) > 0:
		name := s.keepNetwork(cmp.Or(strings.TrimSuffix(file, path.Ext(file)), file), e.Network)
		s.ask(act.Tell("shelf.opened", "name", name).About(topic))
	case len(e.Model) == 0:
		s.restore(file, e.Found)
	default:
		name := s.keep(strings.TrimSuffix(file, path.Ext(file))+ModelSuffix, e.Model)
		// To open one model is to ask for it. Of several, none is meant more than another.
		if e.Alone {
			s.set(chosenKey, name)
			s.ask(act.Tell("shelf.opened_chosen", "name", name).About(topic))
		} else {
			s.ask(act.Tell("shelf.opened", "name", name).About(topic))
		}
	}
}

// count counts the stored models and networks.
func (s Shelf) count() int { return len(s.keys(modelKey)) + len(s.keys(networkKey)) }

// restore adds saved work to what is here, and replaces nothing.
func (s *Shelf) restore(file string, found Found) {
	models, examples, surplus := s.count(), len(s.examples()), 0
	room, choice := mostExamples-examples, string(found.Work[chosenKey])
	// Examples whose keys name no lesson would change their meaning among others of the kind.
	saved, _ := Shelf{}.Update(Stored{found.Work})
	unmarked, own := saved.lessonOfUnmarked(), s.lessonOfUnmarked()
	chosen := saved.choice()
	for _, key := range saved.keys(modelKey) {
		name := s.keep(strings.TrimPrefix(key, modelKey), found.Work[key])
		if key == modelKey+choice {
			chosen = name
		}
	}
	for _, key := range saved.keys(networkKey) {
		s.keepNetwork(strings.TrimPrefix(key, networkKey), found.Work[key])
	}
	for _, key := range saved.examples() {
		value := found.Work[key]
		// An example that left here with no lesson in its key may come back with one.
		returns := path.Base(key) == own && bytes.Equal(s.things[path.Dir(key)].value, value)
		if returns || bytes.Equal(s.things[key].value, value) {
			continue
		}
		if !isLesson(path.Base(key)) {
			key += "/" + unmarked
		}
		if _, held := s.things[key]; !held && room <= 0 {
			surplus++
			continue
		}
		before := len(s.things)
		s.add(key, value)
		room -= len(s.things) - before
	}
	if added := s.restoreTexts(saved); added > 0 {
		s.ask(act.Tell("lesson.restored", "count", added))
	}
	if chosen != "" {
		s.adopt(chosen)
	}
	if address := saved.Address(); address != "" && s.Address() == "" {
		s.set(addressKey, address)
	}
	s.ask(act.Tell("shelf.restored", "file", file, "models", s.count()-models, "examples", len(s.examples())-examples).About("open " + file))
	if surplus > 0 {
		s.ask(act.Say("shelf.surplus", "count", surplus, "most", mostExamples))
	}
	if len(found.Damaged) > 0 {
		s.ask(act.Say("shelf.left_out", "count", len(found.Damaged), "first", found.Damaged[0]))
	}
}
