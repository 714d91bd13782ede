package lesson

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

func brokenSlide(v words.Voice, n int, s Slide, err error) string {
	return v.Say("lesson.broken", "number", n, "title", cmp.Or(s.Title, v.Say("lesson.untitled")), "cause", v.Fault(err))
}

// unnumbered returns the title of the n-th slide without that number, if its author wrote one.
func unnumbered(n int, title string) string { return strings.TrimPrefix(title, strconv.Itoa(n)+". ") }

func numbered(n int, title string) string { return strconv.Itoa(n) + ". " + unnumbered(n, title) }

func warning(text string) *html.Node {
	return html.El("p", html.Class("warning"), html.A("role", "alert"), text)
}

// prose returns a lesson's own words, or nil if there are none.
func prose(class, text string) *html.Node {
	return html.If(text != "", html.El("p", html.Class("said "+class), text))
}

// field returns a labelled field, of one line or of some rows, that sends an event at every key.
func field(label, text string, rows int, event html.Blank) *html.Node {
	parts := []any{html.On{Event: event}, html.Flag(html.TypedAttr, true), html.A("value", text)}
	control := html.El("input", append(parts, html.Class("text"), html.A("autocomplete", "off"))...)
	if rows > 1 {
		control = html.El("textarea", append(parts, html.A("rows", rows), text)...)
	}
	return html.El("label", html.Class("control"), html.El("span", label), control)
}

// viewAbsence says why the open lesson is not at hand.
func (d Desk) viewAbsence(v words.Voice) *html.Node {
	if d.open.err == nil {
		return html.El("div", html.El("p", v.Say("lesson.opening")))
	}
	return html.El("div", warning(v.Say("lesson.unreadable", "cause", v.Fault(d.open.err))),
		html.If(slices.Contains(BuiltIn, d.open.ref), html.Button(v.Say("retry"), retry{})))
}

// ViewSlide returns what stands above a slide's figure: its title and question and, on request, its notes.
func (d Desk) ViewSlide(st Stage, covered bool) *html.Node {
	v, at := st.Voice, d.Place(st.Link)
	switch {
	case !Under(st.Link):
		return html.El("div", html.Flag("hidden", true))
	case at.Number == 0:
		return html.El("div", d.viewAbsence(v))
	}
	var above, below []*html.Node
	title := cmp.Or(at.Title, v.Say("slide", "number", at.Number, "count", at.Count))
	if st.view() == WorksheetView {
		title = numbered(at.Number, at.Title)
		above = append(above, prose("note", d.open.title(v)), html.If(at.Number == 1, prose("", d.open.Cover.Question)))
	} else if at.Noted {
		below = append(below, prose("notes", cmp.Or(at.Notes, v.Say("lesson.no_notes"))))
	}
	if d.broken != nil {
		below = append(below, warning(brokenSlide(v, at.Number, at.Slide, d.broken)))
	}
	// The cover has the question, and many a figure's own title gives the answer away.
	tells := title == v.Book.In(st.Link.Spec.Name, st.Link.Values.Text("figure")).Say("title")
	return html.El("div", html.El("div", above),
		html.El("h2", html.A("id", "slide-title"), html.A("tabindex", -1), html.Flag("data-unsaid", covered && tells), title),
		html.El("p", html.Class("said question"), html.Flag("data-unsaid", covered), at.Question), html.El("div", below))
}

// ViewAnswer returns what stands under a worksheet's figure.
func (d Desk) ViewAnswer(st Stage) *html.Node {
	v, at := st.Voice, d.Place(st.Link)
	if st.view() != WorksheetView || at.Number == 0 || d.open.sheet == "" || !st.Shelf.Loaded() {
		return html.El("div", html.Flag("hidden", true))
	}
	answered := 0
	for n := 1; n <= at.Count; n++ {
		if d.draft(slideKey(n, answerField), st) != "" {
			answered++
		}
	}
	key, changed := slideKey(at.Number, answerField), d.draft(slideKey(at.Number, linkField), st) != ""
	return html.El("div", field(v.Say("lesson.answer"), d.draft(key, st), 5, Write{Key: key}),
		html.El("div", html.Class("row"),
			html.Button(v.Say("lesson.previous"), Turn{-1}, html.Flag("disabled", at.Number == 1)),
			html.Button(v.Say("lesson.next"), Turn{1}, html.Flag("disabled", at.Number == at.Count)),
			html.Button(v.Say("lesson.reset"), reset{}, html.Flag("disabled", !changed))),
		html.El("div", html.Class("row hand-in"), field(v.Say("lesson.name"), d.draft(nameField, st), 1, Write{Key: nameField}),
			html.Button(v.Say("lesson.hand_in"), HandIn{}, html.Class("primary"))),
		html.El("p", html.Class("note"), v.Say("lesson.answered", "answered", answered, "count", at.Count)))
}
