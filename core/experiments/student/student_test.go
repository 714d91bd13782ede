package student_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/internal/labtest"
)

func medianOf(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// wantCliff checks the first table as a reader would: over all trials, fitted or not.
func wantCliff(t *testing.T, link string, count int) {
	t.Helper()
	for _, rows := range labtest.Run(t, link, "errors").Groups("width") {
		short, enough := rows.Where("samples", count-1), rows.Where("samples", count)
		if short.Len() < 5 || enough.Len() < 5 {
			t.Fatalf("%s: the sweep lacks %d or %d samples", link, count-1, count)
		}
		before, after := medianOf(short.Numbers("test_error")), medianOf(enough.Numbers("test_error"))
		if fit := medianOf(short.Numbers("train_error")); fit > 1e-20 || before < 1e-7 || after > 1e-12 {
			t.Errorf("%s, width %v: training error %g; test error %g, then %g", link, rows.Numbers("width")[0], fit, before, after)
		}
	}
}

func TestStudentCliffIsAtTheNumberOfMonomials(t *testing.T) {
	for d := 2; d <= 6; d++ {
		count := (d + 1) * (d + 2) / 2
		wantCliff(t, fmt.Sprintf("student?dim=%d&teacher=300&widths=%d,64&samples=%d,%d&seed=%d", d, d+1, count-1, count, d), count)
	}
	wantCliff(t, "student?widths=1024&samples=14,15&scale=3", 15)
	wantCliff(t, "student?widths=8&teacher=1000&scale=0.1", 15)
	wantCliff(t, "student?widths=8&activation=poly:0,1,1", 14)
	wantCliff(t, "student?widths=8&activation=poly:0,0,1", 10)
	wantCliff(t, "student?widths=16&dim=2&depth=2&samples=14,15", 15)
}

func TestStudentsThatFailAreKeptAndNotCountedAsFits(t *testing.T) {
	r, err := labtest.Try(t, "student?widths=2,8&samples=15", "errors")
	if err != nil {
		t.Fatal(err)
	}
	narrow, needed := r.Table("students").Where("width", 2), r.Table("widths").Numbers("samples_needed")
	if r.Table("errors").Len() != 10 || narrow.Where("outcome", "does not fit").Len() != 5 || slices.Min(narrow.Numbers("restarts")) == 0 {
		t.Errorf("the narrow students are %v", narrow)
	}
	if fits := r.Table("medians").Numbers("fits"); !slices.Equal(fits, []float64{0, 5}) || !math.IsNaN(needed[0]) || needed[1] != 15 {
		t.Errorf("%v fit, and they need %v samples", fits, needed)
	}
}

func TestStudentAsNarrowAsItsTeacherMostlyFits(t *testing.T) {
	for _, width := range []int{2, 4, 8} {
		m := labtest.Run(t, fmt.Sprintf("student?teacher=%d&widths=%d&samples=15&trials=10", width, width), "medians")
		if m.Numbers("fits")[0] < 5 || m.Numbers("median")[0] > 1e-12 {
			t.Errorf("width %d: %v", width, m)
		}
	}
}

func TestStudentHasNoCliffWithoutAPolynomial(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for _, activation := range []string{"relu", "sigmoid"} {
		var errors [][]float64
		for _, scale := range []string{"0.1", "3"} {
			m := labtest.Run(t, "student?widths=256&samples=14,15&activation="+activation+"&scale="+scale, "medians")
			e := m.Numbers("median")
			if slices.Min(m.Numbers("fits")) < 3 || !(e[1] > 1e-7 && e[1] > e[0]/100) {
				t.Errorf("%s at scale %s: %v", activation, scale, m)
			}
			errors = append(errors, e)
		}
		if errors[1][1] < 100*errors[0][1] {
			t.Errorf("%s: the size of the first weights should matter, but the errors are %v", activation, errors)
		}
	}
}

func TestStudentAtTheNormLimitsLearnsAReLUTeacher(t *testing.T) {
	rows := labtest.Run(t, "student?activation=relu&norms=unit&teacher=64&widths=64&samples=5,50&trials=3", "students")
	few, many := medianOf(rows.Where("samples", 5).Numbers("test_error")), medianOf(rows.Where("samples", 50).Numbers("test_error"))
	if rows.Where("outcome", "fits").Len() != 6 || slices.Max(rows.Numbers("norm")) > 1+1e-12 || many > few/5 {
		t.Errorf("got %v", rows)
	}
}

func TestStudentAdversaryWinsOnlyBelowTheCount(t *testing.T) {
	rows := labtest.Run(t, "student?samples=14,15&trials=20", "adversaries")
	short, enough := rows.Where("samples", 14), rows.Where("samples", 15)
	if short.Where("outcome", "fits").Len() != 20 || slices.Min(short.Numbers("test_error")) < 30 {
		t.Errorf("one sample short: %v", short)
	}
	if enough.Where("outcome", "fits").Len() > 0 || slices.Min(enough.Numbers("train_error")) < 1e-7 {
		t.Errorf("at the count: %v", enough)
	}
}

func TestStudentWithNonNegativeWeightsRegularizesItself(t *testing.T) {
	norms := labtest.Run(t, "student?trials=3&nu=10", "norms")
	for i, width := range norms.Numbers("width") {
		if norms.Numbers("fits")[i] != 3 || norms.Numbers("high")[i] > 1.5 || math.Abs(norms.Numbers("bound")[i]-16) > 1e-9 ||
			math.Abs(norms.Numbers("cancelling")[i]-(1+10*(width-5))) > 1e-6 {
			t.Errorf("width %v: %v", width, norms.Pick([]int{i}))
		}
	}
	if random := labtest.Run(t, "student?trials=3&directions=random", "norms").Where("width", 85); random.Numbers("fits")[0] > 0 {
		t.Errorf("without the teacher's directions the fit should be inexact: %v", random)
	}
}

func TestStudentMapsAgreeOnlyWithEnoughSamples(t *testing.T) {
	r, err := labtest.Try(t, "student?pause=0", "maps")
	if err != nil {
		t.Fatal(err)
	}
	frames := r.Table("maps").Groups("step")
	gap := func(rows *table.Table, student string) (largest float64) {
		for i, y := range rows.Numbers(student) {
			largest = max(largest, math.Abs(y-rows.Numbers("teacher")[i]))
		}
		return largest
	}
	for _, rows := range []*table.Table{frames[len(frames)-1], r.Table("coefficients").Groups("step")[len(frames)-1]} {
		if first, second := gap(rows, "first"), gap(rows, "second"); first < 1e-3 || second > 1e-8 || gap(frames[0], "second") < 1e-3 {
			t.Errorf("%s: the students are %g and %g from the teacher", rows.Name, first, second)
		}
	}
}

func TestStudentDivergenceGetsASentence(t *testing.T) {
	r, err := labtest.Try(t, "student?method=gd&rate=50&widths=8&samples=10", "errors")
	if err != nil || !strings.Contains(fmt.Sprint(r.Problems()), "5 of 5 students diverged") {
		t.Fatalf("got %v and the problems %v", err, r.Problems())
	}
	for _, e := range slices.Concat(r.Table("errors").Numbers("train_error"), r.Table("errors").Numbers("test_error")) {
		if !(e <= 1e100) {
			t.Errorf("an error is %v", e)
		}
	}
}

func TestStudentRefusesWhatIsTooLarge(t *testing.T) {
	for query, want := range map[string]string{
		"dim=50&activation=poly:1,1,1,1,1,1,1,1,1,1,1": "75,394,027,566 monomials, and the limit is 500",
		"depth=4&activation=poly:1,1,1,1,1,1":          "degree 625, and the limit is 500",
		"depth=2&widths=10000":                         "MB, and the limit is 200 MB",
		"depth=2&teacher=10000":                        "MB, and the limit is 200 MB",
		"depth=3":                                      "multiplications, and the limit is 20,000,000,000",
		"activation=wiggle":                            "not an activation",
		"activation=relu&teacher=1&depth=4&widths=2":   "nothing to learn",
	} {
		if _, err := labtest.Try(t, "student?"+query, "errors"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", query, err, want)
		}
	}
}

func TestStudentSaysHowManySamplesWereTooFew(t *testing.T) {
	widths := labtest.Run(t, "student?widths=8&samples=5,10,20,30", "widths")
	if labtest.Last(widths, "samples_too_few") != 10 || labtest.Last(widths, "samples_needed") != 20 {
		t.Errorf("got %v", widths)
	}
}

func TestStudentForeseesLongWork(t *testing.T) {
	const minute, hour = 60, 3600
	for _, c := range []struct {
		study, query string
		least, most  float64
	}{
		{"cliff", "", 0, minute / 3},
		{"cliff", "activation=relu&norms=unit&teacher=64&widths=64,256,1024&samples=3,6,10,15,30,50", 0, minute / 3},
		{"cliff", "dim=6&teacher=1000&widths=7,8,16,64&samples=27,28&trials=100", 0, minute / 2},
		{"maps", "", 0, minute / 3},
		{"adversary", "", 0, 1},
		{"cliff", "method=gd&steps=100000&widths=10000", hour, 9 * hour},
		{"maps", "method=gd&steps=100000&widths=10000&points=200", hour, 9 * hour},
		{"adversary", "activation=relu&depth=2&samples=600,700,800&trials=100", minute, hour},
	} {
		plan, err := experiments.All().PlanStudy("student?"+c.query, c.study)
		if err != nil || plan.Seconds <= c.least || plan.Seconds > c.most {
			t.Errorf("%s of %s is to take %g s: %v", c.study, c.query, plan.Seconds, err)
		}
	}
}
