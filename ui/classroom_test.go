//go:build !js

package ui_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/polylab/ui"
	"example.com/polylab/ui/chapters"
	"example.com/polylab/ui/classroom"
)

func TestAClickerWalksEveryFigureAndBack(t *testing.T) {
	v := open(t, "draw")
	v.send(classroom.Present("answers"))
	var want, got []string
	for i, c := range chapters.All() {
		for _, f := range c.Figures {
			if f.Shown(catalog().Specs[i].Defaults().Values) {
				want = append(want, c.Name+"-"+f.Name)
			}
		}
	}
	for range want {
		got = append(got, v.state.Link.Spec.Name+"-"+v.state.Link.Values.Text("figure"))
		v.expect(got[len(got)-1], "<figure")
		v.send(classroom.Key{Name: "PageDown"})
	}
	for range want {
		v.send(classroom.Key{Name: "PageUp"})
	}
	if !slices.Equal(got, want) || v.state.Link.String() != "draw?view=present&figure=answers" {
		t.Errorf("it showed %v and came back to %s", got, v.state.Link)
	}
}

func TestAGuessIsUncoveredBeforeMovingOn(t *testing.T) {
	v := open(t, "approx?view=present&guess=yes")
	v.expect("approx-curve", "data-covered")
	if v.send(classroom.Key{Name: "ArrowRight"}); strings.Contains(v.markup("approx-curve"), "data-covered") {
		t.Error("the figure is still covered")
	}
	v.send(classroom.Key{Name: "ArrowRight"})
	v.expect("approx-minimax", "data-covered")
}

func TestAClassroomsServerGivesItsOwnAddress(t *testing.T) {
	c := *catalog()
	c.Address = "http://192.168.1.5:8080/"
	v := &visit{T: t, state: ui.New(&c)}
	v.follow("approx")
	v.send(classroom.Share{})
	if v.expect("share", c.Address+"#approx", `class="qr"`); strings.Contains(v.markup("share"), "<form") {
		t.Error("it asks for an address that it would not use")
	}
}

func TestLoopbackAsksForThePublishedAddress(t *testing.T) {
	v := open(t, "noise?kind=patch&view=present")
	v.send(classroom.Share{}, classroom.Publish{Address: "http://localhost:1/"})
	if v.expect("share", "no phone can reach"); strings.Contains(v.markup("share"), `class="qr"`) {
		t.Error("there is a QR code of a loopback address")
	}
	v.send(classroom.Publish{Address: "example.org/lab/#draw"})
	v.expect("share", `class="qr"`, "https://example.org/lab/#noise?kind=patch&amp;seed=1<")
}

func TestALinkHidesControls(t *testing.T) {
	markup := open(t, "train?hide=size").markup("train-curve")
	if strings.Contains(markup, `data-param="size"`) || !strings.Contains(markup, `data-param="batches"`) {
		t.Error("the wrong controls are hidden")
	}
	if strings.Contains(open(t, "train?hide=all").markup("train-curve"), "data-param") {
		t.Error("hide=all left a control")
	}
}

func TestAClickTooManyKeepsTheSettings(t *testing.T) {
	const slide = "approx?degree=4&seed=1&view=present&figure=twin&hide=depth"
	v := open(t, slide)
	if v.send(classroom.Key{Name: "PageDown"}, classroom.Key{Name: "PageUp"}); v.state.Link.String() != slide {
		t.Errorf("it came back to %s", v.state.Link)
	}
}

func TestAClickPutsTheQRCodeAwayAndStays(t *testing.T) {
	v := open(t, "approx?view=present&figure=minimax")
	v.send(classroom.Key{Name: "q"}, classroom.Key{Name: "PageDown"})
	v.expect("share", "hidden")
	v.expect("toolbar", "2 of 3")
}

func TestAnyFigureCanBeSharedButAnEmbeddedOneStaysInItsFrame(t *testing.T) {
	v := open(t, "student")
	v.send(classroom.Share{Figure: "cliff"})
	v.expect("share", "#student?seed=1&amp;figure=cliff<", "view=embed&amp;amp;figure=cliff")
	if v.follow("student?view=embed&figure=cliff"); strings.Contains(v.markup("student-cliff"), ">Present<") {
		t.Error("an embedded figure offers the presenter")
	}
}

func TestARehearsalDoesNotSpoilAGuess(t *testing.T) {
	const slide = "student?view=present&figure=cliff&guess=yes"
	v := open(t, slide)
	for _, back := range []func(){
		func() { v.follow(slide) },
		func() { v.send(classroom.Key{Name: "PageDown"}, classroom.Key{Name: "PageUp"}) },
		func() { v.send(classroom.Key{Name: "B"}, classroom.Key{Name: "."}) },
	} {
		v.send(classroom.Key{Name: "PageDown"}, ui.Set{Param: "dim", Value: "3"})
		if strings.Contains(v.markup("student-cliff"), "data-covered") {
			t.Fatal("the figure is covered after a click and a control")
		}
		back()
		v.expect("student-cliff", "data-covered")
	}
}

func TestASharedLinkKeepsItsLanguage(t *testing.T) {
	spanish := *catalog()
	spanish.Page = "es.html"
	for _, published := range []string{"example.org/lab", "example.org/lab/", "example.org/lab/index.html", "example.org/lab/es.html"} {
		v := &visit{T: t, state: ui.New(&spanish)}
		v.follow("draw")
		v.send(classroom.Share{}, classroom.Publish{Address: published})
		v.expect("share", ">https://example.org/lab/es.html#draw<")
	}
}

func TestTheWallSaysThatItIsLoading(t *testing.T) {
	v := open(t, "noise?view=embed&figure=wall")
	v.expect("noise-wall", "Downloading")
	v.deliver()
	plans := take[ui.Plan](v) // of the wall, and of the patch that is not there
	v.send(ui.Planned{ID: plans[1].ID})
	v.send(ui.Planned{ID: plans[0].ID, Tasks: 1})
	v.deliver()
	job := one[ui.Start](v)
	v.send(ui.WallReady{})
	v.expect("noise-wall", "Putting up the wall")
	v.send(ui.Ended{ID: job.ID})
	v.expect("noise-wall", `<div class="sign" hidden="">`)
}
