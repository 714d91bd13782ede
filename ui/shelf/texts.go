package shelf

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// The keys of what is typed. Each field has a key of its own, so that tabs which change different ones lose nothing.
const (
	LessonKey       = "lesson/"
	WorksheetKey    = "worksheet/"
	ChosenLessonKey = "chosen-lesson"
)

func isText(key string) bool {
	return strings.HasPrefix(key, LessonKey) || strings.HasPrefix(key, WorksheetKey) || key == ChosenLessonKey
}

// Loaded reports whether the store has said what it holds.
func (s Shelf) Loaded() bool { return s.loaded }

// Text returns what is typed under a key.
func (s Shelf) Text(key string) string { return s.setting(key) }

// Texts returns what is typed under the keys that have a prefix, by the rest of each key.
func (s Shelf) Texts(prefix string) map[string]string {
	texts := map[string]string{}
	for key, t := range s.things {
		if rest, ok := strings.CutPrefix(key, prefix); ok {
			texts[rest] = string(t.value)
		}
	}
	return texts
}

// Folders lists the ids that follow a prefix in some key.
func (s Shelf) Folders(prefix string) (ids []string) {
	for _, key := range s.keys(prefix) {
		id, _, _ := strings.Cut(key[len(prefix):], "/")
		ids = append(ids, id)
	}
	return slices.Compact(ids)
}

// Write changes the texts under a prefix, by the rest of each key. An empty one deletes its key.
type Write struct {
	Prefix string
	Texts  map[string]string
}

func (e Write) apply(s *Shelf) {
	for _, rest := range slices.Sorted(maps.Keys(e.Texts)) {
		key, text := e.Prefix+rest, e.Texts[rest]
		_, held := s.things[key]
		switch {
		case text == s.Text(key):
		case text == "":
			delete(s.things, key)
			s.ask(Put{Key: key})
		case held || !s.loaded:
			s.set(key, text)
		default:
			s.add(key, []byte(text))
		}
	}
}

// FreeLesson returns an id, like the one that is wanted, under which there are either those texts or none.
func (s Shelf) FreeLesson(wanted string, texts map[string]string) string {
	for n, id := 2, wanted; ; n++ {
		if there := s.Texts(LessonKey + id + "/"); len(there) == 0 || maps.Equal(there, texts) {
			return id
		}
		id = wanted + "-" + strconv.Itoa(n)
	}
}

func (s Shelf) countTexts() int { return len(s.Folders(LessonKey)) + len(s.Folders(WorksheetKey)) }

// restoreTexts adds saved lessons, beside any that have changed since, and the parts of worksheets that are missing.
// It returns the number of new ones.
func (s *Shelf) restoreTexts(saved Shelf) int {
	before := s.countTexts()
	for _, id := range saved.Folders(LessonKey) {
		texts := saved.Texts(LessonKey + id + "/")
		Write{LessonKey + s.FreeLesson(id, texts) + "/", texts}.apply(s)
	}
	missing := saved.Texts(WorksheetKey)
	maps.DeleteFunc(missing, func(rest, _ string) bool { return s.Text(WorksheetKey+rest) != "" })
	Write{WorksheetKey, missing}.apply(s)
	return s.countTexts() - before
}
