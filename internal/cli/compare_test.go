package cli

import (
	"encoding/csv"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/lab/link"
)

// printedRows runs a link, and returns the filled cells of each row by their columns' names.
func printedRows(t *testing.T, text, table string) (rows []map[string]string) {
	t.Helper()
	o := call("run", text, "--table", table)
	records, err := csv.NewReader(strings.NewReader(o.out)).ReadAll()
	if o.status != 0 || err != nil {
		t.Fatalf("%s: %+v, %v", text, o, err)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(records[0])))) != len(records[0]) {
		t.Errorf("%s doubles a column: %v", text, records[0])
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, cell := range record {
			if cell != "" {
				row[records[0][i]] = cell
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func TestEachRunOfAComparisonHasThePlainLinksRows(t *testing.T) {
	for _, c := range []struct{ link, table, column string }{
		{"descent?samples=20&seed=4&compare=ridge:0;1;100&seeds=2", "sweep", "ridge"},
		{"descent?compare=ridge:0;1&seeds=2", "degrees", "ridge"}, // which uses no ridge
		{"descent?compare=degree:2;5", "degrees", "compared_degree"},
		{"descent?rows=10&draws=5&compare=seed:9;2", "ridgeless", "seed"},
		{"network?steps=20&compare=layers:8,8;32&seeds=2", "curves", "layers"},
		{"student?pause=0&steps=20&compare=activation:relu;poly:1,1,1", "frames", "activation"},
		{"spectrum?degree=2&compare=dim:1;3", "spectrum", "dim"},
	} {
		_, l, _ := experiments.All().Open(c.link)
		name, _ := l.Values.Compared()
		var want []map[string]string
		for _, run := range l.Values.Runs() {
			for _, row := range printedRows(t, link.Link{Spec: l.Spec, Values: run}.String(), c.table) {
				row[c.column] = run.Text(name)
				if l.Spec.Seeded() {
					row["seed"] = run.Text("seed")
				}
				want = append(want, row)
			}
		}
		if got := printedRows(t, c.link, c.table); len(got) == 0 || !slices.EqualFunc(got, want, maps.Equal) {
			t.Errorf("%s gives\n%v\nwant\n%v", c.link, got, want)
		}
	}
}

func TestAComparisonSavesFiguresAndNoModel(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	files := runInto(t, t.TempDir(), "train?batches=1&size=20&images=100&models=poly2&compare=filter:1;2")
	for name := range files {
		if strings.HasSuffix(name, ".safetensors") {
			t.Errorf("it saved %s", name)
		}
	}
	if !strings.Contains(files["curve.csv"], ",filter,seed\n") || !strings.Contains(files["curve.svg"], "compare=filter:1;2") {
		t.Errorf("it saved %v", slices.Sorted(maps.Keys(files)))
	}
}

func TestAComparisonsTimesAddUp(t *testing.T) {
	seconds := func(query string) float64 {
		plan, err := experiments.All().PlanTable("capacity?"+query, "widths")
		if err != nil {
			t.Fatal(err)
		}
		return plan.Seconds
	}
	one, two := seconds("steps=1000"), seconds("steps=3000")
	if got := seconds("compare=steps:1000;3000"); got != one+two {
		t.Errorf("%v and %v seconds add up to %v", one, two, got)
	}
	if got := seconds("steps=1000&compare=modulus:5;7"); got != one {
		t.Errorf("a study that needs one run of %v seconds takes %v", one, got)
	}
	call("run", "student?compare=activation:relu;rulu").wantRefusal(t, "with activation=rulu")
}
