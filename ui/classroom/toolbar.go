package classroom

import (
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/lesson"
	"example.com/polylab/ui/words"
)

// Present returns the event that starts presenting at a figure.
func Present(figureName string) act.Apply {
	return act.Apply{Query: "view=present&figure=" + figureName}
}

// ViewToolbar returns the buttons at the top of the page. Pinned says that the figure in view is.
func (r Room) ViewToolbar(v words.Voice, st Stage, pinned bool) *html.Node {
	share := html.Button(v.Say("share"), Share{}, html.A("aria-expanded", r.sharing))
	switch st.Link.Values.Text("view") {
	case "embed":
		whole, _ := st.Link.With("view", "page")
		return html.El("div", html.El("a", html.A("href", "#"+whole.String()), html.A("target", "_blank"), v.Say("open_whole")))
	case "page":
		return html.El("div", html.Button(v.Say("present"), Present(st.Link.Values.Text("figure"))), share, lesson.DeskButton(v))
	case lesson.DeskView:
		return html.El("div", html.Button(v.Say("lesson.back"), act.Go{Link: lesson.Without(st.Link)}))
	case lesson.WorksheetView:
		return html.El("div", html.El("span", html.Class("place"), place(v, st)), lesson.DeskButton(v))
	}
	ref := st.Link.Values.Text("lesson")
	return html.El("div",
		html.Button("←", Previous{}, html.A("aria-label", v.Say("previous"))), html.Button("→", Next{}, html.A("aria-label", v.Say("next"))),
		html.El("span", html.Class("place"), place(v, st)),
		html.Button(v.Say("lecture"), Lecture{}, html.A("aria-pressed", ref != ""), html.Flag("hidden", ref != "" && ref != lesson.Lecture)),
		html.Button(v.Say("lesson.notes"), notes{}, html.A("aria-pressed", st.Slide.Noted), html.Flag("hidden", ref == "")),
		html.Button(v.Say("guess"), Guess{}, html.A("aria-pressed", st.Link.Values.On("guess"))),
		html.Button(v.Say("pin"), pin{}, html.A("aria-pressed", pinned)), share, html.Button(v.Say("leave"), leave{}))
}

// place says which slide of a lesson, or else which figure of a chapter, is in view.
func place(v words.Voice, st Stage) string {
	if st.Slide.Number > 0 {
		return v.Say("slide", "number", st.Slide.Number, "count", st.Slide.Count)
	}
	if lesson.Under(st.Link) {
		return ""
	}
	shown, chapter := st.chapter().Shown(st.Link.Values), v.Book.In(st.Link.Spec.Name).Say("name")
	return v.Say("place", "chapter", chapter, "number", figure.Index(shown, st.figure().Name)+1, "count", len(shown))
}
