//go:build !js

package ui_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/link"
	"example.com/polylab/ui"
	"example.com/polylab/ui/chapters"
)

func TestAClickerWalksEveryFigureAndBack(t *testing.T) {
	v := open(t, "draw")
	v.send(ui.Act{Do: "present", Arg: "answers"})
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
		v.send(ui.Key{Name: "PageDown"})
	}
	for range want {
		v.send(ui.Key{Name: "PageUp"})
	}
	if !slices.Equal(got, want) || v.state.Link.String() != "draw?view=present&figure=answers" {
		t.Errorf("it showed %v and came back to %s", got, v.state.Link)
	}
}

func TestAGuessIsUncoveredBeforeMovingOn(t *testing.T) {
	v := open(t, "approx?view=present&guess=yes")
	v.expect("approx-curve", "data-covered")
	if v.send(ui.Key{Name: "ArrowRight"}); strings.Contains(v.markup("approx-curve"), "data-covered") {
		t.Error("the figure is still covered")
	}
	v.send(ui.Key{Name: "ArrowRight"})
	v.expect("approx-minimax", "data-covered")
}

func TestLoopbackAsksForThePublishedAddress(t *testing.T) {
	v := open(t, "noise?kind=patch&view=present")
	v.send(ui.Act{Do: "share"}, ui.Act{Do: "publish", Value: "http://localhost:1/"})
	if v.expect("share", "no phone can reach"); strings.Contains(v.markup("share"), `class="qr"`) {
		t.Error("there is a QR code of a loopback address")
	}
	v.send(ui.Act{Do: "publish", Value: "example.org/lab/#draw"})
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
	if v.send(ui.Key{Name: "PageDown"}, ui.Key{Name: "PageUp"}); v.state.Link.String() != slide {
		t.Errorf("it came back to %s", v.state.Link)
	}
}

func TestAClickerGivesTheLectureOfTheTeachersGuide(t *testing.T) {
	guide, _ := os.ReadFile("../docs/teaching.md")
	slides := regexp.MustCompile(`\(http://[^)]*#([^)]*)\)`).FindAllStringSubmatch(string(guide), -1)
	v := open(t, slides[0][1])
	for i, slide := range slides {
		if want, _ := link.Parse(slide[1], catalog().Specs); v.state.Link.String() != want.String() {
			t.Fatalf("slide %d is %s, and the guide says %s", i+1, v.state.Link, want)
		}
		v.expect("toolbar", fmt.Sprintf("Slide %d of %d", i+1, len(slides)))
		if v.state.Link.Values.On("guess") {
			v.expect(v.state.Link.Spec.Name+"-"+v.state.Link.Values.Text("figure"), "data-covered")
			v.send(ui.Key{Name: "PageDown"})
		}
		v.send(ui.Key{Name: "PageDown"})
	}
}

func TestTheLectureCanBeJoinedAndLeft(t *testing.T) {
	v := open(t, "descent?view=present&figure=sweep&samples=200")
	v.send(ui.Act{Do: "lecture"}, ui.Set{Param: "samples", Value: "300"}, ui.Key{Name: "PageUp"})
	if got := v.state.Link.String(); got != "descent?degree=100&seed=1&view=present&figure=curve" {
		t.Errorf("the slide before the sweep is %s", got)
	}
	v.send(ui.Act{Do: "lecture"})
	v.expect("toolbar", "Descent, 1 of 3")
}

func TestAClickPutsTheQRCodeAwayAndStays(t *testing.T) {
	v := open(t, "approx?view=present&figure=minimax")
	v.send(ui.Key{Name: "q"}, ui.Key{Name: "PageDown"})
	v.expect("share", "hidden")
	v.expect("toolbar", "2 of 3")
}

func TestAnyFigureCanBeSharedButAnEmbeddedOneStaysInItsFrame(t *testing.T) {
	v := open(t, "student")
	v.send(ui.Act{Do: "share-figure", Arg: "cliff"})
	v.expect("share", "#student?seed=1&amp;figure=cliff<", "view=embed&amp;amp;figure=cliff")
	if v.follow("student?view=embed&figure=cliff"); strings.Contains(v.markup("student-cliff"), `data-do="present"`) {
		t.Error("an embedded figure offers the presenter")
	}
}
