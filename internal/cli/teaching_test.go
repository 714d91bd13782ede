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

// inTeaching returns the matches of a pattern in the teacher's guide.
func inTeaching(t *testing.T, pattern string) [][]string {
	text, err := os.ReadFile("../../docs/teaching.md")
	matches := regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1)
	if len(matches) < 10 {
		t.Fatalf("only %d matches: %v", len(matches), err)
	}
	return matches
}

func TestTheLecturesLinksOpenTheirFigures(t *testing.T) {
	for _, match := range inTeaching(t, `\((http://[^)]*#[^)]*)\)`) {
		_, l, err := experiments.All().Open(match[1])
		if err != nil || !slices.ContainsFunc(chapters.All(), func(c figure.Chapter) bool {
			return c.Name == l.Spec.Name && slices.ContainsFunc(c.Figures, func(f figure.Figure) bool { return f.Name == l.Values.Text("figure") })
		}) {
			t.Errorf("%s opens no figure: %v", match[1], err)
		}
	}
}
