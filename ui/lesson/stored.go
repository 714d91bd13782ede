package lesson

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/ui/shelf"
)

// A stored lesson has a key lesson/ID/PART/FIELD for each field that is not
// empty. A part is the cover or a slide, and exists while it has a place.
const coverPart = "cover"

func folder(id string) string { return shelf.LessonKey + id + "/" }

// stored returns the lesson with an id, and whether there is one.
func stored(s shelf.Shelf, id string) (l Lesson, found bool) {
	texts := s.Texts(folder(id))
	part := func(id string) Slide {
		text := func(field string) string { return texts[id+"/"+field] }
		return Slide{text(titleField), text(linkField), text(questionField), text(notesField), id}
	}
	// Two tabs may give slides the same place, and their ids then decide.
	var order []string
	for key, text := range texts {
		if id, ok := strings.CutSuffix(key, "/"+placeField); ok && id != coverPart {
			place, _ := strconv.Atoi(text) // a damaged place is the first
			order = append(order, fmt.Sprintf("%04d/%s", place, id))
		}
	}
	slices.Sort(order)
	for _, entry := range order {
		_, id, _ := strings.Cut(entry, "/")
		l.Slides = append(l.Slides, part(id))
	}
	l.Cover = part(coverPart)
	return l, len(texts) > 0
}

// texts returns what is stored of a lesson, by the rest of each key. Slides that have no id are given their numbers.
func (l Lesson) texts() map[string]string {
	texts := map[string]string{}
	l.Cover.id = coverPart
	for place, s := range append([]Slide{l.Cover}, l.Slides...) {
		id := cmp.Or(s.id, strconv.Itoa(place))
		texts[id+"/"+placeField] = strconv.Itoa(place)
		for _, field := range []string{titleField, linkField, questionField, notesField} {
			if text := *s.field(field); text != "" {
				texts[id+"/"+field] = text
			}
		}
	}
	return texts
}

// fingerprint returns an id that only equal texts share.
func fingerprint(text string) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text)) // a hash cannot fail
	return strconv.FormatUint(hash.Sum64(), 36)
}

// stamp returns an id for what is made at a time, in milliseconds.
func stamp(now int64) string { return strconv.FormatInt(now, 36) }
