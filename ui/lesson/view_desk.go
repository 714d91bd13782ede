package lesson

import (
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/shelf"
	"example.com/polylab/ui/words"
)

// DeskButton returns the button that opens the desk.
func DeskButton(v words.Voice) *html.Node {
	return html.Button(v.Say("lesson.lessons"), Begin{View: DeskView}, html.Class("to-lessons"))
}

// ViewDesk returns the list of lessons and worksheets, and the lesson that is open.
func (d *Desk) ViewDesk(st *Stage) *html.Node {
	if st.view() != DeskView {
		return nothing()
	}
	var openers []*html.Node
	list := func(title, ref string) {
		openers = append(openers, html.Button(title, Begin{Ref: ref, View: DeskView}, html.A("aria-pressed", ref == d.open.ref)))
	}
	for _, name := range BuiltIn {
		list(st.say("built_in."+name), name)
	}
	for _, id := range st.Shelf.Folders(shelf.LessonKey) {
		list(st.titled(st.Shelf.Text(folder(id)+coverPart+"/"+titleField)), ownPrefix+id)
	}
	return div(element("h2", "", st.say("lessons")), element("p", "", st.say("how")), group("div", "presets", openers...),
		row(st.button("create", create{}), html.Picker(st.say("open")), html.Button(st.Voice.Say("shelf.save_all"), shelf.SaveAll{})),
		element("p", "note", st.say("limits", "slides", MostSlides, "size", MostBytes/1000)),
		viewDrafts(st), div(d.viewOpen(st)), d.viewBin(st))
}

func viewDrafts(st *Stage) *html.Node {
	var rows []*html.Node
	for _, id := range st.Shelf.Folders(shelf.WorksheetKey) {
		prefix := shelf.WorksheetKey + id + "/"
		title, resume := st.Shelf.Text(prefix+titleField), Begin{Ref: st.Shelf.Text(prefix + refField), View: WorksheetView}
		rows = append(rows, row(html.Button(st.say("resume", "title", title), resume),
			st.button("delete_draft", Remove{Prefix: prefix, Title: title})))
	}
	return div(rows...)
}

// viewBin offers the way back from the latest removal.
func (d *Desk) viewBin(st *Stage) *html.Node {
	if len(d.bin) == 0 {
		return nil
	}
	return group("div", "notice bin", element("p", "", st.say("removed", "title", d.bin[len(d.bin)-1].title)),
		st.button("put_back", putBack{}, html.A("id", "put-back")))
}

func (d *Desk) viewOpen(st *Stage) *html.Node {
	if d.open.ref == "" {
		return nil
	}
	if !d.open.ready {
		return group("article", "", landmark("h3", "lesson-open", "", st.say("lesson")), d.viewAbsence(st))
	}
	cover, title := &d.open.Cover, st.titled(d.open.Cover.Title)
	last, about := st.button("keep", keepCopy{}), div(prose("", cover.Question))
	if id, own := d.ownID(); own {
		last = st.button("delete", Remove{Prefix: folder(id), Title: title})
		about = div(d.editor(st, "title", cover, titleField, 1), d.editor(st, "intro", cover, questionField, 2),
			element("p", "note", st.say("adding")))
	}
	var cards []*html.Node
	for i := range d.open.Slides {
		cards = append(cards, d.viewCard(i+1, st))
	}
	empty := html.Flag("disabled", cards == nil)
	return group("article", "", landmark("h3", "lesson-open", "", title),
		row(st.button("present", Begin{Ref: d.open.ref, View: PresentView}, html.Class("primary"), empty),
			st.button("worksheet", Begin{Ref: d.open.ref, View: WorksheetView}, empty),
			st.button("share_worksheet", share{WorksheetView}, empty), st.button("share", share{DeskView}, empty),
			st.button("save", saveFile{}, empty), last),
		about, div(prose("note", cover.Notes)), group("ol", "", cards...))
}

// editor returns the field that edits one text of a slide, or of the cover.
func (d *Desk) editor(st *Stage, label string, s *Slide, name string, rows int) *html.Node {
	id, _ := d.ownID()
	return st.field(label, *s.field(name), rows, edit{Lesson: id, Part: s.id, Field: name})
}

// viewCard returns a slide at the desk: to be edited if it is the visitor's, and otherwise read.
func (d *Desk) viewCard(n int, st *Stage) *html.Node {
	s := &d.open.Slides[n-1]
	l, err := s.Open(st.Specs, st.Chapters)
	var fault *html.Node
	if err != nil {
		fault = element("p", "warning", st.brokenSlide(n, s.Title, err))
	}
	button := func(key string, event any, attrs ...html.Attr) *html.Node {
		return st.button(key, event, append(attrs, html.A("aria-label", st.say("of_slide", "action", st.say(key), "number", n)))...)
	}
	show := button("present", Begin{d.open.ref, PresentView, n})
	id, own := d.ownID()
	if !own {
		return group("li", "", row(element("strong", "", unnumbered(n, s.Title)), show), prose("", s.Question), prose("note", s.Notes), fault)
	}
	mover := func(key string, e move, stuck bool) *html.Node {
		return button(key, e, html.A("id", e.buttonID()), html.A("aria-disabled", stuck))
	}
	guess := nothing()
	if err == nil {
		covered, other := l.Values.On("guess"), "yes"
		if covered {
			other = "no"
		}
		l, _ = l.With("guess", other)
		guess = button("guess", relink{id, s.id, l.String()}, html.A("aria-pressed", covered))
	}
	return group("li", "",
		group("div", "fields", d.editor(st, "slide_title", s, titleField, 1), d.editor(st, "link", s, linkField, 1),
			d.editor(st, "question", s, questionField, 3), d.editor(st, "notes_field", s, notesField, 3)),
		row(mover("up", move{s.id, -1}, n == 1), mover("down", move{s.id, 1}, n == len(d.open.Slides)), guess, show,
			button("remove", Remove{folder(id), s.id, st.titled(s.Title)})), fault)
}
