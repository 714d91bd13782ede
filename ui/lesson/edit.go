package lesson

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/polylab/ui/act"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/shelf"
)

// ownID returns the id of the open lesson, and whether it is a stored one.
func (d *Desk) ownID() (string, bool) { return strings.CutPrefix(d.open.ref, ownPrefix) }

// choose makes a lesson the one that figures are added to.
func (d *Desk) choose(id string) {
	d.ask(shelf.Write{Texts: map[string]string{shelf.ChosenLessonKey: id}})
}

// store writes what differs in a lesson, unless it has grown past the limits. It reports whether it did.
func (d *Desk) store(id string, l Lesson, st *Stage) bool {
	if err := l.check(); err != nil {
		d.ask(act.Say("lesson.not_changed", "cause", err).About("lesson"))
		return false
	}
	texts := erased(st.Shelf.Texts(folder(id)))
	maps.Copy(texts, l.texts())
	d.ask(act.Notify{Topic: "lesson"}, Offer{}, shelf.Write{Prefix: folder(id), Texts: texts})
	return true
}

// change edits the open lesson, if it is a stored one.
func (d *Desk) change(st *Stage, edit func(l *Lesson)) {
	if id, own := d.ownID(); own {
		l, _ := stored(st.Shelf, id)
		edit(&l)
		d.store(id, l, st)
	}
}

func erased(texts map[string]string) map[string]string {
	empty := map[string]string{}
	for key := range texts {
		empty[key] = ""
	}
	return empty
}

// keep stores somebody's lesson beside the others, and opens it.
func (d *Desk) keep(l Lesson, st *Stage) {
	id := st.Shelf.FreeLesson(fingerprint(l.Text()), l.texts())
	d.store(id, l, st)
	Begin{Ref: ownPrefix + id, View: DeskView}.apply(d, st)
}

type keepCopy struct{}

func (keepCopy) apply(d *Desk, st *Stage) { d.keep(d.open.Lesson, st) }

// create starts an empty lesson.
type create struct{ Now int64 }

// Fill implements [html.Blank].
func (create) Fill(in html.Input) any { return create{in.Now} }

func (e create) apply(d *Desk, st *Stage) {
	id := st.Shelf.FreeLesson(stamp(e.Now), nil)
	d.store(id, Lesson{}, st)
	Begin{Ref: ownPrefix + id, View: DeskView}.apply(d, st)
}

// Add puts a figure, as it stands, at the end of the lesson that was last opened, or else of a new one.
type Add struct {
	Figure string
	Now    int64
}

// Fill implements [html.Blank].
func (e Add) Fill(in html.Input) any { return Add{e.Figure, in.Now} }

func (e Add) apply(d *Desk, st *Stage) {
	id := st.Shelf.Text(shelf.ChosenLessonKey)
	l, found := stored(st.Shelf, id)
	if !found {
		id = st.Shelf.FreeLesson(stamp(e.Now), nil)
		d.choose(id)
	}
	v := st.Voice.Book.In(st.Link.Spec.Name, e.Figure)
	at, _ := Without(st.Link).With("figure", e.Figure)
	s := Slide{Title: v.Say("title"), Link: bare(at.String()), Question: v.Say("ask"), id: stamp(e.Now)}
	for l.index(s.id) >= 0 {
		s.id += "x"
	}
	l.Slides = append(l.Slides, s)
	if d.store(id, l, st) {
		d.ask(act.Tell("lesson.added", "number", len(l.Slides), "title", st.titled(l.Cover.Title)).About("lesson"))
	}
}

func (l Lesson) index(id string) int {
	return slices.IndexFunc(l.Slides, func(s Slide) bool { return s.id == id })
}

// edit gives a field of the cover or of a slide its text.
type edit struct{ Lesson, Part, Field, Text string }

// Fill implements [html.Blank].
func (e edit) Fill(in html.Input) any { return edit{e.Lesson, e.Part, e.Field, in.Text} }

func (e edit) apply(d *Desk, st *Stage) {
	l, found := stored(st.Shelf, e.Lesson)
	if i := l.index(e.Part); i >= 0 {
		*l.Slides[i].field(e.Field) = e.Text
	} else if e.Part == coverPart {
		*l.Cover.field(e.Field) = e.Text
	}
	if found {
		d.store(e.Lesson, l, st)
	}
}

// move changes a slide's place by one. The keyboard stays on its button.
type move struct {
	Slide string
	By    int
}

func (e move) buttonID() string { return "move-" + e.Slide + "-" + strconv.Itoa(e.By+1) }

func (e move) apply(d *Desk, st *Stage) {
	d.change(st, func(l *Lesson) {
		from := l.index(e.Slide)
		if to := from + e.By; from >= 0 && to >= 0 && to < len(l.Slides) {
			l.Slides[from], l.Slides[to] = l.Slides[to], l.Slides[from]
		}
	})
	d.ask(Focus{e.buttonID()})
}

// removal is a slide of a lesson, with its place, or else the texts of a whole lesson or worksheet.
type removal struct {
	prefix, title string
	slide         Slide
	place         int
	texts         map[string]string
}

// Remove takes a slide out of the open lesson or, with none, deletes the lesson or worksheet under a prefix.
type Remove struct{ Prefix, Slide, Title string }

func (e Remove) apply(d *Desk, st *Stage) {
	gone := removal{prefix: e.Prefix, title: e.Title}
	if e.Slide == "" {
		gone.texts = st.Shelf.Texts(e.Prefix)
		d.ask(shelf.Write{Prefix: e.Prefix, Texts: erased(gone.texts)}, Show{within(st.Link, "", DeskView, 0), true})
	} else if gone.place = d.open.index(e.Slide); gone.place >= 0 {
		gone.slide = d.open.Slides[gone.place]
		d.change(st, func(l *Lesson) { l.Slides = append(l.Slides[:gone.place], l.Slides[gone.place+1:]...) })
	} else {
		return
	}
	d.bin = append(d.bin[:len(d.bin):len(d.bin)], gone)
	d.ask(Focus{"put-back"})
}

// putBack takes back the latest removal.
type putBack struct{}

func (putBack) apply(d *Desk, st *Stage) {
	if len(d.bin) == 0 {
		return
	}
	gone := d.bin[len(d.bin)-1]
	id, ofLesson := strings.CutPrefix(strings.TrimSuffix(gone.prefix, "/"), shelf.LessonKey)
	// What has been written under the same keys since then stays.
	switch {
	case gone.texts != nil && ofLesson:
		id = st.Shelf.FreeLesson(id, gone.texts)
		d.ask(shelf.Write{Prefix: folder(id), Texts: gone.texts})
	case gone.texts != nil:
		texts := maps.Clone(gone.texts)
		maps.Copy(texts, st.Shelf.Texts(gone.prefix))
		d.ask(shelf.Write{Prefix: gone.prefix, Texts: texts})
	default:
		l, _ := stored(st.Shelf, id)
		at := min(gone.place, len(l.Slides))
		l.Slides = append(append(l.Slides[:at:at], gone.slide), l.Slides[at:]...)
		if !d.store(id, l, st) {
			return
		}
	}
	d.bin = d.bin[:len(d.bin)-1]
	if ofLesson && d.open.ref != ownPrefix+id {
		Begin{Ref: ownPrefix + id, View: DeskView}.apply(d, st)
	} else if gone.texts == nil {
		d.ask(Focus{move{gone.slide.id, -1}.buttonID()})
	}
}

// share offers the link that opens the lesson in a view. A worksheet's carries no notes.
type share struct{ View string }

func (e share) apply(d *Desk, st *Stage) {
	l := d.open.Lesson
	if e.View == WorksheetView {
		l = l.ForStudents()
	}
	if slices.Contains(BuiltIn, d.open.ref) {
		d.ask(Offer{within(st.Specs[0].Defaults(), d.open.ref, e.View, 0).String()})
	} else {
		d.ask(Pack{Text: l.Text(), View: e.View})
	}
}

type saveFile struct{}

func (saveFile) apply(d *Desk, st *Stage) {
	d.ask(act.Save{Name: fileName(st.titled(d.open.Cover.Title)) + ".lesson.txt", Contents: []byte(d.open.Text())})
}

// fileName keeps the letters and digits of a title's beginning.
func fileName(title string) string {
	const longest = 60
	parts := strings.FieldsFunc("polylab "+strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	name := []rune(strings.Join(parts, "-"))
	return string(name[:min(len(name), longest)])
}

// relink gives a slide another link.
type relink struct{ Lesson, Slide, Link string }

func (e relink) apply(d *Desk, st *Stage) { edit{e.Lesson, e.Slide, linkField, e.Link}.apply(d, st) }
