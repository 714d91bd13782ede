package shelf

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/ui/act"
)

// browser is a store, and the tabs that share it. Their writes wait until it settles.
type browser struct {
	store map[string][]byte
	full  bool
	tabs  []*tab
}

type tab struct {
	Shelf
	writes []any
	saved  act.Save
	said   []string
}

func newBrowser(store map[string]string) *browser {
	b := &browser{store: map[string][]byte{}}
	for key, value := range store {
		b.store[key] = []byte(value)
	}
	return b
}

func (b *browser) open() *tab {
	t := &tab{}
	t.send(Stored{maps.Clone(b.store)})
	b.tabs = append(b.tabs, t)
	return t
}

func (t *tab) send(events ...Event) {
	for _, e := range events {
		var out []any
		t.Shelf, out = t.Update(e)
		for _, asked := range out {
			switch a := asked.(type) {
			case Add, Put:
				t.writes = append(t.writes, a)
			case act.Save:
				t.saved = a
			case act.Notify:
				t.said = append(t.said, a.Phrase)
			}
		}
	}
}

// settle carries out every write, as public/js/store.js does.
func (b *browser) settle() {
	for slices.ContainsFunc(b.tabs, func(t *tab) bool { return len(t.writes) > 0 }) {
		for _, t := range b.tabs {
			if len(t.writes) > 0 {
				write := t.writes[0]
				t.writes = t.writes[1:]
				b.write(t, write)
			}
		}
	}
}

func (b *browser) write(from *tab, write any) {
	put, replaces := write.(Put)
	if !replaces {
		put = Put(write.(Add))
	}
	switch {
	case b.full:
		from.send(NotStored{put.Key})
		return
	case put.Value == nil:
		delete(b.store, put.Key)
	case replaces || b.store[put.Key] == nil:
		b.store[put.Key] = put.Value
	}
	for _, t := range b.tabs {
		t.send(Stored{map[string][]byte{put.Key: b.store[put.Key]}})
	}
}

// fit answers every refit with the labels that it was given, in place of a model.
func (t *tab) fit() {
	for chore, waiting := t.Chore(); waiting; chore, waiting = t.Chore() {
		refit, labels := chore.Work.(Refit), ""
		for _, e := range refit.Examples {
			labels += e.Label
		}
		t.send(Began{chore}, Refitted{Lesson: refit.Lesson, Contents: []byte(labels)})
	}
}

func (t *tab) yours() string { return string(t.model(t.Chosen()).value) }

func learn(lesson, label string, second int) Learn {
	return Learn{Lesson: lesson, Label: label, Drawing: dataset.Drawing{{{0.5, 0.1}, {float64(second) / 100, 0.9}}}, At: time.Unix(1.8e9+int64(second), 0)}
}

func line(label string) string {
	return `{"label":"` + label + `","strokes":[[[500,100],[500,900]]]}` + "\n"
}

// The keys and values below are the first release's, which every later one must read.
func TestStoredWorkIsRestored(t *testing.T) {
	for _, c := range []struct{ second, chosen, want string }{{"7", "taught", "17"}, {"☆", "taught", "1☆"}, {"7", "race-cnn", "weights"}} {
		b := newBrowser(map[string]string{
			"example/20261231T120000.000": line("1"), "example/20261231T120001.000": line(c.second),
			"model/race-cnn": "weights", "chosen-model": c.chosen, "published-address": "https://example.org/",
		})
		tab := b.open()
		tab.fit()
		tab.send(Export{})
		if tab.yours() != c.want || string(tab.saved.Contents) != line("1")+line(c.second) || tab.Address() != "https://example.org/" {
			t.Errorf("%v: your model is %q, and the examples %s", c, tab.yours(), tab.saved.Contents)
		}
		if tab.send(Save{"race-cnn"}); string(tab.saved.Contents) != "weights" || tab.writes != nil {
			t.Errorf("%v: it saved %v and wrote %v", c, tab.saved, tab.writes)
		}
	}
}

func TestCorrectionsAndSymbolsAreLearntApart(t *testing.T) {
	tab := newBrowser(nil).open()
	tab.send(learn(Symbols, "☆", 1), learn(Symbols, "+", 2), learn(Corrected, "7", 3), learn(Corrected, "7", 3))
	tab.fit()
	if got := string(tab.model(Corrected).value); got != "7" || tab.yours() != "☆+" {
		t.Errorf("the corrections are %q, and your model %q", got, tab.yours())
	}
	tab.send(Forget{})
	if tab.Names() != nil || tab.Chosen() != "" {
		t.Errorf("without examples there are %v", tab.Names())
	}
	tab.send(PutBack{})
	if tab.fit(); tab.yours() != "☆+" {
		t.Errorf("once they are put back your model is %q", tab.yours())
	}
}

func TestOnlyAnActThatNamesAModelChangesYours(t *testing.T) {
	tab := newBrowser(nil).open()
	tab.send(Keep{"m", []byte("first"), true}, Keep{"m", []byte("second"), true}, learn(Corrected, "7", 1), learn(Symbols, "☆", 2))
	tab.send(Opened{Inspect: Inspect{File: act.File{Name: "m.SafeTensors"}}, Found: Found{Model: []byte("one of several")}})
	tab.fit()
	if tab.yours() != "first" {
		t.Errorf("your model is %q", tab.yours())
	}
	tab.send(Delete{"m"}, Keep{"m", []byte("third"), false})
	if tab.Chosen() != "" {
		t.Errorf("%q took the deleted model's place", tab.yours())
	}
	tab.send(PutBack{"m"})
	if want := []string{Corrected, Symbols, "m", "m-2", "m-3", "m.safetensors"}; tab.yours() != "first" || !slices.Equal(tab.Names(), want) {
		t.Errorf("your model is %q, among %v", tab.yours(), tab.Names())
	}
}

// Tabs that write under the same names before hearing from each other lose nothing, and end alike.
func TestTabsKeepInStep(t *testing.T) {
	for seed := range uint64(50) {
		rng, b := rand.New(rand.NewPCG(seed, 0)), newBrowser(nil)
		tabs, models, examples := []*tab{b.open(), b.open(), b.open()}, 0, 0
		for step := range 20 {
			tab := tabs[rng.IntN(len(tabs))]
			switch rng.IntN(4) {
			case 0:
				b.settle()
			case 1:
				tab.send(learn(Symbols, fmt.Sprint("s", step), 1))
				examples++
			default:
				tab.send(Keep{"m", fmt.Append(nil, step), true})
				models++
			}
		}
		b.settle()
		fresh := b.open()
		for _, tab := range b.tabs {
			same := maps.EqualFunc(tab.things, fresh.things, func(a, b thing) bool { return bytes.Equal(a.value, b.value) })
			if !same || len(tab.keys(modelKey)) != models || len(tab.examplesOf(Symbols)) != examples {
				t.Fatalf("seed %d: of %d models and %d examples a tab has %v, and the store %v", seed, models, examples, tab.keys(""), fresh.keys(""))
			}
		}
	}
}

func TestWorkThatCannotBeStoredLastsInTheTab(t *testing.T) {
	b := newBrowser(nil)
	tab := b.open()
	b.full = true
	tab.send(Keep{"m", []byte("weights"), true})
	b.settle()
	if tab.yours() != "weights" || tab.model("m").custody != refused || !slices.Contains(tab.said, "shelf.store_failed") {
		t.Errorf("your model is %q, and it said %v", tab.yours(), tab.said)
	}
}

func realModel(t *testing.T, seed int) string {
	var file bytes.Buffer
	m := pixelreg.FitBatch(dataset.Handwritten(10), 1)
	if err := modelfile.Write(&file, modelfile.File{Model: m, Origin: modelfile.Origin{Seed: seed}}, modelfile.Float32); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func (t *tab) openFile(contents []byte) error {
	found, err := Read(bytes.NewReader(contents), int64(len(contents)))
	t.send(Opened{Inspect{File: act.File{Name: "file"}, Alone: true}, DecodeFound(found.Encode()), err})
	return err
}

func TestSavedWorkIsRestoredBesideWhatIsThere(t *testing.T) {
	theirs, ours := realModel(t, 1), realModel(t, 2)
	from := newBrowser(map[string]string{"model/m": theirs, "model/bad": "weights", "chosen-model": "m", "example/1": line("7")}).open()
	from.send(SaveAll{})

	empty := newBrowser(nil).open()
	used := newBrowser(map[string]string{"model/m": ours, "chosen-model": "m", "example/1": line("☆")}).open()
	for _, to := range []*tab{empty, used, used} {
		if err := to.openFile(from.saved.Contents); err != nil || !slices.Contains(to.said, "shelf.left_out") {
			t.Fatalf("%v; it said %v", err, to.said)
		}
		to.fit()
	}
	if empty.yours() != theirs || !slices.Equal(empty.Names(), []string{Corrected, "m"}) {
		t.Errorf("an empty shelf got %v", empty.Names())
	}
	if used.yours() != ours || string(used.model("m-2").value) != theirs || len(used.Names()) != 4 || len(used.examples()) != 2 {
		t.Errorf("a used shelf got %v and %v", used.Names(), used.examples())
	}
}

func TestAnExampleThatComesBackIsNotDoubled(t *testing.T) {
	home, away := newBrowser(map[string]string{"example/1": line("7")}).open(), newBrowser(nil).open()
	for _, trip := range [][2]*tab{{home, away}, {away, home}} {
		trip[0].send(SaveAll{})
		if err := trip[1].openFile(trip[0].saved.Contents); err != nil || len(trip[1].examples()) != 1 {
			t.Errorf("%v; it has %v", err, trip[1].examples())
		}
	}
}

func TestAFileIsKnownByItsContents(t *testing.T) {
	tab := newBrowser(nil).open()
	if err := tab.openFile([]byte(realModel(t, 1))); err != nil || tab.Chosen() != "file.safetensors" {
		t.Errorf("a model gave %v and %q", err, tab.Chosen())
	}
	for contents, want := range map[string]string{
		`{"format":"polylab-work","version":2}`: "newer", `{"format":"polylab-work","wo`: "cut short", `{"label":7}`: "neither", "": "",
	} {
		if err := tab.openFile([]byte(contents)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", contents, err)
		}
	}
}
