package link_test

import (
	"maps"
	"strings"
	"testing"

	"example.com/polylab/core/lab/link"
)

var specs = []link.Spec{{Name: "draw"}, {Name: "demo", Params: []link.Param{
	link.Choice("data", "", "mnist", "fashion"),
	link.Int("widths", "", 0, 1, 1024).List("8,64", 3),
	link.Float("ridge", "", 0, 0, 1e6),
	link.Text("law", "", "uniform"),
	link.Seed(),
}}}

func TestSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"":     "draw",
		"demo": "demo?seed=1",
		"https://example.org/a/?x=1#Demo?Data=FASHION&": "demo?data=fashion&seed=1",
		"#demo?widths=8%2C%201e2,8&ridge=1e+3":          "demo?widths=8,100&ridge=1000&seed=1",
		"demo?law=beta:2,5 %26+&hide=law&view=embed":    "demo?law=beta:2,5%20%26%2B&seed=1&view=embed&hide=law",
	} {
		if got, err := link.Parse(text, specs); err != nil || got.String() != want {
			t.Errorf("%q gave %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestFaultsNameTheValueAndItsRange(t *testing.T) {
	for text, want := range map[string]string{
		"nowhere":             `no chapter "nowhere"; there are draw, demo`,
		"demo?data=cifar":     `data cannot be "cifar"; it must be one of mnist, fashion`,
		"demo?widths=8,2.5":   `widths cannot be "2.5"; it must be a whole number from 1 to 1024`,
		"demo?widths=":        `widths cannot be ""`,
		"demo?widths=1,2,3,4": "lists 4 values; the limit is 3",
		"demo?ridge=NaN":      `ridge cannot be "NaN"; it must be a number from 0 to 1000000`,
		"demo?depth=2":        `no parameter "depth"; it has data, widths`,
		"demo?seed=1&seed=2":  "given twice",
		"demo?law=%zz":        "broken % escape",
	} {
		if _, err := link.Parse(text, specs); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
	if l, _ := link.Parse("demo?ridge=-1&data=fashion", specs); l.String() != "demo?data=fashion&seed=1" {
		t.Errorf("the good values were not kept: %s", l)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("#demo?widths=8,9&ridge=1e-3&law=a%20b&hide=all")
	f.Fuzz(func(t *testing.T, text string) {
		l, _ := link.Parse(text, specs)
		again, err := link.Parse(l.String(), specs)
		if err != nil || !maps.Equal(again.Values, l.Values) {
			t.Errorf("%q does not read back: %v", l, err)
		}
	})
}
