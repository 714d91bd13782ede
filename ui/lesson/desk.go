package lesson

import (
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/internal/fault"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/shelf"
	"example.com/polylab/ui/words"
)

// The views that a lesson adds to those of a chapter.
const (
	DeskView      = "lessons"
	WorksheetView = "worksheet"
	PresentView   = "present"
)

// Desk holds the lesson that the link names. The zero Desk has none.
type Desk struct {
	open opened
	// broken says why the slide in view has no figure.
	broken error
	// noted is the number of the slide whose notes were asked for.
	noted int
	// bin holds what has been removed in this tab, the latest last.
	bin []removal
	out []any
}

// opened is a lesson on its way, at hand, or not to be had.
type opened struct {
	Lesson
	// ref is how a link names it, and sheet is the id of its worksheet.
	ref, sheet string
	// asked says that its text is being read, and packing that its worksheet's link is being made.
	asked, ready, packing bool
	// noted says that its link carries notes, or leads to them.
	noted bool
	// seen is the slide and settings that the worksheet last showed.
	seen string
	err  error
}

// Stage is what the desk sees of the page.
type Stage struct {
	Link     link.Link
	Specs    []link.Spec
	Chapters []figure.Chapter
	Shelf    shelf.Shelf
	Voice    words.Voice
	// Home is the address that goes before a link that is given out, and Language the code of the page's.
	Home, Language string
}

func (st *Stage) view() string { return st.Link.Values.Text("view") }

// number returns that of the slide in view. They count from 1.
func (st *Stage) number() int { return st.Link.Values.Int("slide") }

// ref names the link's lesson. At the desk, a link that names none means the one that figures are added to.
func (st *Stage) ref() string {
	ref, chosen := st.Link.Values.Text("lesson"), st.Shelf.Text(shelf.ChosenLessonKey)
	if ref == "" && st.view() == DeskView && slices.Contains(st.Shelf.Folders(shelf.LessonKey), chosen) {
		return ownPrefix + chosen
	}
	return ref
}

// Under reports whether a link is a slide of a lesson, presented or on a worksheet.
func Under(l link.Link) bool {
	view := l.Values.Text("view")
	return l.Values.Text("lesson") != "" && (view == PresentView || view == WorksheetView)
}

// Without returns a link as it is outside any lesson.
func Without(l link.Link) link.Link {
	query := "lesson=&slide=0"
	if view := l.Values.Text("view"); view == WorksheetView || view == DeskView {
		query += "&view=page"
	}
	l, _ = l.Apply(query)
	return l
}

// Plain returns the link that shows a figure on the page, with all its controls.
func Plain(l link.Link) link.Link {
	l, _ = Without(l).Apply("view=page&guess=no&hide=")
	return l
}

// Event is something that happens at the desk or in a lesson.
type Event interface{ apply(d *Desk, st *Stage) }

// Update returns the desk after an event, and what it asks of the page and the browser. It does not change d.
func (d Desk) Update(e Event, st *Stage) (Desk, []any) {
	e.apply(&d, st)
	out := d.out
	d.out = nil
	return d, out
}

func (d *Desk) ask(things ...any) { d.out = append(d.out, things...) }

// What the desk asks for.
type (
	// Show opens a link as if it had been followed.
	Show struct {
		Link    link.Link
		Replace bool
	}
	// Offer shares a link or, with none, takes back one that is out of date.
	Offer struct{ Link string }
	// Focus moves the keyboard to an element.
	Focus struct{ ID string }
	// Read has the browser read a text of up to [MostBytes]: [Got]. Source is its handle on a file, or else deflated text.
	Read struct {
		// Ref names the lesson, or is empty for a file of that name which the visitor has opened.
		Ref, File string
		Source    any
	}
	// Pack has the browser deflate a text: [Packed]. The link is to open in View, here or else to be shared.
	Pack struct {
		Text, View string
		Here       bool
	}
)

// Follow brings the desk up to date with the link and the store.
type Follow struct{}

func (Follow) apply(d *Desk, st *Stage) {
	d.find(st)
	d.broken = nil
	if d.noted != st.number() {
		d.noted = 0
	}
	switch {
	case st.view() == WorksheetView && !Under(st.Link):
		d.ask(Show{Without(st.Link), true})
	case st.view() == "page" && st.ref() != "":
		d.ask(Show{within(st.Link, st.ref(), DeskView, 0), true})
	case !Under(st.Link) || !d.open.ready || d.open.packing:
	case st.view() == WorksheetView && d.open.noted:
		d.open.packing = true
		d.ask(Pack{d.open.ForStudents().Text(), WorksheetView, true})
	default:
		d.findSlide(st)
	}
}

// find looks for the lesson that the link names.
func (d *Desk) find(st *Stage) {
	ref := st.ref()
	if ref != d.open.ref {
		d.open = opened{ref: ref}
	}
	id, own := strings.CutPrefix(ref, ownPrefix)
	packed, carried := strings.CutPrefix(ref, packedPrefix)
	switch {
	case ref == "" || d.open.asked || slices.Contains(BuiltIn, ref):
	case !st.Shelf.Loaded() && own:
	case own:
		d.open.Lesson, d.open.ready = stored(st.Shelf, id)
		d.open.noted, d.open.err = true, nil
		if !d.open.ready {
			d.open.err = fault.Errorf("it is not stored in this browser; ask its author for its link or its file")
		} else if len(d.open.Slides) == 0 && Under(st.Link) {
			d.open.ready, d.open.err = false, fault.Errorf("it has no slides")
		}
	case carried:
		d.open.asked = true
		d.ask(Read{Ref: ref, Source: packed})
	default:
		d.open.err = fault.Errorf("the built-in lessons are %s", strings.Join(BuiltIn, ", "))
	}
}

// findSlide completes a link that names no figure, or no slide that there is.
func (d *Desk) findSlide(st *Stage) {
	if st.view() == WorksheetView && !st.Shelf.Loaded() {
		return
	}
	n := min(max(st.number(), 1), len(d.open.Slides))
	l, err := d.slideLink(n, st.view(), st)
	d.broken = err
	astray := err == nil && (l.Spec.Name != st.Link.Spec.Name || l.Values.Text("figure") != st.Link.Values.Text("figure"))
	if n != st.number() || astray {
		d.ask(Show{l, true})
	} else if err == nil && st.view() == WorksheetView {
		d.keepSettings(st)
	}
}

// slideLink returns the link of a slide: on a worksheet, as the student left it. Even a broken slide has one.
func (d *Desk) slideLink(n int, view string, st *Stage) (link.Link, error) {
	l, err := d.open.Slides[n-1].Open(st.Specs, st.Chapters)
	switch {
	case err != nil:
		l = st.Specs[0].Defaults()
	case view == WorksheetView:
		l = d.settings(n, l, st)
	case d.hidesControls(st):
		l, _ = l.With("hide", "all")
	}
	return within(l, d.open.ref, view, n), err
}

// hidesControls reports whether the presenter, and not just the slide in view, has hidden them all.
func (d *Desk) hidesControls(st *Stage) bool {
	if !st.Link.Values.Hides("all") {
		return false
	}
	own, err := d.Place(st.Link).Open(st.Specs, st.Chapters)
	return err != nil || !own.Values.Hides("all")
}

func within(l link.Link, ref, view string, slide int) link.Link {
	l, _ = l.Apply("view=" + view + "&slide=" + strconv.Itoa(slide) + "&" + link.Pair("lesson", ref))
	return l
}

// Wanted names the built-in lesson whose file is needed, if any: [Fetched].
func (d *Desk) Wanted() string {
	if d.open.asked || !slices.Contains(BuiltIn, d.open.ref) {
		return ""
	}
	return d.open.ref
}

// Fetched gives the browser's handle on that file, or nil if the download failed.
type Fetched struct{ Contents any }

func (e Fetched) apply(d *Desk, _ *Stage) {
	d.open.asked = true
	if e.Contents == nil {
		d.open.err = fault.Errorf("its download failed")
	} else {
		d.ask(Read{Ref: d.open.ref, Source: e.Contents})
	}
}

type retry struct{}

func (retry) apply(d *Desk, _ *Stage) { d.open = opened{} }

// Got gives the text that was read, and its size in bytes. Failed says that there is none.
type Got struct {
	Read
	Text   string
	Size   int
	Failed bool
}

func (e Got) lesson() (Lesson, error) {
	// The browser puts U+FFFD for bytes that it cannot decode.
	before, _, garbled := strings.Cut(e.Text, "\ufffd")
	switch {
	case e.Failed:
		return Lesson{}, fault.Errorf("it is damaged or cut short")
	case e.Size > MostBytes:
		return Lesson{}, checkSize(e.Size)
	case garbled && e.Ref == "":
		return Lesson{}, fault.Errorf("line %d is not UTF-8; save the file as plain text in UTF-8", strings.Count(before, "\n")+1)
	}
	return Parse(e.Text)
}

func (e Got) apply(d *Desk, st *Stage) {
	l, err := e.lesson()
	switch {
	case e.Ref == "" && err != nil:
		d.ask(act.Say("lesson.not_opened", "file", e.File, "cause", err).About("open " + e.File))
	case e.Ref == "":
		d.ask(act.Notify{Topic: "open " + e.File})
		d.keep(l, st)
	case e.Ref == d.open.ref:
		d.open = opened{Lesson: l, ref: e.Ref, sheet: sheetOf(l, e.Ref), asked: true, ready: err == nil, err: err}
		d.open.noted = strings.HasPrefix(e.Ref, packedPrefix) && l.Text() != l.ForStudents().Text()
	}
}

// Packed gives a text deflated, in base 64 for URLs.
type Packed struct {
	Pack
	Deflated string
}

func (e Packed) apply(d *Desk, st *Stage) {
	ref := packedPrefix + e.Deflated
	if !e.Here {
		d.ask(Offer{within(st.Specs[0].Defaults(), ref, e.View, 0).String()})
	} else if d.open.packing {
		d.ask(Show{within(st.Link, ref, e.View, st.number()), true})
	}
}

// Begin opens a lesson in a view: at the desk, or at a slide, which is the first if Slide is 0.
type Begin struct {
	Ref, View string
	Slide     int
}

// Spelling implements [html.Spelled], since a link's lesson may be long.
func (e Begin) Spelling() string {
	return "begin " + fingerprint(e.Ref) + " " + e.View + " " + strconv.Itoa(e.Slide)
}

func (e Begin) apply(d *Desk, st *Stage) {
	from, _ := Without(st.Link).Apply("figure=&guess=no")
	if id, own := strings.CutPrefix(e.Ref, ownPrefix); own {
		d.choose(id)
	}
	d.ask(Show{Link: within(from, e.Ref, e.View, e.Slide)})
	if e.View == DeskView && e.Ref != "" {
		d.ask(Focus{"lesson-open"})
	}
}

// Turn moves by some slides, if there is one there.
type Turn struct{ By int }

func (e Turn) apply(d *Desk, st *Stage) {
	n := st.number() + e.By
	if !d.open.ready || n < 1 || n > len(d.open.Slides) {
		return
	}
	l, _ := d.slideLink(n, st.view(), st) // a broken slide says so once it is in view
	d.ask(Show{Link: l}, act.ScrollTo{})
	if st.view() == WorksheetView {
		d.ask(Focus{"slide-title"})
	}
}

// Notes shows or hides the notes of the slide in view. The next slide's are hidden again.
type Notes struct{}

func (Notes) apply(d *Desk, st *Stage) { d.noted = st.number() - d.noted }

// Place says where in a lesson the page is. It is zero outside one.
type Place struct {
	Slide
	Number, Count int
	// Noted says that the slide's notes are showing.
	Noted bool
}

// Place returns the slide in view.
func (d *Desk) Place(l link.Link) Place {
	n := l.Values.Int("slide")
	if !Under(l) || !d.open.ready || n < 1 || n > len(d.open.Slides) {
		return Place{}
	}
	return Place{d.open.Slides[n-1], n, len(d.open.Slides), d.noted == n}
}

// Bare reports whether no figure is in view: at the desk, on a broken slide, or until a lesson has come.
func (d *Desk) Bare(l link.Link) bool {
	waiting := d.Place(l).Number == 0 || l.Values.Text("figure") == ""
	return l.Values.Text("view") == DeskView || Under(l) && (waiting || d.broken != nil)
}

// Title names the desk or the lesson in view, and is empty elsewhere.
func (d *Desk) Title(l link.Link, v words.Voice) string {
	if l.Values.Text("view") == DeskView {
		return v.Say("lesson.lessons")
	}
	return d.open.Cover.Title
}
