//go:build !js

package chapters

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/labtest"
	"example.com/polylab/public"
	"example.com/polylab/ui/chart"
)

var _ = audited("yours", audit{
	values: map[string][]string{"model": {"pen-poly2", "mnist-poly2", "mnist-cnn", "fashion-poly2"}, "kind": {"poly2"}, "decimal": nil},
	base:   "kind=poly2&seed=0",
	seeded: 6,
	links: []string{
		"seed=1", "seed=2", "seed=3", "figure=files&seed=4", "seed=5", "seed=6", "seed=7", "seed=5&degree=1", "seed=5&degree=6", "seed=8&target=y",
		"figure=files&seed=1&model=fashion-poly2", "figure=trial&seed=1", "figure=trial&seed=2",
	},
	local: yoursSampleFiles,
	checks: map[string]func(claim){
		"files.only_tables": yoursShowsNothing,
		"files.none":        yoursShowsNothing,
		"files.one": func(c claim) {
			bars := chartsOf[chart.Bars](c.drawn)[0]
			c.spells("answer", bars.Names[floats.MaxIdx(bars.Values)])
		},
		"files.unlabelled": func(c claim) {
			c.number("images", float64(len(chartsOf[chart.Gallery](c.drawn)[0].Pictures)))
			c.want(chartsOf[chart.Matrix](c.drawn) == nil, "labels are drawn")
		},
		"files.accuracy": func(c claim) {
			right, all, _ := matrixTotals(chartsOf[chart.Matrix](c.drawn)[0])
			c.number("correct", right)
			c.number("images", all)
			c.percent("accuracy", right/all)
		},
		"files.unknown": func(c claim) {
			right, all, _ := matrixTotals(chartsOf[chart.Matrix](c.drawn)[0])
			c.want(c.value("images") <= all-right, "fewer are misread")
		},

		"fit.none": yoursShowsNothing,
		"fit.flat": func(c claim) { c.want(math.IsNaN(yoursValidated(c).at(c.Values.Float("degree"))), "an error is drawn") },
		"fit.explains": func(c claim) {
			share := 1 - yoursValidated(c).at(c.value("degree"))
			c.want(math.Abs(c.value("share")-share) < 1.1e-4, "it explains %g", share)
		},
		"fit.exact":      func(c claim) { c.want(yoursValidated(c).at(c.value("degree")) <= 1e-20, "it is not exact") },
		"fit.classifies": func(c claim) { c.percent("share", 1-yoursValidated(c).at(c.value("degree"))) },
		"fit.useless":    func(c claim) { c.want(yoursValidated(c).at(c.value("degree")) >= 1, "it beats the mean") },
		"fit.best":       func(c claim) { c.want(yoursNearBest(c, c.Values.Float("degree")), "another degree is clearly better") },
		"fit.lower": func(c claim) {
			c.want(c.value("degree") < c.Values.Float("degree") && yoursNearBest(c, c.value("degree")), "it does worse")
		},
		"fit.higher": func(c claim) {
			errors := yoursValidated(c)
			c.want(errors.at(c.value("degree")) < errors.at(c.Values.Float("degree")), "it does no better")
		},

		"trial.none": yoursShowsNothing,
		"trial.one": func(c claim) {
			bars := chartsOf[chart.Bars](c.drawn)[0]
			c.spells("answer", bars.Names[floats.MaxIdx(bars.Values)])
		},
		"trial.several": func(c claim) { c.number("images", float64(len(chartsOf[chart.Gallery](c.drawn)[0].Pictures))) },

		"training.none":     yoursShowsNothing,
		"training.untested": yoursShowsNothing,
		"training.tested": func(c claim) {
			right, all, _ := matrixTotals(chartsOf[chart.Matrix](c.drawn)[0])
			c.number("tested", all)
			c.percent("accuracy", right/all)
			c.want(c.value("low") <= c.value("accuracy") && c.value("accuracy") <= c.value("high"), "the interval misses it")
		},
	},
})

func yoursShowsNothing(c claim) { c.want(c.Charts == nil, "there are charts") }

func yoursValidated(c claim) points { return c.line(c.Say("validated")) }

// yoursNearBest reports whether a degree's error is within the band of the least, or only rounding.
func yoursNearBest(c claim, degree float64) bool {
	s := c.plot(0).Series[0]
	return pointsOf(s).at(degree) <= max(s.High[floats.MinIdx(s.Y)], 1e-20)
}

// yoursSampleFiles lets the seed choose among no file, four of images and four tables.
func yoursSampleFiles(t *testing.T, v link.Values) map[string][]lab.File {
	set, rng := testImages(t), seeded.New(v.Int("seed"))
	images := func(count int, labelled bool) (text string) {
		for i := range count {
			var cells []string
			if labelled {
				cells = append(cells, fmt.Sprint(set.Labels[i]))
			}
			for _, grey := range set.Image(i) {
				cells = append(cells, fmt.Sprint(grey))
			}
			text += strings.Join(cells, ",") + "\n"
		}
		return text
	}
	rows := func(law func(x float64) float64) string {
		text := "x,y\n"
		for range 40 {
			x := 4 * rng.Float64()
			text += fmt.Sprint(x, ",", law(x), "\n")
		}
		return text
	}
	texts := []string{
		"", images(100, true), images(8, true), images(8, false), images(1, true),
		rows(func(x float64) float64 { return x*x*x + rng.NormFloat64() }),
		rows(func(x float64) float64 { return 1 + x*x }),
		rows(func(float64) float64 { return rng.NormFloat64() }),
		"x,y\n1,low\n2,low\n3,low\n4,high\n5,low\n6,high\n7,high\n8,high\n9,high\n10,low\n11,high\n",
	}
	files := []lab.File{fileOf("mine.csv", texts[v.Int("seed")%len(texts)])}
	local := map[string][]lab.File{link.LocalFiles: slices.DeleteFunc(files, func(f lab.File) bool { return f.Size == 0 })}
	local[link.LocalTrial] = []lab.File{fileOf("new.csv", images(v.Int("seed")%3, false))}
	local[link.LocalModel] = []lab.File{{Name: "mine", Open: func() (io.ReadCloser, error) { return public.Open("models/mnist-poly2") }}}
	return local
}

func testImages(t *testing.T) dataset.Set {
	set, err := assets.Images(labtest.Library(), dataset.Test, 200)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func fileOf(name, contents string) lab.File {
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(contents)), nil }
	return lab.File{Name: name, Size: int64(len(contents)), Open: open}
}
