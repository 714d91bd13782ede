package shelf

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/ui/act"
)

// Stored says what the store holds under some keys, with nil for nothing. It
// comes when the page opens, and after this tab or another has changed one.
type Stored struct{ Values map[string][]byte }

func (e Stored) apply(s *Shelf) {
	s.loaded = true
	displaced := map[string][]byte{}
	for key, value := range e.Values {
		t, held := s.things[key]
		unsaved := held && t.custody != stored
		switch {
		case held && value != nil && bytes.Equal(t.value, value):
			t.custody = stored
			s.things[key] = t
		case unsaved && value == nil:
			// The news is older than what this tab is about to store.
		case value == nil:
			delete(s.things, key)
		default:
			if unsaved && !isSetting(key) {
				displaced[key] = t.value
			}
			s.hold(key, value, stored)
		}
	}
	// Another tab was first to use these keys, so this tab's work moves to others.
	for _, key := range slices.Sorted(maps.Keys(displaced)) {
		moved := s.add(key, displaced[key])
		if key == modelKey+s.setting(chosenKey) && s.things[chosenKey].custody != stored {
			s.set(chosenKey, strings.TrimPrefix(moved, modelKey))
		}
	}
}

func isSetting(key string) bool { return key == chosenKey || key == addressKey || isText(key) }

// numbered returns the n-th key to try for a thing. The number goes before a model's suffix or an example's lesson.
func numbered(key string, n int) string {
	end := ""
	if strings.HasSuffix(key, ModelSuffix) {
		end = ModelSuffix
	} else if isLesson(path.Base(key)) && strings.HasPrefix(key, exampleKey) {
		end = "/" + path.Base(key)
	}
	return strings.TrimSuffix(key, end) + "-" + strconv.Itoa(n) + end
}

// NotStored says that the store is full or denied, and did not take a change to a key.
type NotStored struct{ Key string }

func (e NotStored) apply(s *Shelf) {
	if t, held := s.things[e.Key]; held {
		t.custody = refused
		s.things[e.Key] = t
	}
	s.ask(act.Say("shelf.store_failed"))
}

// Promised says whether the browser has agreed to keep the store until the visitor clears it.
type Promised struct{ Lasting bool }

func (e Promised) apply(s *Shelf) { s.lasting = e.Lasting }

// deletion is the work that one act deleted.
type deletion struct {
	// Name is that of a model or a network, or empty for examples.
	Name            string
	values          map[string][]byte
	chosen, network bool
}

// remove deletes some keys, in a step that can be taken back.
func (s *Shelf) remove(d deletion, keys ...string) {
	d.values = map[string][]byte{}
	for _, key := range keys {
		if t, held := s.things[key]; held {
			d.values[key] = t.value
			delete(s.things, key)
			s.ask(Put{Key: key})
		}
	}
	if len(d.values) > 0 {
		s.bin = append(s.bin, d)
	}
}

// PutBack takes back the last deletion of a model, or of examples if there is no name.
type PutBack struct{ Name string }

func (e PutBack) apply(s *Shelf) { s.putBack(s.lastDeletion(e.Name)) }

func (s *Shelf) putBack(i int) {
	if i < 0 {
		return
	}
	d := s.bin[i]
	s.bin = slices.Delete(s.bin, i, i+1)
	for _, key := range slices.Sorted(maps.Keys(d.values)) {
		key = s.add(key, d.values[key])
		if d.chosen {
			s.adopt(strings.TrimPrefix(key, modelKey))
		}
	}
}

func (s Shelf) lastDeletion(name string) int { return s.lastDeletionOf(name, false) }

func (s Shelf) lastDeletionOf(name string, network bool) int {
	for i, d := range slices.Backward(s.bin) {
		if d.Name == name && d.network == network {
			return i
		}
	}
	return -1
}
