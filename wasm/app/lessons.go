//go:build js

package main

import (
	"slices"
	"syscall/js"

	"example.com/polylab/ui/act"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/lesson"
	"example.com/polylab/wasm/port"
)

func (p *page) readLesson(e lesson.Read) {
	got := lesson.Got{Read: e, Failed: true}
	if contents, err := port.Await(helpers.Call("readLesson", e.Source, lesson.MostBytes)); err == nil {
		got.Text, got.Size, got.Failed = contents.Get("text").String(), contents.Get("size").Int(), false
	}
	p.dispatch(got)
}

func (p *page) packLesson(e lesson.Pack) {
	if deflated, err := port.Await(helpers.Call("packLesson", e.Text)); err != nil {
		p.dispatch(act.Say("trouble.unsupported"))
	} else {
		p.dispatch(lesson.Packed{Pack: e, Deflated: deflated.String()})
	}
}

// focus moves the keyboard to an element once the page has been drawn, after any scrolling.
func (p *page) focus(id string) {
	scroll := p.scroll
	p.scroll = func() {
		if scroll != nil {
			scroll()
		}
		if target := element(id); target.Truthy() {
			target.Call("focus")
		}
	}
}

// typing holds what a field has sent that is yet to be drawn. Drawing lags the
// keys, so to put one of these back in the field would undo those that followed.
type typing struct {
	field js.Value
	texts []string
}

func (t *typing) sent(field js.Value, text string) {
	if !field.Equal(t.field) {
		*t = typing{field: field}
	}
	t.texts = append(t.texts, text)
}

// edits makes a change to the field that is being typed in, and reports whether it has.
func (t *typing) edits(target js.Value, edit html.Edit) bool {
	if edit.Op != html.SetAttr || !target.Equal(t.field) {
		return false
	}
	switch i := slices.Index(t.texts, edit.Value); {
	case edit.Name == html.EventAttr: // the field now stands for another text
		t.texts = nil
		target.Set("value", target.Call("getAttribute", "value"))
	case edit.Name == "value" && i >= 0:
		t.texts = t.texts[i+1:]
		target.Call("setAttribute", edit.Name, edit.Value)
		return true
	case edit.Name == "value":
		t.texts = nil
	}
	return false
}
