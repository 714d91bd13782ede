//go:build !js

package chapters

import (
	"slices"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/network"
	"example.com/polylab/ui/figure"
)

// Wherever a figure has the control, each named activation is on its menu with a label, and gives true sentences.
func TestEveryActivationWorksInEveryChapter(t *testing.T) {
	book := englishBook(t)
	for _, chapter := range All() {
		_, l, _ := experiments.All().Open(chapter.Name)
		menu, err := l.Spec.Param("activation")
		if err != nil {
			continue
		}
		s := newStudio(t, book, chapter.Name, audits[chapter.Name])
		for _, name := range network.ActivationNames() {
			t.Run(chapter.Name+"/"+name, func(t *testing.T) {
				if !slices.Contains(menu.Choices, name) || book.In(chapter.Name).Choice("activation", name) == name {
					t.Error("it is not on the menu, or has no label")
				}
				if !testing.Short() {
					s.auditActivation(t, chapter, name)
				}
			})
		}
	}
}

func (s studio) auditActivation(t *testing.T, chapter figure.Chapter, name string) {
	for _, f := range chapter.Figures {
		if !slices.Contains(slices.Concat(f.Controls, f.More), "activation") {
			continue
		}
		l, err := s.base.Apply(s.small + "&activation=" + name + "&figure=" + f.Name)
		if err != nil {
			t.Fatal(err)
		}
		d, err := s.draw(t, f, l)
		if err != nil {
			t.Fatalf("%s: %v", l, err)
		}
		s.hold(f, d)
	}
}
