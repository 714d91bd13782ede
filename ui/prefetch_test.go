//go:build !js

package ui_test

import (
	"testing"

	"example.com/polylab/ui"
)

// reader opens a link on a site whose second and third chapters each need a file, and lets its own downloads end.
func reader(t *testing.T, link string, first ...any) *visit {
	c := *catalog()
	c.Usual = map[string][]string{"network": {"small", "big"}, "noise": {"small"}}
	v := &visit{T: t, state: ui.New(&c)}
	v.send(first...)
	v.follow(link)
	v.deliver()
	return v
}

func TestTheNextChapterComesAFileAtATime(t *testing.T) {
	v := reader(t, "draw")
	if v.state.Asset("small") != nil {
		t.Error("it fetched for a visitor who may only want the pad")
	}
	v.send(ui.HalfRead{})
	for _, want := range []string{"small", "big"} {
		if got := one[ui.Fetch](v).Asset; got != want {
			t.Errorf("it fetched %s before %s", got, want)
		}
		v.send(ui.Fetched{Asset: want, Contents: "handle"})
	}
}

func TestNothingIsFetchedEarly(t *testing.T) {
	for why, v := range map[string]*visit{
		"to save data":        reader(t, "draw", ui.SaveData{}),
		"in another's page":   reader(t, "draw?view=embed"),
		"while a job is busy": reader(t, "train"),
	} {
		if v.send(ui.HalfRead{}); take[ui.Fetch](v) != nil || v.state.Asset("small") != nil {
			t.Errorf("it fetched %s", why)
		}
	}
}

func TestAFailedPrefetchIsForgotten(t *testing.T) {
	v := reader(t, "draw")
	v.send(ui.HalfRead{})
	v.send(ui.Fetched{Asset: one[ui.Fetch](v).Asset, Trouble: "network"})
	if again := take[ui.Fetch](v); again != nil {
		t.Errorf("it went on with %v", again)
	}
	v.follow("approx?view=embed&figure=curve")
	v.start("small")
}
