package tablefit

import (
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/seeded"
)

func csvOf(text string) userfile.File {
	return userfile.InMemory("table.csv", []byte(strings.ReplaceAll(text, "|", "\n")))
}

func solve(o Options, text, target string, degree int) (Model, error) {
	table, err := o.Read(csvOf(text))
	if err != nil {
		return Model{}, err
	}
	p, err := table.Choose(target, nil)
	if err != nil {
		return Model{}, err
	}
	return p.Solve(degree, quiet)
}

func mustSolve(t *testing.T, text string, degree int) Model {
	t.Helper()
	m, err := solve(Options{}, text, "y", degree)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

const flats = "area,garden,y|30,no,250|42,yes,510|55,No,375|61,yes,605|70,no,450|48,no,340|83,yes,715"

func TestColumnsOfEveryKindAreFitted(t *testing.T) {
	for _, c := range []struct {
		text, want string
		options    Options
	}{
		{text: flats, want: "1 100 area 5 garden=yes 200"},
		{text: "x,garage,y|1,none,1|2,big,12|4,,4|7,big,17|9,big,19", want: "1 0 x 1 garage=big 10 garage=none 0"},
		{text: "at,y|Old town,5|Bay,1|old\u00a0 town,5|Bay,1", want: "1 1 at=Old town 4"},
		{text: "kids,y" + strings.Repeat("|0,1|1,2|3+,9", 4), want: "1 1 kids=1 1 kids=3+ 8"},
		{text: "doors,y" + strings.Repeat("|5more,9|2,1|3,2", 4), want: "1 1 doors=3 1 doors=5more 8"},
		{text: "ticket,x,y|" + rowsOf(30, func(i int) string { return fmt.Sprint([]string{"", "", "PC "}[i%3], 3000+i*i*i, ",", i, ",", 2*i) }), want: "1 0 x 2"},
		{text: "a,b,y|u,p,NA|u,p,1|v,p,3|u,q,5|v,q,7|u,p,1", want: "1 1 a=v 2 b=q 4"},
		{text: "id,name,x,y|7,Al,1,3|3,Al,2,5|9,Bo,4,9|4,Bo,8,17", want: "1 1 x 2"},
		{text: "x,kind,y|40,1Bed,170|55,1Bed,215|62,2Bath,236|71,Loft,263|88,1Bed,314|93,Studio,329", want: "1 50 x 3 kind=2Bath 0 kind=Loft 0 kind=Studio 0"},
		{text: "day,y|2024-02-28,10|2024-03-01,14|2024-03-04T12:00:00Z,21", want: "1 10 day 2"},
		{text: "day,y|28/02/2024,10|01/03/2024,14|04/03/2024,20", want: "1 10 day 2"},
		{text: "day,y|2/28/24,10|3/1/24,14|3/4/24 12:00 PM,21", want: "1 10 day 2"},
		{text: `day,y|28-Feb-24,10|"March 1, 2024",14|4 de marzo de 2024,20`, want: "1 10 day 2"},
		{text: "day,y|01/03/2024,10|02/03/2024,12|05/03/2024,18", want: "1 10 day 2", options: Options{Types: []string{"day=dmy"}}},
		{text: "n,y|1,5|2,9|3,6|1,5", want: "1 5 n=2 4 n=3 1", options: Options{Types: []string{"1=category"}}},
		{text: "Test|Results (lines 6 to 9)|B0 1.0 0.02|B1 2.0 0.01|Data: y x|3 1|5 2|7 3|9 4", want: "1 1 x 2"},
		{text: "a,b|5,y|1,3|2,5|4,9", want: "1 1 5 2", options: Options{Layout: sheet.Layout{Header: 2}}},
	} {
		m, err := solve(c.options, c.text, "y", 1)
		if err != nil {
			t.Errorf("%s: %v", c.text, err)
			continue
		}
		var got []string
		for i, term := range m.Terms().Texts("term") {
			got = append(got, fmt.Sprint(term, " ", m.Fits[0].Coefficients[i]))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.text, got, c.want)
		}
	}
}

func TestDoubtfulColumnsAreRefused(t *testing.T) {
	many := "kind,y|" + rowsOf(303, func(i int) string { return fmt.Sprint("k", i%101, ",", i*i%17) })
	for _, c := range []struct{ text, types, want string }{
		{"day,y|01/03/2024,10|02/03/2024,12|05/03/2024,18", "y=number", "day or the month first"},
		{"day,y|13/03/2024,10|03/14/2024,12|05/03/2024,18", "y=number", "line 3"},
		{"day,y|2024-03-01,about 10|2024-03-02,12|2024-03-05,18", "y=number", "not a number"},
		{"x,y|1kg,3|2kg,5|400g,9", "y=number", "unit"},
		{"x,y" + strings.Repeat("|1,1|2,2|4,9", 4) + "|l,3", "y=number", "not a number"},
		{"x,y" + strings.Repeat("|1,1|#DIV/0!,2|4,9", 4), "y=number", "not a number"},
		{"x;y" + strings.Repeat("|1.250;1|2.500;2|4;9", 4), "y=number", "decimals or thousands"},
		{many, "kind=category", "limit of 100"},
		{flats, "area=colour", "no column's type"},
	} {
		if _, err := solve(Options{Types: []string{c.types}}, c.text, "y", 1); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestIndicatorsHaveNoPowersOrProductsWithinAColumn(t *testing.T) {
	m := mustSolve(t, "c,x,y|"+rowsOf(30, func(i int) string { return fmt.Sprintf("%c,%d,%d", 'a'+i%3, i, i*i*7%23) }), 2)
	want := []string{"1", "c=b", "c=c", "x", "c=b*x", "c=c*x", "x^2"}
	if got := m.Terms().Texts("term"); !slices.Equal(got, want) || m.Monomials(2) != 7 || m.Fits[0].Rank != 7 {
		t.Errorf("terms %v, of which %g are counted", got, m.Monomials(2))
	}
}

func TestNewRowsArePredicted(t *testing.T) {
	m := mustSolve(t, "x,y|1,2|2,5|2.5,|3,10|4,17|6,", 2)
	if got := m.Predictions().Numbers("predicted"); !slices.Equal(got, []float64{2, 5, 7.25, 10, 17, 37}) {
		t.Errorf("predicted %v", got)
	}
	m = mustSolve(t, flats, 1)
	got, err := m.Predict(csvOf("Garden,area|YES,40|no,100|shared,50"), sheet.Unknown)
	if want := "[{2  500  } {3  600 area } {4  NaN  garden}]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, %v", got, err)
	}
	if typed := m.PredictTyped([]string{"40,5", "yes"}, sheet.Unknown); typed.Predicted != 502.5 {
		t.Errorf("got %v", typed)
	}
	m = mustSolve(t, "day,y|28/02/2024,10|01/03/2024,14|04/03/2024,20", 1)
	if got, err = m.Predict(csvOf("day|05/03/2024"), sheet.Unknown); len(got) != 1 || got[0].Predicted != 22 {
		t.Errorf("got %v, %v", got, err)
	}
}

// rings has a class inside a circle, and two outside it.
func rings() string {
	random := seeded.New(3)
	return "u,v,y|" + rowsOf(200, func(int) string {
		u, v, class := random.NormFloat64(), random.NormFloat64(), "in"
		if u*u+v*v > 1 {
			class = map[bool]string{true: "east", false: "west"}[u > 0]
		}
		return fmt.Sprint(u, ",", v, ",", class)
	})
}

func TestClassesAgreeWithAPlainLeastSquares(t *testing.T) {
	m := mustSolve(t, rings(), 2)
	points, classes := m.Sample(m.Rows())
	terms := func(row int) []float64 {
		u, v := points[row][0], points[row][1]
		return []float64{1, u, v, u * u, u * v, v * v}
	}
	wrong := 0.0
	for _, fold := range m.deal(1) {
		x, y := mat.NewDense(m.Rows(), 6, nil), mat.NewDense(m.Rows(), 3, nil)
		for row := range points {
			if !slices.Contains(fold, int32(row)) {
				x.SetRow(row, terms(row))
				y.Set(row, int(classes[row]), 1)
			}
		}
		var q, scores mat.Dense
		if err := q.Solve(x, y); err != nil {
			t.Fatal(err)
		}
		for _, row := range fold {
			scores.Mul(mat.NewDense(1, 6, terms(int(row))), &q)
			if floats.MaxIdx(scores.RawRowView(0)) != int(classes[row]) {
				wrong++
			}
		}
	}
	scores, err := m.CrossValidate(2, 1, quiet)
	if err != nil || math.Abs(scores[1].Validated-wrong/200) > 1e-12 {
		t.Errorf("got %v, %v; want %g", scores, err, wrong/200)
	}
}

func TestANetworkLearnsWhatALineCannot(t *testing.T) {
	wave := "x,y|" + rowsOf(200, func(i int) string { return fmt.Sprint(1000+i, ",", 50*math.Cos(float64(i)/32)) })
	for _, text := range []string{wave, rings()} {
		m := mustSolve(t, text, 1)
		scores, _ := m.CrossValidate(1, 1, quiet)
		compared, err := m.Compare(scores[0], 1, quiet)
		if err != nil {
			t.Fatal(err)
		}
		if e := compared.Numbers("validated_error"); e[1] > 0.08 || e[0] < 2*e[1] {
			t.Errorf("errors %v", e)
		}
	}
}

func TestSpreadsheetFormulas(t *testing.T) {
	for text, want := range map[string]string{
		flats:                                        `=100+5*A2+200*(LOWER(TRIM(B2))="yes")`,
		"Rates,|,|r,y|1%,9|2%,7|5%,1":                `=11-2*(100*VALUE(A4))`,
		"w,y|1 kg,3|2 kg,5|7 kg,15":                  `=1+2*VALUE(SUBSTITUTE(A2,"kg",""))`,
		"b,y|TRUE,3|FALSE,1|TRUE,3|FALSE,1":          `=1+2*OR(LOWER(TRIM(A2))="true",LOWER(TRIM(A2))="1",LOWER(TRIM(A2))="1.0")`,
		"x,y|1,1970-01-03|2,1970-01-05|4,1970-01-09": `=2*A2+DATE(1970,1,1)`,
		"x,y|0,a|1,b|0,a|1,b":                        `=IF(1*A2>0.5,"b","a")`,
		"x,y|0,a|0,a|1,b|1,b|1,c|1,c":                `=INDEX({"a","b","c"},1,MATCH(MAX({1,0,0}+{-1,0.5,0.5}*A2),{1,0,0}+{-1,0.5,0.5}*A2,0))`,
	} {
		if got := mustSolve(t, text, 1).Spreadsheet(); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestTheUsualTarget(t *testing.T) {
	const rows, words = "|1,5,a|2,3,b|4,8,a|9,2,b|3,3,a", "|x,foul,bad|b,none,none|x,none,none|b,foul,bad|x,none,none|b,foul,bad"
	for text, want := range map[string]string{
		"u,v,Species" + rows:    "Species [a b] 5",
		"u,v,region" + rows:     "v [] 5",
		"cap,odor,harm" + words: "harm [bad none] 6",
		"Mushrooms of 2024,,|cap,odor,harm" + words + "|Source: a survey": "harm [bad none] 6",
		strings.ReplaceAll("|cap,odor,harm"+words, "|", "|,,"):            "harm [bad none] 6",
		"# Rows: 6|cap,odor,harm" + words:                                 "harm [bad none] 6",
		strings.ReplaceAll(words[1:], ",", ";"):                           "column3 [bad none] 6",
	} {
		m, err := solve(Options{}, text, "", 1)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := fmt.Sprint(m.Target, " ", m.Classes, " ", m.Rows()); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	if _, err := solve(Options{}, "Dear all, hello|Here it is, at last|Thanks, and goodbye|Yours, Al", "", 1); err == nil {
		t.Error("prose was fitted")
	}
}

func TestPredictionsKeepTheFittedUnit(t *testing.T) {
	m := mustSolve(t, "w,y|1 kg,3|2 kg,5|7 kg,15", 1)
	if typed := m.PredictTyped([]string{"4 kg"}, sheet.Unknown); typed.Predicted != 9 {
		t.Errorf("got %v", typed)
	}
	if got, err := m.Predict(csvOf("w|400 g|300 g"), sheet.Unknown); err == nil || !strings.Contains(err.Error(), "another unit") {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestFormulasGiveThePredictions(t *testing.T) {
	python, err := exec.LookPath("python3")
	if err != nil {
		t.Skip(err)
	}
	odd := mustSolve(t, `"a""]\ é",day,y|no,2024-03-01,1|yes,2024-03-02,13|no,2024-03-04,7|yes,2024-03-08,25`, 1)
	for program, want := range map[string]string{
		odd.Python() + `print(predict({'a"]\\ é': "Yes", "day": "2024-03-11"}))`:                                                "31.0\n",
		odd.Python() + `print(predict({'a"]\\ é': "no", "day": "2024-03-11T14:00:00+02:00"}))`:                                  "22.0\n",
		mustSolve(t, "b,r,y|true,1%,12|false,2%,4|true,5%,20|false,3%,6", 1).Python() + `print(predict({"b": 1.0, "r": "4%"}))`: "18.0\n",
		mustSolve(t, "x,y|1,2024-03-01|2,2024-03-03|4,2024-03-07", 1).Python() + `print(predict({"x": 5}))`:                     "2024-03-09 00:00:00\n",
		mustSolve(t, rings(), 2).Python() + `print(predict({"u": -2, "v": 0}))`:                                                 "west\n",
	} {
		if got, err := exec.CommandContext(t.Context(), python, "-c", program).CombinedOutput(); string(got) != want {
			t.Errorf("%s\ngives %s, %v", program, got, err)
		}
	}
}

func TestAPredictionOfZeroIsExact(t *testing.T) {
	text := "group,x,y|" + rowsOf(15, func(i int) string {
		x := i%5*(i%5) + i/5
		return fmt.Sprintf("%c,%d,%d", 'A'+i/5, x, 2*x+10*(i/5))
	})
	if got := mustSolve(t, text, 2).PredictTyped([]string{"A", "0"}, sheet.Unknown); got.Predicted != 0 {
		t.Errorf("got %v", got)
	}
}

func FuzzModel(f *testing.F) {
	f.Add(flats)
	f.Add("cap;odor;class|x;foul;bad|b;none;none|x;none;none|b;foul;bad|x;;none|b;foul;")
	f.Add("day,kids,y" + strings.Repeat("|13/1/24,0,1%|2/2/24 1:30,1,2%|1 Mar 2024,3+,9%", 4))
	f.Fuzz(func(t *testing.T, text string) {
		m, err := solve(Options{}, text, "", 1)
		if err != nil {
			return
		}
		if m.Python() == "" || m.Spreadsheet()[0] != '=' || m.Predictions().Len() < m.Rows() {
			t.Errorf("%+v", m)
		}
		if forecasts, err := m.Predict(csvOf(text), sheet.Unknown); err == nil && m.Forecasts(forecasts).Len() == 0 {
			t.Error("neither predictions nor an error")
		}
	})
}
