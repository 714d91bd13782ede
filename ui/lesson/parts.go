package lesson

import (
	"cmp"
	"strconv"
	"strings"

	"example.com/polylab/ui/html"
)

// say gives one of the lessons' phrases.
func (st *Stage) say(key string, pairs ...any) string { return st.Voice.Say("lesson."+key, pairs...) }

// button returns a button with one of the lessons' phrases.
func (st *Stage) button(key string, event any, attrs ...html.Attr) *html.Node {
	return html.Button(st.say(key), event, attrs...)
}

// field returns a labelled field, of one line or of some rows, that sends an event at every key.
func (st *Stage) field(key, text string, rows int, event html.Blank) *html.Node {
	attrs := []html.Attr{{Name: html.TypedAttr}, {Name: "value", Value: text}, {Name: "autocomplete", Value: "off"}}
	control := html.El("input", html.On{Event: event}, attrs, html.Class("text"))
	if rows > 1 {
		control = html.El("textarea", html.On{Event: event}, attrs, html.A("rows", rows), text)
	}
	return group("label", "control", element("span", "", st.say(key)), control)
}

// element returns an element that holds a text. Its class may be empty.
func element(tag, class, text string) *html.Node { return html.El(tag, classOf(class), text) }

// group is like [element], for other elements.
func group(tag, class string, nodes ...*html.Node) *html.Node {
	return html.El(tag, classOf(class), nodes)
}

func classOf(names string) html.Attr {
	if names == "" {
		return html.Attr{}
	}
	return html.Class(names)
}

func div(nodes ...*html.Node) *html.Node { return group("div", "", nodes...) }

func row(nodes ...*html.Node) *html.Node { return group("div", "row", nodes...) }

func nothing() *html.Node { return html.El("div", html.Flag("hidden", true)) }

// landmark returns a heading that the keyboard can be moved to.
func landmark(tag, id, class, text string) *html.Node {
	return html.El(tag, []html.Attr{{Name: "id", Value: id}, {Name: "tabindex", Value: "-1"}, classOf(class)}, text)
}

func warning(text string) *html.Node {
	return html.El("p", html.Class("warning"), html.A("role", "alert"), text)
}

// prose returns a lesson's own words, or nil if there are none.
func prose(class, text string) *html.Node {
	return html.If(text != "", element("p", "said "+class, text))
}

// unnumbered returns the title of the n-th slide without that number, if its author wrote one.
func unnumbered(n int, title string) string { return strings.TrimPrefix(title, strconv.Itoa(n)+". ") }

func numbered(n int, title string) string { return strconv.Itoa(n) + ". " + unnumbered(n, title) }

func (st *Stage) titled(title string) string { return cmp.Or(title, st.say("untitled")) }

func (st *Stage) brokenSlide(n int, title string, err error) string {
	return st.say("broken", "number", n, "title", st.titled(title), "cause", st.Voice.Fault(err))
}
