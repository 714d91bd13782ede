package cli

import (
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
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

func TestTheAnswerKey(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	runs := map[string]outcome{}
	for _, key := range inTeaching(t, "(?m)^\\| \\d+ \\| `(.*)` \\| (.*) \\| (.*) \\| (.*) \\| (.*) \\|$") {
		link, tableName, conditions, column, answer := key[1], key[2], strings.Fields(key[3]), key[4], key[5]
		if _, ran := runs[link]; !ran {
			runs[link] = call("run", link, "--table", tableName)
		}
		got := math.NaN()
		for row, cell := range slices.Backward(runs[link].column(t, column)) {
			if !slices.ContainsFunc(conditions, func(condition string) bool {
				name, value, _ := strings.Cut(condition, "=")
				return runs[link].column(t, name)[row] != value
			}) {
				got, _ = strconv.ParseFloat(cell, 64)
			}
		}
		_, decimals, _ := strings.Cut(answer, ".")
		if strconv.FormatFloat(got, 'f', len(decimals), 64) != answer {
			t.Errorf("%s gives %s = %v where %v; the key says %s", link, column, got, conditions, answer)
		}
	}
}
