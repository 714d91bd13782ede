package lesson

import (
	"cmp"
	"strconv"

	"example.com/polylab/ui/html"
	"example.com/polylab/ui/shelf"
	"example.com/polylab/ui/words"
)

// DeskButton returns the button that opens the desk.
func DeskButton(v words.Voice) *html.Node {
	return html.Button(v.Say("lesson.lessons"), Begin{View: DeskView}, html.Class("to-lessons"))
}

// ViewDesk returns the list of lessons and worksheets, and the lesson that is open.
func (d Desk) ViewDesk(st Stage) *html.Node {
	if st.view() != DeskView {
		return html.El("div", html.Flag("hidden", true))
	}
	v := st.Voice
	opener := func(label, ref string) *html.Node {
		return html.Button(label, Begin{Ref: ref, View: DeskView}, html.A("aria-pressed", ref == d.open.ref))
	}
	var builtIn, own []*html.Node
	for _, name := range BuiltIn {
		builtIn = append(builtIn, opener(v.Say("lesson.built_in."+name), name))
	}
	for _, id := range st.Shelf.Folders(shelf.LessonKey) {
		title := cmp.Or(st.Shelf.Text(folder(id)+coverPart+"/"+titleField), v.Say("lesson.untitled"))
		own = append(own, opener(title, ownPrefix+id))
	}
	return html.El("div", html.El("h2", v.Say("lesson.lessons")), html.El("p", v.Say("lesson.how")),
		html.El("div", html.Class("presets"), builtIn, own),
		html.El("div", html.Class("row"), html.Button(v.Say("lesson.create"), create{}), html.Picker(v.Say("lesson.open")),
			html.Button(v.Say("shelf.save_all"), shelf.SaveAll{})),
		html.El("p", html.Class("note"), v.Say("lesson.limits", "slides", MostSlides, "size", MostBytes/1000)),
		viewDrafts(st), html.El("div", d.viewOpen(st)), d.viewBin(v))
}

func viewDrafts(st Stage) *html.Node {
	var rows []*html.Node
	for _, id := range st.Shelf.Folders(shelf.WorksheetKey) {
		prefix := shelf.WorksheetKey + id + "/"
		title := st.Shelf.Text(prefix + titleField)
		rows = append(rows, html.El("div", html.Class("row"),
			html.Button(st.Voice.Say("lesson.resume", "title", title), Begin{Ref: st.Shelf.Text(prefix + refField), View: WorksheetView}),
			html.Button(st.Voice.Say("lesson.delete_draft"), Remove{Prefix: prefix, Title: title})))
	}
	return html.El("div", rows)
}

// viewBin offers the way back from the latest removal.
func (d Desk) viewBin(v words.Voice) *html.Node {
	if len(d.bin) == 0 {
		return nil
	}
	return html.El("div", html.Class("notice bin"), html.El("p", v.Say("lesson.removed", "title", d.bin[len(d.bin)-1].title)),
		html.Button(v.Say("lesson.put_back"), putBack{}, html.A("id", "put-back")))
}

func (d Desk) viewOpen(st Stage) *html.Node {
	if d.open.ref == "" {
		return nil
	}
	v, l := st.Voice, d.open.Lesson
	top := []html.Attr{html.A("id", "lesson-open"), html.A("tabindex", -1)}
	if !d.open.ready {
		return html.El("article", html.El("h3", top, v.Say("lesson.lesson")), d.viewAbsence(v))
	}
	id, own := d.ownID()
	empty := html.Flag("disabled", len(l.Slides) == 0)
	last, cover := html.Button(v.Say("lesson.keep"), keepCopy{}), html.El("div", prose("", l.Cover.Question), prose("note", l.Cover.Notes))
	if own {
		last = html.Button(v.Say("lesson.delete"), Remove{Prefix: folder(id), Title: l.title(v)})
		cover = html.El("div", d.editor(v.Say("lesson.title"), l.Cover, titleField, 1), d.editor(v.Say("lesson.intro"), l.Cover, questionField, 2),
			prose("note", l.Cover.Notes), html.El("p", html.Class("note"), v.Say("lesson.adding")))
	}
	var slides []*html.Node
	for i := range l.Slides {
		slides = append(slides, d.viewCard(i+1, st))
	}
	return html.El("article", html.El("h3", top, l.title(v)),
		html.El("div", html.Class("row"),
			html.Button(v.Say("present"), Begin{Ref: d.open.ref, View: PresentView}, html.Class("primary"), empty),
			html.Button(v.Say("lesson.worksheet"), Begin{Ref: d.open.ref, View: WorksheetView}, empty),
			html.Button(v.Say("lesson.share_worksheet"), share{WorksheetView}, empty),
			html.Button(v.Say("lesson.share"), share{DeskView}, empty),
			html.Button(v.Say("lesson.save"), saveFile{}, empty), last),
		cover, html.El("ol", slides))
}

// editor returns the field that edits one text of a slide, or of the cover.
func (d Desk) editor(label string, s Slide, name string, rows int) *html.Node {
	id, _ := d.ownID()
	return field(label, *s.field(name), rows, edit{Lesson: id, Part: s.id, Field: name})
}

// viewCard returns a slide at the desk: to be edited if it is the visitor's, and otherwise read.
func (d Desk) viewCard(n int, st Stage) *html.Node {
	v, s := st.Voice, d.open.Slides[n-1]
	l, err := s.Open(st.Specs, st.Chapters)
	var fault *html.Node
	if err != nil {
		fault = html.El("p", html.Class("warning"), brokenSlide(v, n, s, err))
	}
	named := func(label string) html.Attr {
		return html.A("aria-label", v.Say("lesson.of_slide", "action", label, "number", n))
	}
	show := html.Button(v.Say("present"), Begin{d.open.ref, PresentView, n}, named(v.Say("present")))
	id, own := d.ownID()
	if !own {
		return html.El("li", html.El("div", html.Class("row"), html.El("strong", unnumbered(n, s.Title)), show),
			prose("", s.Question), prose("note", s.Notes), fault)
	}
	mover := func(label string, e move, stuck bool) *html.Node {
		return html.Button(label, e, html.A("id", e.buttonID()), named(label), html.A("aria-disabled", stuck))
	}
	guess := html.El("button", html.Flag("hidden", true))
	if err == nil {
		flipped, _ := l.With("guess", map[bool]string{true: "no", false: "yes"}[l.Values.On("guess")])
		guess = html.Button(v.Say("guess"), relink{s.id, flipped.String()}, named(v.Say("guess")), html.A("aria-pressed", l.Values.On("guess")))
	}
	remove := Remove{folder(id), s.id, cmp.Or(s.Title, strconv.Itoa(n))}
	return html.El("li", html.El("div", html.Class("fields"),
		d.editor(v.Say("lesson.slide_title"), s, titleField, 1), d.editor(v.Say("lesson.link"), s, linkField, 1),
		d.editor(v.Say("lesson.question"), s, questionField, 2), d.editor(v.Say("lesson.notes_field"), s, notesField, 2)),
		html.El("div", html.Class("row"), mover(v.Say("lesson.up"), move{s.id, -1}, n == 1),
			mover(v.Say("lesson.down"), move{s.id, 1}, n == len(d.open.Slides)), guess, show,
			html.Button(v.Say("lesson.remove"), remove, named(v.Say("lesson.remove")))), fault)
}
