package link_test

import (
	"strings"
	"testing"

	"example.com/polylab/core/lab/link"
)

var comparedSpecs = []link.Spec{
	{Name: "net", Params: []link.Param{
		link.Float("ridge", "", 0, 0, 100), link.Int("layers", "", 8, 1, 64).Sequence("8", 4), link.Text("activation", "", "relu"),
		link.Choice("data", "", "a", "b"), link.Int("image", "", 0, 0, 9).Within("data"), link.Seed(),
	}},
	{Name: "exact", Params: []link.Param{link.Int("degree", "", 2, 1, 9)}},
}

func TestAComparisonHasOneSpelling(t *testing.T) {
	for query, want := range map[string]string{
		"compare=ridge:0;1e1;10&seeds=3":     "compare=ridge:0;10&seeds=3",
		"compare=Ridge%3A0%3B%201":           "compare=ridge:0;1",
		"compare=ridge:0;;1;":                "compare=ridge:0;1",
		"compare=ridge:0,1,100":              "compare=ridge:0;1;100",
		"compare=layers:8,8;32":              "compare=layers:8,8;32",
		"compare=layers:8,8":                 "compare=layers:8,8",
		"compare=activation:relu;poly:1,1,1": "compare=activation:relu;poly:1,1,1",
		"compare=seed:7;3":                   "compare=seed:7;3",
	} {
		l, err := link.Parse("net?"+query, comparedSpecs)
		if err != nil || l.String() != "net?seed=1&"+want {
			t.Errorf("%s became %s: %v", query, l, err)
		}
	}
}

func TestABadComparisonIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"net?compare=ridge":               "NAME:A;B;C",
		"net?compare=ridge:":              "ridge cannot be",
		"net?compare=rigde:0;1":           `no parameter "rigde" to compare`,
		"net?compare=ridge:0;101":         `ridge cannot be "101"`,
		"net?compare=ridge:0,5;1,5":       `ridge cannot be "0,5"`,
		"net?compare=view:page;embed":     "view cannot be compared",
		"net?compare=seeds:1;2":           "seeds cannot be compared",
		"net?compare=ridge:1;2;3;4;5;6;7": "the limit is 6",
		"net?seeds=11":                    "from 1 to 10",
		"net?seeds=2&compare=seed:1;2":    "only one of them",
		"net?compare=seed:1;2&seeds=2":    "only one of them",
		"exact?seeds=2":                   "exact has no seed",
	} {
		if _, err := link.Parse(text, comparedSpecs); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", text, err, want)
		}
	}
}

func TestRunsCountOnFromTheLinksSeed(t *testing.T) {
	l, _ := link.Parse("net?seed=2147483647&compare=ridge:5;1&seeds=2", comparedSpecs)
	var got string
	for _, run := range l.Values.Runs() {
		got += link.Link{Spec: l.Spec, Values: run}.String() + " "
	}
	if want := "net?ridge=5&seed=2147483647 net?ridge=5&seed=0 net?ridge=1&seed=2147483647 net?ridge=1&seed=0 "; got != want {
		t.Errorf("the runs are %s", got)
	}
}

func TestAComparisonEndsWhenItsParameterIsSetOrLosesItsMeaning(t *testing.T) {
	earlier, _ := link.Parse("net?compare=image:1;2", comparedSpecs)
	for query, goesOn := range map[string]bool{"ridge=1": true, "image=3": false, "data=b": false} {
		if next, _ := earlier.Apply(query); next.After(earlier).Values.Compares() != goesOn {
			t.Errorf("after %s the link is %s", query, next.After(earlier))
		}
	}
}
