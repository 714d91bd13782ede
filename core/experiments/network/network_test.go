//go:build !js

package network_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/labtest"
)

func TestAWideNetworkLearnsTheSpiralAndItsTwinFollows(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for seed := 101; seed <= 105; seed++ {
		text := fmt.Sprint("network?data=spiral&layers=48,48&activation=relu&steps=2000&degree=24&seed=", seed)
		result, err := labtest.Try(t, text, "curves")
		if err != nil {
			t.Fatal(err)
		}
		accuracy, agreement := labtest.Last(result.Table("curves"), "test_accuracy"), labtest.Last(result.Table("summary"), "agreement")
		if accuracy < 0.97 || agreement < 0.97 {
			t.Errorf("seed %d reaches %g, and its twin agrees on %g", seed, accuracy, agreement)
		}
	}
}

func TestEveryPatternIsLearnt(t *testing.T) {
	for _, p := range sandbox.Patterns[1:] {
		for _, settings := range []string{"", "&loss=cross-entropy&optimizer=momentum&rate=0.1"} {
			curves := labtest.Run(t, "network?steps=400&degree=2&data="+p.Name+settings, "curves")
			if p.Classes > 0 && labtest.Last(curves, "test_accuracy") < 0.95 || labtest.Last(curves, "test_loss") > 0.25 {
				t.Errorf("%s%s ends at a loss of %g", p.Name, settings, labtest.Last(curves, "test_loss"))
			}
		}
	}
}

func TestTheHistoryIsFollowed(t *testing.T) {
	weights := func(query string) string {
		return fmt.Sprint(labtest.Run(t, "network?layers=3&degree=1&"+query, "weights").Numbers("weight"))
	}
	if weights("steps=30&rate=0&history=20:rate:0.1") != weights("steps=20&rate=0.1") {
		t.Error("a rate of 0 from step 20 on moved the weights")
	}
	if got := labtest.Run(t, "network?layers=3&degree=1&steps=20&history=20:4:1.5", "weights").Where("index", 4); labtest.Last(got, "weight") != 1.5 {
		t.Errorf("the weight that was set is %v", got)
	}
	if weights("steps=30&history=20:4:1.5") == weights("steps=30") {
		t.Error("training forgot the weight that was set")
	}
}

func TestDivergenceIsNamedAndLeavesNumbers(t *testing.T) {
	result, err := labtest.Try(t, "network?activation=poly:0,0,1&optimizer=sgd&rate=10", "curves")
	if problems := result.Problems(); err != nil || len(problems) != 1 || !strings.Contains(problems[0].Error(), "diverged") {
		t.Fatal(err, problems)
	}
	for _, loss := range result.Table("curves").Numbers("test_loss") {
		if math.IsNaN(loss) || math.IsInf(loss, 0) {
			t.Errorf("a loss is %g", loss)
		}
	}
}

func TestBadLinksAreNamed(t *testing.T) {
	for query, want := range map[string]string{
		"history=5": "not a change", "history=9:rate:1,3:rate:1": "in order", "history=1:layers:3": "not a change", "history=1:rate:99": "from 0 to 10",
		"history=1:4:1e9": "a weight", "history=1:5000:1": "only 105", "data=painted&points=A*A": "damaged", "data=painted": "no points",
	} {
		if _, err := labtest.Try(t, "network?"+query, "curves"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", query, err)
		}
	}
	if _, err := labtest.Try(t, "network?data=painted", "curves"); !errors.Is(err, sandbox.ErrNoPoints) {
		t.Error(err)
	}
}

func TestPaintedPointsSurviveTheLink(t *testing.T) {
	points := sandbox.Patterns[0].Draw(sandbox.MostPainted, 0.5, seeded.New(1))
	points[0].Label = sandbox.MostClasses - 1
	text, err := link.Text("points", "", "").Check(sandbox.Spell(points))
	back, _ := sandbox.ParsePoints(text)
	if err != nil || len(back) != len(points) {
		t.Fatal(err)
	}
	for i, p := range points {
		if math.Hypot(p.X1-back[i].X1, p.X2-back[i].X2) > 0.006 || p.Label != back[i].Label {
			t.Errorf("%v came back as %v", p, back[i])
		}
	}
}

func TestATableOfClassesInWordsIsLearnt(t *testing.T) {
	csv, rng := "name;length;width;weight;kind\n", seeded.New(1)
	for i := range 120 {
		kind := i % 3
		csv += fmt.Sprintf("n%d;%.2f;%.0f;%d;%s\n", i, float64(kind)+0.1*rng.NormFloat64(), 1000*rng.Float64(), i*i%37, []string{"ash", "Elm", "oak"}[kind])
	}
	files := map[string][]byte{link.LocalFiles: []byte(csv + "n;1;;2;elm\n")}
	result, err := labtest.TryWith(t, "network?data=table&steps=200&degree=3", "curves", files)
	if err != nil {
		t.Fatal(err)
	}
	summary := result.Table("summary")
	if fmt.Sprint(result.Table("classes").Texts("class")) != "[ash Elm oak]" || labtest.Last(result.Table("curves"), "test_accuracy") < 1 ||
		labtest.Last(summary, "train_points") != 90 || labtest.Last(summary, "test_points") != 30 {
		t.Errorf("got %v of %v", summary, result.Table("classes"))
	}
	result, err = labtest.TryWith(t, "network?data=table&steps=0&columns=width,weight&target=length", "curves", files)
	if err != nil || labtest.Last(result.Table("summary"), "classes") != 0 {
		t.Errorf("a target of numbers gave %v", err)
	}
	if _, err = labtest.TryWith(t, "network?data=table&columns=width,width", "curves", files); err == nil {
		t.Error("one column was both inputs")
	}
}

func TestRepeatedRowsStayOnOneSide(t *testing.T) {
	rows, rng := "", seeded.New(2)
	for range 80 {
		rows += fmt.Sprintf("%.3f,%.3f,%d\n", rng.Float64(), rng.Float64(), rng.IntN(2))
	}
	files := map[string][]byte{link.LocalFiles: []byte("a,b,y\n" + strings.Repeat(rows, 5))}
	result, err := labtest.TryWith(t, "network?data=table&layers=32,32&activation=relu&steps=600&degree=1", "curves", files)
	if err != nil {
		t.Fatal(err)
	}
	curves := result.Table("curves")
	if labtest.Last(curves, "train_accuracy") < 0.9 || labtest.Last(curves, "test_accuracy") > 0.75 {
		t.Errorf("random labels gave %g and %g", labtest.Last(curves, "train_accuracy"), labtest.Last(curves, "test_accuracy"))
	}
}

func TestGuessingTheMeanLeavesAnErrorOfOne(t *testing.T) {
	// With no weight on its one input, a model without hidden layers can learn only the mean. Weight 0 is that one.
	var held []string
	for step := 0; step <= 150; step++ {
		held = append(held, fmt.Sprintf("%d:0:0", step))
	}
	text := "network?data=hills&samples=2&features=x1&layers=0&optimizer=sgd&rate=0.1&steps=150&degree=1&history=" + strings.Join(held, ",")
	if got := labtest.Last(labtest.Run(t, text, "curves"), "test_loss"); math.Abs(got-1) > 1e-3 {
		t.Errorf("the mean leaves %g", got)
	}
}

func TestTooManyClassesAreNamed(t *testing.T) {
	files := map[string][]byte{link.LocalFiles: []byte("a,b,kind\n" + strings.Repeat("1,2,p\n2,1,q\n3,5,r\n4,4,s\n5,3,t\n", 3))}
	for _, query := range []string{"", "&target=kind"} {
		_, err := labtest.TryWith(t, "network?data=table"+query, "curves", files)
		if err == nil || !strings.Contains(err.Error(), `"kind" has 5 classes, and the limit is 4`) {
			t.Errorf("%q gave %v", query, err)
		}
	}
}
