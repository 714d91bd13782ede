// Package lesson is a teacher's own sequence of figures: its text file, the
// desk where it is edited, its slides, and the worksheet that a student fills in.
//
// A link names a lesson by its parameter lesson, which is one of [BuiltIn],
// "my." and the id of a stored one, or "z." and a whole text, deflated.
package lesson

import (
	"cmp"
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/internal/fault"
	"example.com/polylab/ui/figure"
)

// The limits of a lesson. MostBytes is that of its text, and of one answer.
const (
	MostSlides = 100
	MostBytes  = 100_000
)

// Lecture is the built-in lesson that the presenter offers.
const Lecture = "lecture"

// BuiltIn names the files in each folder of public/lessons.
var BuiltIn = []string{Lecture, "short", "homework"}

const (
	ownPrefix    = "my."
	packedPrefix = "z."
)

// Lesson is some slides. Its cover has no link, and a question there introduces them.
type Lesson struct {
	Cover  Slide
	Slides []Slide
}

// Slide is a figure, by its link as the teacher wrote it, and what is said about it.
type Slide struct {
	Title, Link, Question, Notes string
	// id is the slide's part of its keys, in a lesson that is stored.
	id string
}

// check says so if a lesson is past the limits.
func (l Lesson) check() error {
	if len(l.Slides) > MostSlides {
		return fault.Errorf("a lesson can have at most %d slides", MostSlides)
	}
	return checkSize(len(l.Text()))
}

func checkSize(bytes int) error {
	if bytes > MostBytes {
		return fault.Errorf("the text is over the limit of %d kB", MostBytes/1000)
	}
	return nil
}

// ForStudents returns the lesson without its notes.
func (l Lesson) ForStudents() Lesson {
	l.Cover.Notes, l.Slides = "", slices.Clone(l.Slides)
	for i := range l.Slides {
		l.Slides[i].Notes = ""
	}
	return l
}

// bare returns a link without the site's address, and without the view or lesson that it was copied from.
func bare(text string) string {
	text = strings.Trim(text, " \t\u00a0<>`\"“”«»")
	if _, target, marked := strings.Cut(text, "]("); marked {
		text = strings.TrimSuffix(target, ")")
	}
	name, query, _ := strings.Cut(text[strings.LastIndex(text, "#")+1:], "?")
	pairs := slices.DeleteFunc(strings.Split(query, "&"), func(pair string) bool {
		param, _, _ := strings.Cut(strings.ToLower(pair), "=")
		return slices.Contains([]string{"", "view", "slide", "lesson"}, strings.TrimSpace(param))
	})
	return strings.TrimSuffix(name+"?"+strings.Join(pairs, "&"), "?")
}

// Open returns the link to a slide's figure, which is the chapter's first if it names none.
func (s Slide) Open(specs []link.Spec, chapters []figure.Chapter) (link.Link, error) {
	text := bare(s.Link)
	if text == "" {
		return link.Link{}, fault.Errorf("it has no link")
	}
	l, err := link.Parse(text, specs)
	if err != nil {
		return link.Link{}, err
	}
	shown := figure.Find(chapters, l.Spec.Name).Shown(l.Values)
	name := cmp.Or(strings.ToLower(l.Values.Text("figure")), shown[0].Name)
	if figure.Index(shown, name) < 0 {
		return link.Link{}, figure.NotAmong(l.Spec.Name, name, shown)
	}
	return l.With("figure", name)
}
