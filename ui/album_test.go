//go:build !js

package ui_test

import (
	"slices"
	"testing"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui"
	"example.com/polylab/ui/act"
)

func filesNamed(names ...string) (files []act.File) {
	for _, name := range names {
		files = append(files, act.File{Name: name})
	}
	return files
}

func namesOf(files []act.File) (names []string) {
	for _, f := range files {
		names = append(names, f.Name)
	}
	return names
}

func TestRunLearnsWhicheverIsNewerOfAlbumAndFiles(t *testing.T) {
	labelled := ui.Labelled{Files: filesNamed("loose.png", "cat/1.png", "dog/2.png")}
	opened := ui.Opened{Files: filesNamed("digits.csv")}
	for _, c := range []struct {
		events []any
		want   []string
	}{
		{[]any{opened, labelled}, []string{"pictures/cat/1.png", "pictures/dog/2.png"}},
		{[]any{labelled, opened}, []string{"digits.csv"}},
	} {
		v := open(t, "yours")
		v.send(c.events...)
		v.deliver()
		v.send(act.Run{Figure: "training"})
		for _, plan := range take[ui.Plan](v) {
			if plan.Study == "training" {
				v.send(ui.Planned{ID: plan.ID, Needs: []string{link.LocalFiles}, Tasks: 1})
			}
		}
		if got := namesOf(one[ui.Start](v).Files[link.LocalFiles]); !slices.Equal(got, c.want) {
			t.Errorf("it learns %q, want %q", got, c.want)
		}
	}
}

func TestAlbumRefusesWhatFoldersWouldNotLabel(t *testing.T) {
	for _, class := range []string{"", "Test", "a/b", ".hidden", "null", "old.zip"} {
		v := open(t, "yours")
		v.send(ui.Labelled{Files: filesNamed("cat/1.png", class+"/2.png"), To: "save"})
		v.deliver()
		v.expect("notices", "“"+class+"” cannot name a class")
		if take[ui.Pack](v) != nil {
			t.Errorf("the class %q is saved", class)
		}
	}
}

func TestOpenPicturesGoToTheClassesOfTheirFolders(t *testing.T) {
	v := open(t, "yours")
	v.send(ui.Opened{Files: filesNamed("pets/cat/images/1.JPG", "2.png", "notes.csv")})
	v.press("yours-training", "Label the open pictures (2)")
	if got := namesOf(one[ui.Take](v).Files); !slices.Equal(got, []string{"cat/1.JPG", "2.png"}) {
		t.Errorf("the album is given %q", got)
	}
}
