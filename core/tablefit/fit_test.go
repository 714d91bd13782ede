package tablefit

import (
	"fmt"
	"math"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/seeded"
)

func quiet(float64) error { return nil }

func choose(text, target string, inputs ...string) (*Problem, error) {
	table, err := Read(userfile.InMemory("table.csv", []byte(text)), sheet.Unknown)
	if err != nil {
		return nil, err
	}
	return table.Choose(target, inputs)
}

func fit(t testing.TB, text, target string, degree int) (*Problem, Fit) {
	t.Helper()
	p, err := choose(text, target)
	if err != nil {
		t.Fatal(err)
	}
	h, err := p.Fit(degree, quiet)
	if err != nil {
		t.Fatal(err)
	}
	return p, h
}

// rowsOf writes a table with no header, whose last column is the target.
func rowsOf(n int, row func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(row(i) + "\n")
	}
	return text.String()
}

// exactFit solves the normal equations of a table's decimals in rationals.
func exactFit(text string, monomials []poly.Monomial) []float64 {
	n := len(monomials)
	system := make([][]big.Rat, n)
	for j := range system {
		system[j] = make([]big.Rat, n+1)
	}
	for line := range strings.Lines(text) {
		var cells, xi []*big.Rat
		for cell := range strings.SplitSeq(strings.TrimSpace(line), ",") {
			value, _ := new(big.Rat).SetString(cell)
			cells = append(cells, value)
		}
		for _, alpha := range monomials {
			term := big.NewRat(1, 1)
			for i, power := range alpha {
				for range power {
					term.Mul(term, cells[i])
				}
			}
			xi = append(xi, term)
		}
		for j := range system {
			for k, value := range append(xi, cells[len(cells)-1]) {
				system[j][k].Add(&system[j][k], new(big.Rat).Mul(xi[j], value))
			}
		}
	}
	for j := range system {
		for i := range system {
			ratio := new(big.Rat).Quo(&system[i][j], &system[j][j])
			for k := j; k <= n && i != j; k++ {
				system[i][k].Sub(&system[i][k], new(big.Rat).Mul(ratio, &system[j][k]))
			}
		}
	}
	q := make([]float64, n)
	for j := range q {
		q[j], _ = new(big.Rat).Quo(&system[j][n], &system[j][j]).Float64()
	}
	return q
}

func TestBadlyConditionedFitsAgainstRationals(t *testing.T) {
	random := seeded.New(1)
	for name, c := range map[string]struct {
		degree, digits int
		row            func(i int) string
	}{
		"far from 0": {10, 14, func(int) string { return fmt.Sprintf("%.6f,%.4f", -9+6*random.Float64(), random.Float64()) }},
		"years":      {10, 14, func(i int) string { return fmt.Sprintf("%d,%.2f", 1980+i, math.Sqrt(float64(i))+random.Float64()) }},
		"timestamps": {8, 14, func(i int) string { return fmt.Sprintf("%.1f,%.2f", 1.7e9+0.1*float64(i), random.Float64()) }},
		"decades":    {10, 12, func(i int) string { return fmt.Sprintf("%.4g,%.3f", math.Pow(1.4, float64(i)), random.Float64()) }},
		"an outlier": {10, 12, func(i int) string { return fmt.Sprintf("%d,%.3f", i+i/39*10000, random.Float64()) }},
		"all ones": {10, 7, func(i int) string { // seven digits is what we promise of any fit up to degree 10
			sum, x := new(big.Int), big.NewInt(int64(i+20))
			for range 11 {
				sum.Mul(sum, x).Add(sum, big.NewInt(1))
			}
			return fmt.Sprint(x, ",", sum)
		}},
		"nearly parallel": {4, 12, func(int) string {
			x := 100 + 10*random.Float64()
			return fmt.Sprintf("%.2f,%.2f,%.2f", x, x+0.1*random.Float64(), random.Float64())
		}},
	} {
		text := rowsOf(40, c.row)
		_, h := fit(t, text, fmt.Sprint(strings.Count(c.row(0), ",")+1), c.degree)
		if h.Rank != len(h.Monomials) || !h.Settled {
			t.Errorf("%s: rank %d, settled %v", name, h.Rank, h.Settled)
		}
		for k, want := range exactFit(text, h.Monomials) {
			if got := h.Coefficients[k]; !(math.Abs(got-want) <= math.Pow10(-c.digits)*math.Abs(want)) {
				t.Errorf("%s: coefficient %d is %v, want %v", name, k, got, want)
			}
		}
	}
}

func TestYieldComesOutExactly(t *testing.T) {
	text, err := os.ReadFile("../../testdata/inputs/yield.csv")
	if err != nil {
		t.Fatal(err)
	}
	_, h := fit(t, string(text), " yield", 3)
	if want := []float64{5, 2, -3, 0, 0.25, 0, 0, 0, 0, 0}; !slices.Equal(h.Coefficients, want) || !slices.Equal(h.Predicted, h.Actual) {
		t.Errorf("got %v, want %v", h.Coefficients, want)
	}
}

func TestDependentTermsGetZero(t *testing.T) {
	// The second column is the first in Fahrenheit, the third is 0 or 1, the fourth constant.
	text := "c,f,on,k,y\n" + rowsOf(300, func(i int) string {
		c, on := float64(i%23)/10, float64(i%2)
		return fmt.Sprintf("%.1f,%.2f,%g,7,%.2f", c, 32+1.8*c, on, 1+c*c+3*c*on)
	})
	p, h := fit(t, text, "y", 2)
	if want := []float64{1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 0, 0, 0, 0, 0}; h.Rank != 5 || !slices.Equal(h.Coefficients, want) {
		t.Errorf("rank %d, coefficients %v; want 5, %v", h.Rank, h.Coefficients, want)
	}
	if p.Columns[3].Role != Constant {
		t.Errorf("columns %v", p.Columns)
	}
	if _, h := fit(t, "x,y\n1,2\n2,5\n3,10\n", "y", 6); h.Rank != 3 || !slices.Equal(h.Coefficients, []float64{1, 0, 1, 0, 0, 0, 0}) {
		t.Errorf("three rows: rank %d, coefficients %v", h.Rank, h.Coefficients)
	}
}

func TestWhatIsLeftOut(t *testing.T) {
	p, h := fit(t, ",town,x,blank,y\n0,Ayr,1,,3\n1,Ely,,,9\n2,Rye,2,,5\n3,Wye,3,,n/a\n4,Par,4,,9\n,Total,10,,26\n", "y", 1)
	want := []Column{{"column1", Index}, {"town", Text}, {"x", Input}, {"blank", Empty}, {"y", Target}}
	if p.LeftOut != 2 || !slices.Equal(p.Totals, []int{7}) || !slices.Equal(h.Lines, []float64{2, 4, 6}) || !slices.Equal(h.Coefficients, []float64{1, 2}) {
		t.Errorf("left out %d and %v, fitted %v as %v", p.LeftOut, p.Totals, h.Lines, h.Coefficients)
	}
	if !slices.Equal(p.Columns, want) {
		t.Errorf("columns %v, want %v", p.Columns, want)
	}
}

func TestSummaryRowsAreLeftOutButNamesAreNot(t *testing.T) {
	const text = "name,x,y\nAl,1,3\nBo,2,5\nMax,4,9\n"
	for summary, want := range map[string][]int{"": nil, "Mean,2.3,5.7\nStd dev,1.5,3.1\nMin,1,3\nMax,4,9\n": {5, 6, 7, 8}, "St. Dev.,1.5,3.1\n": {5}} {
		if p, h := fit(t, text+summary, "y", 1); !slices.Equal(p.Totals, want) || p.Rows() != 3 || !slices.Equal(h.Coefficients, []float64{1, 2}) {
			t.Errorf("%q: left out %v, and fitted %v", summary, p.Totals, h.Coefficients)
		}
	}
}

func TestRefusals(t *testing.T) {
	const text = "name,a,b,y\nAl,1,2,3\nBo,2,oops,4\nCy,3,5,9\n"
	for want, target := range map[string]string{
		`line 3, column "b": "oops" is not a number`: "y",
		"the usable columns are a, b, y":             "z",
		`"name" holds text`:                          "name",
	} {
		if _, err := choose(text, target); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := choose(text, "y", "a"); err != nil {
		t.Errorf("a bad cell in an unused column: %v", err)
	}
	for text, want := range map[string]string{
		"a,b,c,y\n1,2,3,4\n": "5456 monomials, and the limit is 2000",
		"x,y\n1e90,1\n2e90,3\n4e90,2\n" + rowsOf(9, func(i int) string { return fmt.Sprint(i+5, "e90,1") }): "too large or too small",
	} {
		p, _ := choose(text, "y")
		if _, err := p.Fit(30, quiet); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCrossValidationAgainstPlainTOLS(t *testing.T) {
	const n, seed = 700, 3
	random := seeded.New(2)
	x, y := mat.NewDense(n, 2, nil), make([]float64, n)
	p, _ := choose(rowsOf(n, func(i int) string {
		x.SetRow(i, []float64{random.NormFloat64(), random.Float64()})
		y[i] = math.Sin(x.At(i, 0)+x.At(i, 1)) + random.NormFloat64()/10
		return fmt.Sprintf("%v,%v,%v", x.At(i, 0), x.At(i, 1), y[i])
	}), "3")
	scores, err := p.CrossValidate(4, seed, quiet)
	if err != nil {
		t.Fatal(err)
	}
	places := seeded.New(seed).Perm(n)
	for _, score := range scores {
		want := 0.0
		for out := range Folds {
			var inputs, labels []float64
			for i, place := range places {
				if place%Folds != out {
					inputs, labels = append(inputs, x.RawRowView(i)...), append(labels, y[i])
				}
			}
			h := poly.TOLS(mat.NewDense(len(labels), 2, inputs), labels, score.Degree, poly.Infinite, poly.Options{})
			for i, predicted := range h.Predict(x) {
				if places[i]%Folds == out {
					want += (predicted - y[i]) * (predicted - y[i]) / n / stat.PopVariance(y, nil)
				}
			}
		}
		h, _ := p.Fit(score.Degree, quiet)
		if math.Abs(score.Validated/want-1) > 1e-9 || math.Abs(score.Train/h.Error-1) > 1e-9 || score.Rank != h.Rank {
			t.Errorf("%+v; want errors %v and %v", score, h.Error, want)
		}
	}
}

func FuzzFit(f *testing.F) {
	f.Add("x,y\n1,2\n2,5\n3,10\n", uint8(2))
	f.Add("a;y;t\n1,5;2;u\n;3;v\n1e9;0,1;w\nTotal;5;\n", uint8(5))
	f.Fuzz(func(t *testing.T, text string, degree uint8) {
		p, err := choose(text, "2")
		if err != nil || p.Monomials(int(degree%12)) > 100 {
			return
		}
		h, err := p.Fit(int(degree%12), quiet)
		if err != nil {
			return
		}
		if _, err := p.CrossValidate(int(degree%12), 1, quiet); err != nil {
			t.Error(err)
		}
		if slices.ContainsFunc(slices.Concat(h.Coefficients, h.Predicted), func(v float64) bool { return v-v != 0 }) || h.Rank > p.Rows() {
			t.Errorf("%+v", h)
		}
	})
}

func BenchmarkFit(b *testing.B) {
	for _, rows := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(rows, "rows"), func(b *testing.B) {
			random := seeded.New(1)
			text := rowsOf(rows, func(int) string {
				return fmt.Sprintf("%.2f,%.3f,%.1f,%.4f", 90*random.Float64(), random.Float64(), 1e3*random.Float64(), random.NormFloat64())
			})
			b.ReportAllocs()
			for b.Loop() {
				fit(b, text, "4", 3)
			}
		})
	}
}
