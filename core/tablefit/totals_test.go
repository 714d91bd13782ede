package tablefit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/seeded"
)

func totalsOf(t *testing.T, text string) []int {
	t.Helper()
	table, err := Read(userfile.InMemory("table.csv", []byte(text)), sheet.Point)
	if err != nil {
		t.Fatal(err, "\n", text)
	}
	return table.totals
}

func TestTotalsAreKnownByTheirValues(t *testing.T) {
	const shops = "Ayr,56,288\nEly,84,232\nRye,22,356\nWye,37,326\nPar,51,298\n"
	for rows, want := range map[string][]int{
		shops + "Yhteensä,250,1500\n":                                      {7},
		shops + ",,1500\n":                                                 {7},
		shops + "Kaikki,50,1500\n":                                         {7},
		shops + ",50.0,300.0\n":                                            {7},
		shops + "Total,310,1900\n":                                         {7},
		shops + "Total,60,280\n":                                           nil,
		shops + "a,250,1500\nb,50,300\nc,22,232\nd,5,5\n":                  {7, 8, 9, 10},
		shops + "a,22,232\nb,84,356\nc,250,1500\n":                         {7, 8, 9},
		shops + "Nil,0,0\nx,250,1500\n":                                    {8},
		shops + "Ely,84,232\n":                                             nil,
		"Ulm,9,382\nZug,31,338\n" + shops + "Total,250,1500\nAue,70,260\n": {9},
		"World,250,1500\n" + shops:                                         {2},
		"World,250,1500\n" + shops + "Mean,50,300\n":                       {2, 8},
		strings.Replace(shops, "R", "Sum,250,1500\nR", 1):                  {4},
		shops + "Total,250,1500\nUlm,9,382\nTotal,9,382\n":                 {7, 9},
		shops + "count,5,5\nmean,50,300\nstd,23.16,46.32\nmin,22,232\n25%,37,288\n50%,51,298\n75%,56,326\nmax,84,356\n": {
			7, 8, 9, 10, 11, 12, 13, 14,
		},
		"Ayr,56,288\nEly,84,-999\nRye,22,356\nWye,37,326\nPar,51,298\nAll,250,1268\n": {7},
	} {
		if got := totalsOf(t, "shop,price,sales\n"+rows); !slices.Equal(got, want) {
			t.Errorf("left out %v, want %v, of\n%s", got, want, rows)
		}
	}
}

func TestALabelAmongNumbersLeavesTheColumnAsItIs(t *testing.T) {
	p, h := fit(t, ",year,y\n0,2001,13\n1,2002,15\n2,2003,17\n3,2005,21\nAlle,zusammen,66\n", "y", 1)
	if p.Columns[0].Role != Index || !slices.Equal(h.Coefficients, []float64{-3989, 2}) {
		t.Errorf("columns %v, coefficients %v", p.Columns, h.Coefficients)
	}
}

// laws are ways that a column of real data goes, given the row and the column before.
var laws = []func(random *rand.Rand, i int, x float64) float64{
	func(_ *rand.Rand, i int, _ float64) float64 { return float64(i + 1) },
	func(_ *rand.Rand, i int, _ float64) float64 { return float64(250 * (i%3 + 1)) },
	func(_ *rand.Rand, i int, _ float64) float64 { return float64(i/3 + 117) },
	func(_ *rand.Rand, i int, _ float64) float64 { return float64(i) - 4 },
	func(_ *rand.Rand, i int, _ float64) float64 { return []float64{5, 10, 15, 30, 60, 120}[i%6] },
	func(_ *rand.Rand, i int, _ float64) float64 { return 137 * math.Pow(2, float64(max(i%40, 1))) },
	func(_ *rand.Rand, i int, _ float64) float64 {
		return math.Round(math.Pow(math.Phi, float64(i%40+12)) / math.Sqrt(5))
	},
	func(r *rand.Rand, _ int, _ float64) float64 { return float64(1 + r.IntN(5)) },
	func(r *rand.Rand, _ int, _ float64) float64 { return float64(r.IntN(100)) },
	func(r *rand.Rand, _ int, _ float64) float64 { return float64(r.IntN(4) / 3 * r.IntN(50)) },
	func(r *rand.Rand, _ int, _ float64) float64 { return math.Round(200+30*r.NormFloat64()) / 10 },
	func(r *rand.Rand, _ int, _ float64) float64 { return math.Round(50 * math.Exp(1.5*r.NormFloat64())) },
	func(_ *rand.Rand, _ int, x float64) float64 { return 2 * x },
	func(_ *rand.Rand, _ int, x float64) float64 { return 400 - 3*x },
	func(_ *rand.Rand, _ int, x float64) float64 { return math.Round(3141.59*x) / 1000 },
	func(_ *rand.Rand, _ int, x float64) float64 { return math.Round(1e5*math.Sin(x)) / 1e5 },
	func(_ *rand.Rand, i int, x float64) float64 { return x * float64(i/3+117) },
	func(r *rand.Rand, _ int, x float64) float64 { return 2*x + float64(r.IntN(3)) },
	nil, // the running total of the column before
}

func TestDataAreNotTakenForTotals(t *testing.T) {
	tables := 3000
	if testing.Short() {
		tables = 500
	}
	random, wrong := seeded.New(1), 0
	for range tables {
		chosen, sums := make([]int, 2+random.IntN(3)), make([]float64, 4)
		for j := range chosen {
			chosen[j] = random.IntN(len(laws))
		}
		chosen[0] = random.IntN(12)
		text := "a,b,c,d"[:2*len(chosen)-1] + "\n" + rowsOf(3+random.IntN(1<<random.IntN(7)), func(i int) string {
			var cells []string
			x := 0.0
			for j, law := range chosen {
				if sums[j] += x; laws[law] == nil {
					x = sums[j]
				} else {
					x = laws[law](random, i, x)
				}
				cells = append(cells, fmt.Sprintf("%.15g", math.Round(x*1e5)/1e5))
			}
			return strings.Join(cells, ",")
		})
		if got := totalsOf(t, text); got != nil {
			wrong++
			t.Logf("left out %v of %q", got, text[:min(len(text), 400)])
		}
	}
	if wrong > 0 {
		t.Errorf("%d of %d tables lost rows", wrong, tables)
	}
}

func TestDesignsAndSeriesAreKept(t *testing.T) {
	for _, rows := range []string{
		"1,2\n2,4\n3,6\n",
		"10,31.4\n20,62.8\n30,94.2\n60,188.4\n",
		"-1,12.25\n1,17.75\n-1,12.25\n1,17.75\n0,15\n0,15\n",
		"-2,-0.909297\n2,0.909297\n1,0.841471\n-1,-0.841471\n0,0\n",
		"377,610\n610,987\n987,1597\n1597,2584\n2584,4181\n4181,6765\n",
		"1013,517\n1013,517\n2026,1034\n4052,2068\n8104,4136\n",
		"0,0\n0,0\n0,0\n0,0\n",
		"1.13,7.9\n2.71,19.4\n3.32,31.7\n4.87,66.1\n4.87,66.1\n1.13,7.9\n",
		"Poor,1,2\nGood,5,4\nAverage,3,3\nAverage,2,4\nGood,4,5\nAverage,4,2\nPoor,2,1\nAverage,3,2\n",
	} {
		if got := totalsOf(t, rows); got != nil {
			t.Errorf("left out %v of\n%s", got, rows)
		}
	}
}

// report writes random groups of rows, and knows the lines that sum them up.
type report struct {
	random *rand.Rand
	labels int // none, names, or names but none for totals
	rows   []string
	totals []int
}

func (r *report) add(label string, cells []float64) {
	line := strings.Trim(strings.ReplaceAll(fmt.Sprintf("%.2f", cells), " ", ","), "[]")
	if r.labels > 0 {
		line = label + "," + line
	}
	r.rows = append(r.rows, line)
}

// group adds some rows, and returns their columns.
func (r *report) group(columns int) [][]float64 {
	group := make([][]float64, columns)
	for range 3 + r.random.IntN(20) {
		var cells []float64
		for j := range group {
			cells = append(cells, 20+80*r.random.Float64())
			group[j] = append(group[j], math.Round(100*cells[j])/100)
		}
		r.add(fmt.Sprintf("%c%c", 'A'+r.random.IntN(26), 'x'+r.random.IntN(3)), cells)
	}
	return group
}

func (r *report) sumUp(group [][]float64, by func(j int, numbers []float64) float64) {
	var cells []float64
	for j, numbers := range group {
		cells = append(cells, by(j, numbers))
	}
	r.add([]string{"", "Kaikki", ""}[r.labels], cells)
	r.totals = append(r.totals, len(r.rows))
}

func TestRandomTotalsAreFound(t *testing.T) {
	total := func(_ int, x []float64) float64 { return floats.Sum(x) }
	average := func(_ int, x []float64) float64 { return stat.Mean(x, nil) }
	ways := []func(int, []float64) float64{
		total, average,
		func(j int, x []float64) float64 { return []float64{total(j, x), average(j, x)}[j%2] },
		func(_ int, x []float64) float64 { return stat.StdDev(x, nil) },
	}
	layouts := map[string]func(r *report, columns int, by func(int, []float64) float64){
		"last": func(r *report, columns int, by func(int, []float64) float64) { r.sumUp(r.group(columns), by) },
		"middle": func(r *report, columns int, _ func(int, []float64) float64) {
			r.sumUp(r.group(columns), ways[r.random.IntN(3)])
			last, at := len(r.rows)-1, r.random.IntN(len(r.rows))
			r.rows[at], r.rows[last], r.totals[0] = r.rows[last], r.rows[at], at+1
		},
		"several": func(r *report, columns int, _ func(int, []float64) float64) {
			group := r.group(columns)
			r.sumUp(group, func(_ int, x []float64) float64 { return floats.Min(x) })
			r.sumUp(group, average)
			r.sumUp(group, ways[3])
			r.sumUp(group, total)
		},
		"groups": func(r *report, columns int, by func(int, []float64) float64) {
			all := make([][]float64, columns)
			for range 2 + r.random.IntN(5) {
				group := r.group(columns)
				r.sumUp(group, by)
				for j := range all {
					all[j] = append(all[j], group[j]...)
				}
			}
			r.sumUp(all, by)
		},
	}
	for name, layout := range layouts {
		const tables = 100
		random, wrong := seeded.New(2), 0
		for k := range tables {
			r := report{random: random, labels: k % 3}
			layout(&r, 2+random.IntN(3), ways[random.IntN(len(ways))])
			if random.IntN(2) == 0 {
				slices.Reverse(r.rows)
				slices.Reverse(r.totals)
				for i, line := range r.totals {
					r.totals[i] = len(r.rows) + 1 - line
				}
			}
			text := strings.Join(r.rows, "\n")
			if got := totalsOf(t, text); !slices.Equal(got, r.totals) {
				wrong++
				t.Logf("%s: left out %v, want %v, of %q", name, got, r.totals, text[:min(len(text), 300)])
			}
		}
		if wrong > tables/100 {
			t.Errorf("%s: %d of %d tables are wrong", name, wrong, tables)
		}
	}
}

func TestALongRunOfSmallGroupsKeepsInStep(t *testing.T) {
	random := seeded.New(3)
	var text strings.Builder
	var want []int
	for line := 0; line < 3000; want = append(want, line) {
		x, y := 0, 0
		for range 2 + random.IntN(6) {
			a, b := 10+random.IntN(90), 100+random.IntN(900)
			fmt.Fprintf(&text, "%d,%d\n", a, b)
			x, y, line = x+a, y+b, line+1
		}
		fmt.Fprintf(&text, "%d,%d\n", x, y)
		line++
	}
	if got := totalsOf(t, text.String()); !slices.Equal(got, want) {
		t.Errorf("found %d subtotals, want %d", len(got), len(want))
	}
}
