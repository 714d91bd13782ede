package cli

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/ui/chapters"
	"example.com/polylab/ui/figure"
)

func TestTheTeachersLinksOpenTheirFigures(t *testing.T) {
	text, err := os.ReadFile("../../docs/teaching.md")
	matches := regexp.MustCompile("(?:8080/#|`)([a-z]+\\?[^)`]+)").FindAllStringSubmatch(string(text), -1)
	if len(matches) < 5 {
		t.Fatalf("only %d links: %v", len(matches), err)
	}
	for _, match := range matches {
		_, l, err := experiments.All().Open(match[1])
		if err != nil {
			t.Fatalf("%s: %v", match[1], err)
		}
		name := l.Values.Text("figure")
		if name != "" && !slices.ContainsFunc(chapters.All(), func(c figure.Chapter) bool {
			return c.Name == l.Spec.Name && slices.ContainsFunc(c.Figures, func(f figure.Figure) bool { return f.Name == name })
		}) {
			t.Errorf("%s opens no figure", match[1])
		}
	}
}
