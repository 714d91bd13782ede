// Package shelf is the visitor's own work: the models that they have trained or
// opened, their sandbox networks, the drawings that they have labelled, their lessons and
// worksheets, and which model is "your model".
//
// Nothing on it but typed text is ever replaced, and only an event that names a thing deletes
// it. The browser's store, which all tabs share, has a key for each thing;
// docs/hosting.md gives the formats, which every later release must read.
package shelf

import (
	"bytes"
	"maps"
	"slices"
	"strings"
)

// The keys of the store.
const (
	modelKey   = "model/"
	networkKey = "network/"
	exampleKey = "example/"
	chosenKey  = "chosen-model"
	addressKey = "published-address"
)

// Shelf is the visitor's work. The zero Shelf is empty.
type Shelf struct {
	things map[string]thing // by key
	// bin holds what has been deleted in this tab, by deletion and then by key, so that it can be put back.
	bin     []deletion
	lessons map[string]lesson // by the name of the model
	// lasting says that the browser has promised not to erase the store.
	lasting bool
	// loaded says that the store has said what it holds.
	loaded bool
	// busy says that the worker is doing a chore.
	busy    bool
	version int
	out     []any
}

// thing is the value of one key.
type thing struct {
	value   []byte
	custody custody
	version int
	// model, network or example is what the value says, according to the key.
	model   model
	network network
	example example
}

// custody says how safe a thing is.
type custody int

const (
	offered custody = iota // to the store, which has not answered
	stored
	refused // so that it lasts only as long as the tab
)

// Event is something that happens to the shelf.
type Event interface{ apply(s *Shelf) }

// The effects on the store. Each is answered by [Stored] or [NotStored], and told to the other tabs.
type (
	// Add stores a value unless its key has one.
	Add struct {
		Key   string
		Value []byte
	}
	// Put stores a value, or deletes the key if it is nil.
	Put struct {
		Key   string
		Value []byte
	}
)

// Update returns the shelf after an event, and what it asks of the page and the browser. It does not change s.
func (s Shelf) Update(e Event) (Shelf, []any) {
	s.things, s.lessons, s.bin = cloned(s.things), cloned(s.lessons), slices.Clone(s.bin)
	s.version++
	e.apply(&s)
	s.dropEmptyLessons()
	out := s.out
	s.out = nil
	return s, out
}

func cloned[V any](m map[string]V) map[string]V {
	clone := map[string]V{}
	maps.Copy(clone, m)
	return clone
}

// Version changes with every event.
func (s Shelf) Version() int { return s.version }

func (s *Shelf) ask(something any) { s.out = append(s.out, something) }

// keys returns the keys that have a prefix, in order.
func (s Shelf) keys(prefix string) (keys []string) {
	for key := range s.things {
		if strings.HasPrefix(key, prefix) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// hold gives a key a value in this tab.
func (s *Shelf) hold(key string, value []byte, c custody) {
	t := thing{value: value, custody: c, version: s.version}
	switch {
	case strings.HasPrefix(key, modelKey):
		t.model = readModel(value)
	case strings.HasPrefix(key, networkKey):
		t.network = readNetwork(value)
	case strings.HasPrefix(key, exampleKey):
		t.example = readExample(value)
	}
	s.things[key] = t
}

// add keeps a value under a key or, if another has that, under the next that is free. It returns the key.
func (s *Shelf) add(key string, value []byte) string {
	for n, wanted := 2, key; ; n++ {
		t, taken := s.things[key]
		if taken && !bytes.Equal(t.value, value) {
			key = numbered(wanted, n)
			continue
		}
		if !taken || t.custody == refused {
			s.hold(key, value, offered)
			s.ask(Add{key, value})
		}
		return key
	}
}

// set changes a setting, which unlike work may be replaced.
func (s *Shelf) set(key, value string) {
	s.hold(key, []byte(value), offered)
	s.ask(Put{key, append([]byte{}, value...)})
}

func (s Shelf) setting(key string) string { return string(s.things[key].value) }

// Address returns where the site is published, for a teacher whose own copy no phone can reach.
func (s Shelf) Address() string { return s.setting(addressKey) }

// Publish sets that address.
type Publish struct{ Address string }

func (e Publish) apply(s *Shelf) { s.set(addressKey, e.Address) }
