package cli

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// bySeed returns a column's number in each seed's first row that meets all the conditions, which are NAME=VALUE.
func (o outcome) bySeed(t *testing.T, column string, conditions []string) (numbers []float64) {
	t.Helper()
	cells, seeds := o.column(t, column), o.column(t, "seed")
	unmet := make([]bool, len(cells))
	for _, condition := range conditions {
		name, value, _ := strings.Cut(condition, "=")
		for row, cell := range o.column(t, name) {
			unmet[row] = unmet[row] || cell != value
		}
	}
	seen := map[string]bool{}
	for row, cell := range cells {
		if unmet[row] || seen[seeds[row]] {
			continue
		}
		number, err := strconv.ParseFloat(cell, 64)
		if err != nil {
			t.Fatal(err)
		}
		numbers, seen[seeds[row]] = append(numbers, number), true
	}
	return numbers
}

// TestTheHomeworkKey runs each link of the key, and checks the table under it.
func TestTheHomeworkKey(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	key, err := os.ReadFile("../../docs/homework-key.md")
	comparisons := strings.Split(string(key), "\n<")[1:]
	if len(comparisons) == 0 {
		t.Fatalf("the key has no links: %v", err)
	}
	for _, text := range comparisons {
		link, text, _ := strings.Cut(text, ">")
		_, rows, _ := strings.Cut(text, "---|\n")
		rows, _, _ = strings.Cut(rows, "\n\n")
		var run outcome
		for i, row := range strings.Split(strings.TrimSpace(rows), "\n") {
			cells := strings.Split(strings.Trim(row, "| "), " | ")
			if len(cells) != 5 {
				t.Fatalf("under %s is the row %q", link, row)
			}
			if i == 0 {
				run = call("run", link, "--table", cells[0])
			}
			numbers := run.bySeed(t, cells[2], strings.Fields(cells[1]))
			if len(numbers) < 3 || !roundsTo(slices.Min(numbers), cells[3]) || !roundsTo(slices.Max(numbers), cells[4]) {
				t.Errorf("%s gives %v, and the key says %s", link, numbers, row)
			}
		}
	}
}

func roundsTo(x float64, digits string) bool {
	_, decimals, _ := strings.Cut(digits, ".")
	return strconv.FormatFloat(x, 'f', len(decimals), 64) == digits
}
