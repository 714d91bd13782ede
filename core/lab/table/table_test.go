package table_test

import (
	"bytes"
	"encoding/csv"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/lab/table"
)

func sample() *table.Table {
	return table.New("t", "=name", "x").Add("=1+1", 1000000).Add("-2", math.NaN()).Add("=1+1", -1e-27).Add("a,b", true)
}

func TestCSVIsExactAndInert(t *testing.T) {
	var got strings.Builder
	if err := sample().WriteCSV(&got); err != nil {
		t.Fatal(err)
	}
	if want := "'=name,x\n'=1+1,1000000\n-2,\n'=1+1,-1e-27\n\"a,b\",1\n"; got.String() != want {
		t.Errorf("got %q, want %q", got.String(), want)
	}
}

func TestNoSeparatorStartsAFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"a;=1+1":       "a;'=1+1",
		"a; @b;-c":     "a; '@b;'-c",
		`a;"=1+1"`:     `a;"'=1+1"`,
		"a\t+b":        "a\t'+b",
		"a\r\n=b":      "a\r\n'=b",
		"\t=b":         "'\t'=b",
		"＝b":           "'＝b",
		"a-b; c=d, é;": "a-b; c=d, é;",
		"-1.5e-7":      "-1.5e-7",
		"-Inf":         "'-Inf",
	} {
		var got strings.Builder
		if err := table.New("t", cell).Add(cell).WriteCSV(&got); err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(got.String())).ReadAll()
		want = strings.ReplaceAll(want, "\r\n", "\n") // as the reader does
		if err != nil || rows[0][0] != want || rows[1][0] != want {
			t.Errorf("%q became %q, %v; want %q", cell, rows, err, want)
		}
	}
}

func TestEncodingKeepsEveryBit(t *testing.T) {
	sent := table.Of(sample(), table.New("empty", "y")).With("scores", table.PackFloats([]float32{1.5, -2}))
	got := table.Decode(sent.Encode())
	if !bytes.Equal(got.Encode(), sent.Encode()) || !math.IsNaN(got.Table("t").Numbers("x")[1]) {
		t.Error("the tables changed")
	}
	if scores := table.UnpackFloats(got.Blobs["scores"]); !slices.Equal(scores, []float32{1.5, -2}) {
		t.Errorf("the blob became %v", scores)
	}
}

func TestAppendGroupAndFilter(t *testing.T) {
	var all table.Result
	part := table.Of(sample())
	all.Append(part)
	all.Append(part)
	groups := all.Table("t").Groups("=name")
	if part.Table("t").Len() != 4 || len(groups) != 3 || groups[0].Len() != 4 || all.Table("t").Where("x", 1).Texts("=name")[1] != "a,b" {
		t.Errorf("wrong rows in %v", all.Table("t"))
	}
	if all.Table("late").Where("x", 1).Len() != 0 {
		t.Error("a missing table has rows")
	}
}
