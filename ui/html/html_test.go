package html_test

import (
	"reflect"
	"testing"

	"example.com/polylab/ui/html"
)

func TestTextStaysText(t *testing.T) {
	got := html.El("p", html.A("title", `"><b>`), html.Flag("hidden", false), "<i>&\x01\xff", html.If(false, html.El("b"))).String()
	if want := "<p title=\"&quot;&gt;&lt;b&gt;\">&lt;i&gt;&amp;\ufffd\ufffd</p>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDiffTouchesOnlyWhatChanged(t *testing.T) {
	from := html.El("div", html.El("canvas"), html.El("p", html.Class("a"), "one"), html.El("i"), html.El("u"), html.El("u"))
	to := html.El("div", html.A("id", 1), html.El("canvas"), html.El("p", "two"), html.El("b"))
	want := []html.Edit{
		{Op: html.SetAttr, Name: "id", Value: "1"},
		{Op: html.RemoveAttr, Path: []int{1}, Name: "class"},
		{Op: html.SetInner, Path: []int{1}, Value: "two"},
		{Op: html.Replace, Path: []int{2}, Value: "<b></b>"},
		{Op: html.Remove, Path: []int{4}},
		{Op: html.Remove, Path: []int{3}},
	}
	if got := html.Diff(from, to); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := html.Diff(to, from); got[len(got)-1].Op != html.Append || got[len(got)-1].Value != "<u></u><u></u>" {
		t.Errorf("got %v, want it to end by appending", got)
	}
}
