//go:build !js

package lesson_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/ui/chapters"
	"example.com/polylab/ui/lesson"
)

func TestEveryBuiltInSlideOpensAlikeInEveryLanguage(t *testing.T) {
	specs, all := experiments.All().Specs(), chapters.All()
	links := func(file string) (links []string) {
		text, _ := os.ReadFile(file)
		l, err := lesson.Parse(string(text))
		if err != nil || l.Cover.Title == "" {
			t.Fatalf("%s has no title, or %v", file, err)
		}
		for i, s := range l.Slides {
			if _, err := s.Open(specs, all); err != nil || s.Title == "" || s.Question == "" {
				t.Errorf("slide %d of %s lacks a title or a question, or %v", i+1, file, err)
			}
			links = append(links, s.Link)
		}
		return links
	}
	languages, _ := os.ReadDir("../../public/lang")
	for _, name := range lesson.BuiltIn {
		english := links("../../public/lessons/en/" + name + ".md")
		for _, language := range languages {
			file := filepath.Join("../../public/lessons", language.Name(), name+".md")
			if language.IsDir() && !slices.Equal(links(file), english) {
				t.Errorf("%s has other links than the English", file)
			}
		}
	}
}
