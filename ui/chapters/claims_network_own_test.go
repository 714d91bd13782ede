//go:build !js

package chapters

import (
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/poly"
	"example.com/polylab/ui/chart"
)

// networkOwnErrors returns the plotted error of each degree.
func networkOwnErrors(c claim) []float64 {
	plots := chartsOf[chart.Plot](c.drawn)
	return plots[len(plots)-1].Series[0].Y
}

// networkOwnCounts holds a phrase's degree and counts to the diagram and the plot.
func networkOwnCounts(c claim) {
	var widths []float64
	for _, column := range chartsOf[chart.Diagram](c.drawn)[0].Columns {
		widths = append(widths, readNumber(column.Title))
	}
	weights, degree := 0.0, len(networkOwnErrors(c))
	for k, width := range widths[1:] {
		weights += (widths[k] + 1) * width
	}
	c.number("weights", weights)
	c.number("degree", float64(degree))
	c.number("coefficients", poly.Count(int(widths[0]), degree, degree)*widths[len(widths)-1])
}

func networkOwnNear(c claim) {
	networkOwnCounts(c)
	c.number("error", networkLast(networkOwnErrors(c)))
}

func networkOwnExact(c claim) {
	networkOwnCounts(c)
	c.want(networkLast(networkOwnErrors(c)) < 1e-20, "the twin differs")
}

func networkOwnEnough(c claim) {
	plots := chartsOf[chart.Plot](c.drawn)
	level := plots[len(plots)-1].Levels[0].At
	c.number("degree", float64(1+slices.IndexFunc(networkOwnErrors(c), func(e float64) bool { return e <= level })))
}

func networkOwnHighest(c claim) {
	c.spells("inputs", chartsOf[chart.Diagram](c.drawn)[0].Columns[0].Title)
	c.number("degree", float64(len(networkOwnErrors(c))))
	next := int(c.value("degree")) + 1
	c.want(poly.Count(int(c.value("inputs")), next, next) > 2000, "a higher degree fits")
}

func TestTheVisitorsNetworksAreDrawn(t *testing.T) {
	for _, c := range []struct {
		network, table, query, says string
		slow                        bool
	}{
		{"torch-relu.onnx", "torch-relu.csv", "", "differs", false},
		{"torch-relu.onnx", "", "own_degree=30", "degree 20 is the highest", true},
		{"softmax.onnx", "", "own_output=99", "differs", false},
		{"square-f64.onnx", "", "own_degree=9", "itself a polynomial", false},
		{"deep-f16.safetensors", "", "", "Choose the one", false},
		{"deep-f16.safetensors", "", "own_activation=tanh", "differs", false},
	} {
		if c.slow && testing.Short() {
			continue
		}
		a := audits["network"]
		a.local = func(t *testing.T, _ link.Values) map[string][]lab.File {
			return map[string][]lab.File{link.LocalNetwork: networkSample(t, c.network), link.LocalInputs: networkSample(t, c.table)}
		}
		s, f := newStudio(t, englishBook(t), "network", a), networkChapter().Figure("own")
		l, _ := s.base.Apply(c.query)
		d, err := s.draw(t, f, l)
		if err != nil || !strings.Contains(d.Sentence, c.says) {
			t.Fatalf("%+v: %q, %v", c, d.Sentence, err)
		}
		s.hold(f, d)
		d.checkLayout(d.Charts)
	}
}

func networkSample(t *testing.T, name string) []lab.File {
	if name == "" {
		return nil
	}
	contents, err := os.ReadFile("../../testdata/networks/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return []lab.File{{Name: name, Open: userfile.InMemory(name, contents).Open}}
}
