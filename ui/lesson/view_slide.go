package lesson

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"example.com/polylab/ui/html"
)

// projectedLine is about the number of letters in a line of a presented question.
const projectedLine = 85

// viewAbsence says why the open lesson is not at hand.
func (d *Desk) viewAbsence(st *Stage) *html.Node {
	if d.open.err == nil {
		return div(element("p", "", st.say("opening")))
	}
	return div(warning(st.say("unreadable", "cause", st.Voice.Fault(d.open.err))),
		html.If(slices.Contains(BuiltIn, d.open.ref), html.Button(st.Voice.Say("retry"), retry{})))
}

// ViewSlide returns what stands above a slide's figure: its title and question and, on request, its notes.
func (d *Desk) ViewSlide(st *Stage, covered bool) *html.Node {
	at := d.Place(st.Link)
	switch {
	case !Under(st.Link):
		return nothing()
	case at.Number == 0:
		return div(d.viewAbsence(st))
	}
	var above, notes, fault *html.Node
	own := st.Voice.Book.In(st.Link.Spec.Name, st.Link.Values.Text("figure")).Or("title", st.say("untitled"))
	title, titleClass, questionClass := cmp.Or(at.Title, own), "", "said question"
	if st.view() == WorksheetView {
		title = numbered(at.Number, title)
		above = div(prose("note", d.open.Cover.Title), html.If(at.Number == 1, prose("intro", d.open.Cover.Question)))
	} else if at.Noted {
		notes = prose("notes", cmp.Or(at.Notes, st.say("no_notes")))
	}
	if utf8.RuneCountInString(at.Question) > projectedLine {
		questionClass += " long"
	}
	// The cover has the question, and many a figure's own title gives the answer away.
	if covered {
		questionClass += " unsaid"
	}
	if covered && title == own {
		titleClass = "unsaid"
	}
	if d.broken != nil {
		fault = warning(st.brokenSlide(at.Number, at.Title, d.broken))
	}
	return div(div(above), landmark("h2", "slide-title", titleClass, title), element("p", questionClass, at.Question), div(notes, fault))
}

// ViewAnswer returns what stands under a worksheet's figure.
func (d *Desk) ViewAnswer(st *Stage) *html.Node {
	at := d.Place(st.Link)
	if st.view() != WorksheetView || at.Number == 0 || d.open.sheet == "" || !st.Shelf.Loaded() {
		return nothing()
	}
	answered := 0
	for n := 1; n <= at.Count; n++ {
		if d.draft(slideKey(n, answerField), st) != "" {
			answered++
		}
	}
	button := func(key string, event any, able bool) *html.Node {
		return st.button(key, event, html.Flag("disabled", !able))
	}
	key, changed := slideKey(at.Number, answerField), d.draft(slideKey(at.Number, linkField), st) != ""
	return div(st.field("answer", d.draft(key, st), 5, Write{Key: key}),
		row(button("previous", Turn{-1}, at.Number > 1), button("next", Turn{1}, at.Number < at.Count), button("reset", reset{}, changed)),
		group("div", "row hand-in", st.field("name", d.draft(nameField, st), 1, Write{Key: nameField}),
			st.button("hand_in", HandIn{}, html.Class("primary"))),
		element("p", "note", st.say("answered", "answered", answered, "count", at.Count)))
}
