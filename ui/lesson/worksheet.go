package lesson

import (
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/shelf"
)

// A worksheet's draft has the keys worksheet/ID/FIELD and, for slide N, worksheet/ID/N/FIELD.
const (
	nameField   = "name"
	refField    = "lesson"
	answerField = "answer"
	figureField = "figure"
)

// sheetOf returns the id of a lesson's worksheet. That of a built-in one is the same in every language.
func sheetOf(l Lesson, ref string) string {
	if !slices.Contains(BuiltIn, ref) {
		return fingerprint(l.ForStudents().Text())
	}
	for _, s := range l.Slides {
		ref += " " + s.Link
	}
	return fingerprint(ref)
}

func (d *Desk) sheetFolder() string { return shelf.WorksheetKey + d.open.sheet + "/" }

func slideKey(n int, field string) string { return strconv.Itoa(n) + "/" + field }

// draft returns a text of the open worksheet.
func (d *Desk) draft(key string, st *Stage) string { return st.Shelf.Text(d.sheetFolder() + key) }

// note changes a text of the open worksheet, which from then on is listed at the desk.
func (d *Desk) note(key, text string, st *Stage) {
	if d.open.sheet != "" && text != d.draft(key, st) {
		texts := map[string]string{key: text, refField: d.open.ref, titleField: st.titled(d.open.Cover.Title)}
		d.ask(shelf.Write{Prefix: d.sheetFolder(), Texts: texts})
	}
}

// settings returns the link of a slide as the student left it, or else as the teacher set it.
func (d *Desk) settings(n int, set link.Link, st *Stage) link.Link {
	if left, err := (Slide{Link: d.draft(slideKey(n, linkField), st)}).Open(st.Specs, st.Chapters); err == nil {
		return Plain(left)
	}
	return Plain(set)
}

// keepSettings stores the link in view if the student has just changed it. One that merely stands does not undo another tab's.
func (d *Desk) keepSettings(st *Stage) {
	n, now := st.number(), Plain(st.Link).String()
	if d.open.seen == slideKey(n, now) {
		return
	}
	opening := d.open.seen == ""
	d.open.seen = slideKey(n, now)
	set, _ := d.open.Slides[n-1].Open(st.Specs, st.Chapters)
	switch {
	case Plain(set).String() != now:
		d.note(slideKey(n, linkField), now, st)
	case opening:
		// A bookmark, or an address that the teacher copied, spells out the teacher's settings. It opens the draft all the same.
		d.ask(Show{within(d.settings(n, set, st), d.open.ref, WorksheetView, n), true})
	default:
		d.note(slideKey(n, linkField), "", st)
	}
}

// reset goes back to the teacher's settings.
type reset struct{}

func (reset) apply(d *Desk, st *Stage) {
	if set, err := d.Place(st.Link).Open(st.Specs, st.Chapters); err == nil {
		d.ask(Show{Link: within(Plain(set), d.open.ref, WorksheetView, st.number())})
	}
}

// Write gives the student's name, or an answer.
type Write struct{ Key, Text string }

// Fill implements [html.Blank].
func (e Write) Fill(in html.Input) any { return Write{e.Key, in.Text} }

func (e Write) apply(d *Desk, st *Stage) {
	if err := checkSize(len(e.Text)); err != nil {
		d.ask(act.Say("lesson.not_changed", "cause", err).About("lesson"))
		return
	}
	d.ask(act.Notify{Topic: "lesson"})
	d.note(e.Key, e.Text, st)
}

// Drawn gives the figure in view, for the worksheet to keep along with its link.
type Drawn struct{ Sentence, SVG string }

func (e Drawn) apply(d *Desk, st *Stage) {
	lines := []string{Plain(st.Link).String(), strings.ReplaceAll(e.Sentence, "\n", " "), e.SVG}
	// Another tab may have changed the settings since, and have its own figure for them.
	if n := d.Place(st.Link).Number; n > 0 && d.work(n, st).link.String() == lines[0] {
		d.note(slideKey(n, figureField), strings.Join(lines, "\n"), st)
	}
}

// work is what a student has done on one slide.
type work struct {
	link   link.Link
	broken error
	answer string
	// Drawn is empty unless the figure was finished on that link.
	Drawn
}

func (d *Desk) work(n int, st *Stage) work {
	w := work{answer: strings.TrimSpace(d.draft(slideKey(n, answerField), st))}
	w.link, w.broken = d.open.Slides[n-1].Open(st.Specs, st.Chapters)
	if w.broken != nil {
		return w
	}
	w.link = d.settings(n, w.link, st)
	lines := strings.SplitN(d.draft(slideKey(n, figureField), st), "\n", 3)
	if len(lines) == 3 && lines[0] == w.link.String() {
		w.Drawn = Drawn{lines[1], lines[2]}
	}
	return w
}

// HandIn saves the worksheet as one file.
type HandIn struct{}

func (HandIn) apply(d *Desk, st *Stage) {
	name := fileName(d.draft(nameField, st) + " " + st.titled(d.open.Cover.Title))
	d.ask(act.Save{Name: name + ".html", Contents: []byte(d.report(st))})
	var unanswered, undrawn []string
	for n := 1; n <= len(d.open.Slides); n++ {
		w := d.work(n, st)
		if w.answer == "" {
			unanswered = append(unanswered, strconv.Itoa(n))
		}
		if w.SVG == "" && w.broken == nil {
			undrawn = append(undrawn, strconv.Itoa(n))
		}
	}
	d.ask(lacking(act.Tell("lesson.saved_unanswered"), unanswered), lacking(act.Tell("lesson.saved_undrawn"), undrawn))
}

// lacking names some slides in a notice, or takes it away if there are none.
func lacking(n act.Notify, slides []string) act.Notify {
	if slides == nil {
		return act.Notify{Topic: n.Topic}
	}
	n.Places = []any{"slides", strings.Join(slides, ", ")}
	return n
}
