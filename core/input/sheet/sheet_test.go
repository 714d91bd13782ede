package sheet

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
)

// numbers reads the numeric columns of a sheet as "names: row; row".
func numbers(text io.Reader, mark Mark) (string, error) {
	r, err := NewReader(text, mark)
	if err != nil {
		return "", err
	}
	var names, rows []string
	for _, column := range r.Columns {
		if column.Numeric {
			names = append(names, column.Name)
		}
	}
	for {
		row, err := r.Next()
		if errors.Is(err, io.EOF) {
			return strings.Join(names, " ") + ": " + strings.Join(rows, "; "), nil
		} else if err != nil {
			return "", err
		}
		var values []string
		for c, column := range r.Columns {
			if !column.Numeric {
				continue
			}
			if Missing(row.Cells[c]) {
				values = append(values, "_")
				continue
			}
			v, err := r.Float(row, c)
			if err != nil {
				return "", err
			}
			if p, _, _ := r.Precise(row, c); !(math.Abs(p.Hi-v) <= 3e-16*math.Abs(v)) {
				panic(fmt.Sprintf("%q is %v, but precisely %v", row.Cells[c], v, p))
			}
			values = append(values, fmt.Sprint(v))
		}
		rows = append(rows, strings.Join(values, " "))
	}
}

func asUTF16(text string) string {
	out := []byte{0xff, 0xfe}
	for _, u := range utf16.Encode([]rune(text)) {
		out = append(out, byte(u), byte(u>>8))
	}
	return string(out)
}

var sameSheet = map[string]string{
	"clean":                "x,y\n1.5,-2000\n3,4\n",
	"Windows":              "\ufeffx,y\r\n1.5,-2000\r\n3,4",
	"old Mac":              "x,y\r1.5,-2000\r3,4\r",
	"UTF-16":               asUTF16("x\ty\r\n1.5\t-2000\r\n3\t4\r\n"),
	"decimal commas":       "x;y\n1,5;-2000\n3;4\n",
	"quoted commas":        "x,y\n\"1,5\",-2000\n3,4\n",
	"thousands commas":     "x,y\n1.5,\"-2,000\"\n3,4\n",
	"thousands points":     "x;y\n1,5;-2.000\n3;4\n",
	"thousands spaces":     "x;y\n1,5;-2\u202f000\n3;4\n",
	"Swiss":                "x;y\n1.5;-2’000.00\n3;4\n",
	"aligned":              "  x      y\n1.5  -2000\n  3\t4 \n",
	"commented header":     "# x y\n1.5 -2000\n3 4\n",
	"among comments":       "# Weir readings\n# x y\n# all checked\n# Taken by hand.\n1.5 -2000\n3 4\n",
	"comment and units":    "#x y\n#kg m/s\n1.5 -2000\n3 4\n",
	"comment of two words": "# spring test\n# x y\n1.5 -2000\n3 4\n",
	"comment with commas":  "# x,y\n1.5,-2000\n3,4\n",
	"comment below":        "x,y\n# first run, cold\n1.5,-2000\n3,4\n",
	"long title":           "Readings of the weir\nx y\n1.5 -2000\n3 4\n",
	"bars":                 "| x | y |\n|---|---|\n| 1.5 | -2000 |\n| 3 | 4 |\n",
	"padded":               "\"x\" , \"y\" \n 1.5 ,\t\"-2000\" \n3, 4\n",
	"empty rows":           "\n\nx,y,\n,,\n1.5,-2000,\n  \n3,4,\n,,\n",
	"title":                "Trial 7,\n,\nx,y\n1.5,-2000\n3,4\n",
	"title with a comma":   "Heights, by age\nx,y\n1.5,-2000\n3,4\n",
	"details":              "# Exported: 2020-01-01\nSamples,2\nx,y\n1.5,-2000\n3,4\n",
	"units":                "x,y\nkg,m/s\n1.5,-2000\n3,4\n",
	"sep line":             "sep=;\nx;y\n1,5;-2000\n3;4\n",
	"fenced":               "```csv\nx,y\n1.5,-2000\n3,4\n```\n",
	"footnote":             "x,y\n1.5,-2000\n# checked\n3,4\n\nSource: a survey\n",
	"repeated header":      "x,y\n1.5,-2000\nx,y\n3,4\n",
	"exponents":            "x,y\n15E-1,-2.0e+03\n+3.,.4D1\n",
	"accounts":             "x,y\n$1.50,(2000)\n$3,4\n",
	"typography":           "x,y\n１.５,−2000\n3,4\n",
	"trailing minus":       "x,y\n1.5 kg,2000-\n3 kg,4\n",
	"remarks":              "x,y,remark\n1.5,-2000,\"a;\n\"\"b\"\", c\"\n3,4\n",
	"spaces and commas":    "x y\n1,5 -2000\n3,0 4\n",
	"addresses":            "place,x,y\nFlat 1234 5678 Long Road,1.5,-2000\nUnit 9012 3456 Lane,3,4\n",
	"dates":                "when,x,y\n2020-01-01 10:30:00,1.5,-2000\n2020-01-02 11:45:10,3,4\n",
}

func TestEveryWayOfSavingGivesTheSameNumbers(t *testing.T) {
	for name, text := range sameSheet {
		got, err := numbers(iotest.OneByteReader(strings.NewReader(text)), Unknown)
		if want := "x y: 1.5 -2000; 3 4"; got != want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestHeadersGapsAndMarks(t *testing.T) {
	for _, c := range []struct {
		text string
		mark Mark
		want string
	}{
		{"1,2\n3,4\n", Unknown, "column1 column2: 1 2; 3 4"},
		{"A title\n1,2\n3,4\n", Unknown, "column1 column2: 1 2; 3 4"},
		{"1,,\n3,4,5\n6,7,8\n", Unknown, "column1 column2 column3: 1 _ _; 3 4 5; 6 7 8"},
		{"a,b,c\nNA,,1\n3,4,5\n6,7,8\n", Unknown, "a b c: _ _ 1; 3 4 5; 6 7 8"},
		{"y,2019,2020\n3,4,5\n6,7,8\n", Unknown, "y 2019 2020: 3 4 5; 6 7 8"},
		{"a,a,\n3,4,5\n", Unknown, "a a (2) column3: 3 4 5"},
		{"a,b\n1.234,2\n", Unknown, "a b: 1.234 2"},
		{"a;b\n1.234;2\n", Comma, "a b: 1234 2"},
		{"a;b\n1.234;2\n", Point, "a b: 1.234 2"},
		{"a;b\n1.234;2,5\n0.5;1,234\n", Unknown, "a b: 1.234 2.5; 0.5 1.234"},
		{"a;b\n12,34,567;1\n", Unknown, "a b: 1.234567e+06 1"},
	} {
		if got, err := numbers(strings.NewReader(c.text), c.mark); got != c.want {
			t.Errorf("%q: got %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}

func TestNumbersAndCommentsAsHeaders(t *testing.T) {
	const three, none = "85,44,173\n36,77,190\n75,78,231\n23,41,105\n", "column1 column2 column3"
	spaced, placed := strings.ReplaceAll(three, ",", " "), "A,85,44\nB,36,77\nC,75,78\n"
	for _, c := range []struct {
		text, names string
		rows        int
	}{
		{"2020,2021,2022\n" + three, "2020 2021 2022", 4},
		{"Source,A bank,\n2010,2000,1995\n" + three, "2010 2000 1995", 4},
		{"2022,2019,2020\n" + three, "2022 2019 2020", 4},
		{"Country,2020,2021\n" + placed, "2020 2021", 3},
		{",1990,2005\nA,1500,2500\nB,2700,900\n", "1990 2005", 2},
		{"Country,Births,Deaths\nA,2020,2021\n" + placed, "Births Deaths", 4},
		{"Country,Births,Deaths\n,2020,2021\n" + placed, "Births Deaths", 3},
		{"2020,2021,2022\n1500,2500,1700\n2700,900,3100\n1200,2300,800\n", "2020 2021 2022", 3},
		{"400,450,500\n" + three, "400 450 500", 4},
		{"5mg,10mg,15mg\n" + three, "5mg 10mg 15mg", 4},
		{"0,1,2\n0.3,1.9,4.1\n0.7,0.2,1.5\n0.1,1.4,2.2\n0.9,0.6,0.3\n", "0 1 2", 4},
		{",0,1\n0,3,1\n1,0,2\n", "column1 0 1", 2},
		{"1,2,3,4,5,6\n3,1,5,4,2,5\n4,4,2,2,5,1\n", "1 2 3 4 5 6", 2},

		{"1,2,3\n2,4,6\n3,6,9\n4,8,12\n", none, 4},
		{"1,2,3\n4,1,5\n2,2,3\n5,3,1\n", none, 4},
		{"0,1,2\n0.1,1.1,2.3\n0.2,1.2,2.7\n0.3,1.4,3.2\n0.4,1.5,3.8\n", none, 5},
		{"1990,1995,2000\n1971,1984,2003\n1962,1990,1999\n", none, 3},
		{"2020,44,173\n2021,77,190\n2022,78,231\n", none, 3},
		{"900,1000,5000\n" + three, none, 5},

		{"# Weir readings\n# hour depth flow\n# all gauges checked\n" + spaced, "hour depth flow", 4},
		{"# hour depth flow\n# gauges read twice\n" + spaced, none, 4},
		{"# flow against depth\n" + spaced, none, 4},
		{"# Weir readings\n" + spaced, none, 4},
		{"# depth flow\n" + spaced, none, 4},
		{"# flow depth hour gauge\n" + spaced, none, 4},
		{"# Weir readings, north gauge, second week\n" + three, none, 4},
		{"# t (s) depth (m) flow\n" + spaced, "t (s) depth (m) flow", 4},
		{"Air temp depth flow\n" + spaced, none, 4},
		{"#,x,y\n" + three, "# x y", 4},
		{"\"x\" \"y\"\n\"1\" 5 7\n\"2\" 3 4\n", "column1 x y", 2},
	} {
		got, err := numbers(strings.NewReader(c.text), Unknown)
		if !strings.HasPrefix(got, c.names+": ") || strings.Count(got, ";")+1 != c.rows {
			t.Errorf("%q: got %q, %v; want %d rows under %q", c.text, got, err, c.rows, c.names)
		}
	}
}

func TestAccentsInEveryEncoding(t *testing.T) {
	const text, want = "Años;Größe é\n1;15,5 €\n", "Años Größe é: 1 15.5"
	for name, saved := range map[string]string{
		"UTF-8":        text,
		"late UTF-8":   strings.Repeat("# "+strings.Repeat("note ", 400)+"\n", 900) + text,
		"UTF-16":       asUTF16(text),
		"Windows-1252": "A\xf1os;Gr\xf6\xdfe \xe9\r\n1;15,5\xa0\x80",
	} {
		if got, err := numbers(strings.NewReader(saved), Unknown); got != want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
		}
	}
	for _, minus := range []string{"–", "\x96"} {
		got, err := numbers(strings.NewReader(strings.Repeat("1,2"+strings.Repeat(" ", 1000)+"\n", 5000)+"3,"+minus+"4"), Unknown)
		if !strings.HasSuffix(got, "; 3 -4") {
			t.Errorf("%q after 5 MB: %v", minus, err)
		}
	}
}

func TestDoubtIsAnErrorThatNamesThePlace(t *testing.T) {
	long := "a;b\n" + strings.Repeat("1.234;0,5\n", headLines)
	for text, want := range map[string]string{
		"":                                  "empty",
		"a,b\n":                             "no rows of numbers",
		"a;b\n1.234;2\n":                    `line 2, column "a": "1.234" could have decimals or thousands`,
		"a,b\n\"1,234\",2\n":                `"1,234" could have decimals or thousands`,
		long + "1.5;2\n":                    `line 1002, column "a": "1.5" has another decimal mark`,
		"a,b\n1,5,2,5\n3,5,4,5\n":           "line 2 has 4 cells where 2 are expected",
		"a,b,c\n1,2,3\n\n4,5\n6,7,8\n":      "line 4 has 2 cells where 3 are expected",
		"a,b\nabout 1,2\n3,4\n5,6\n":        `line 2, column "a": "about 1" is not a number`,
		"a,b\n#DIV/0!,2\n3,4\n5,6\n":        `line 2, column "a": "#DIV/0!" is not a number`,
		"a,b\n1,2\n####,4\n5,6\n":           `"####" is not a number`,
		"a,b\n1,2\n3,inf\n5,6\n":            `"inf" is not a number`,
		"a,b\n1,2\n3,1e999\n":               "outside the sizes",
		"a,b\n1 kg,2\n300 g,4\n":            `line 3, column "a": "300 g" is not in the unit`,
		"a,b,c\n1,2,\"x\n3,4,y\n":           "line 2 opens a quote",
		"a,b\n1,2\nSecond trial\n3,4\n":     `line 3 has the text "Second trial"`,
		"PK\x03\x04\x00":                    "line 1 is not text",
		strings.Repeat("1,", maxColumns+1):  "more cells than the limit",
		strings.Repeat("1", maxLineBytes+1): "line 1 is longer than the limit",
	} {
		if got, err := numbers(strings.NewReader(text), Unknown); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want the error %q", Brief(text), Brief(got), err, want)
		}
	}
}

func TestPreciseKeepsThirtyDigits(t *testing.T) {
	for _, text := range []string{"0.1", "-6.860120914", "1e-90", "123456789012345678901234567890123456789012.5", "0.000000000000000000007e40"} {
		want, _ := new(big.Rat).SetString(text)
		nearest, _ := want.Float64()
		got := precise(text, nearest)
		want.Sub(want, new(big.Rat).SetFloat64(got.Hi)).Sub(want, new(big.Rat).SetFloat64(got.Lo))
		if off, _ := want.Float64(); math.Abs(off) > 1e-30*math.Abs(nearest) {
			t.Errorf("%s is off by %g", text, off)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, text := range sameSheet {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := numbers(strings.NewReader(text), Unknown); err != nil && strings.Contains(err.Error(), "\n") {
			t.Errorf("the error has several lines: %v", err)
		}
	})
}
