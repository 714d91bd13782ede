package collapse

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/cnn"
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
)

const (
	// rangeImages is the number of training images that set the range of each of the twin's polynomials.
	rangeImages = 1000
	// shownImages is the number of test images whose answers are listed.
	shownImages = 12
	// twinSeconds is about the time that a twin takes over an image, on one native core.
	twinSeconds = 1.2e-4
)

// exam says what a CNN and its twins read.
type exam struct {
	source       *dataset.Source
	images, seed int
	noise        float64
	// margin widens the ranges that the training images give.
	margin float64
}

func readExam(v link.Values) exam {
	return exam{dataset.Named(v.Text("data")), v.Int("images"), v.Int("seed"), v.Float("noise"), v.Float("range")}
}

func (e exam) needs() []string {
	test := e.source.Test().Sample(e.images, e.seed)
	return slices.Concat(e.source.Train().Assets(rangeImages), test.Assets(), []string{cnnOf(e.source.Name).Asset()})
}

// reader is a bundled CNN, with the ranges that its twins need.
type reader struct {
	*cnn.Model
	ranges cnn.Ranges
}

// load returns the CNN and the clean test images.
func (e exam) load(l *lab.Library) (reader, dataset.Set, error) {
	r, err := lab.Remember(l, "collapse/"+e.source.Name, "", nil, func() (reader, error) {
		file, err := assets.Model(l, cnnOf(e.source.Name))
		if err != nil {
			return reader{}, err
		}
		train, err := assets.Images(l, e.source.Train(), e.source.Train().ShardLen(0))
		if err != nil {
			return reader{}, err
		}
		m := file.Model.(*cnn.Model)
		return reader{m, m.Ranges(train.Slice(0, rangeImages).Images)}, nil
	})
	if err != nil {
		return reader{}, dataset.Set{}, err
	}
	test, err := assets.Sample(l, e.source.Test(), e.images, e.seed)
	return r, test, err
}

// noisy returns an image under the noise of its number, which is 0 for a drawing and starts at 1 for test images.
func (e exam) noisy(image []uint8, number int) []uint8 {
	if e.noise == 0 {
		return image
	}
	seen := make([]uint8, dataset.Pixels)
	dataset.Gaussian(seen, image, e.noise, seeded.New(e.seed, number))
	return seen
}

// answer is the class that is read in an image, or −1 if the scores overflow.
type answer struct {
	class   int
	strayed bool
}

// answers reads the test images, unless this worker has already done so under the same name.
func (e exam) answers(t *lab.Task, name string, test dataset.Set, read func([]uint8) answer) ([]answer, error) {
	variant := fmt.Sprint(e.source.Name, e.images, e.seed, e.noise, e.margin)
	return lab.Remember(t.Library, "collapse/answers/"+name, variant, nil, func() (list []answer, err error) {
		for i := 0; i < test.Len() && err == nil; i++ {
			list = append(list, read(e.noisy(test.Image(i), i+1)))
			if i%25 == 0 {
				err = t.Progress(float64(i) / float64(test.Len()))
			}
		}
		return list, err
	})
}

func (r reader) read(image []uint8) answer { return answer{class: model.Best(r.Scores(image))} }

func readBy(twin *cnn.Twin) func([]uint8) answer {
	return func(image []uint8) answer {
		scores, strayed := twin.Scores(image)
		if scores == nil {
			return answer{-1, strayed}
		}
		return answer{model.Best(scores), strayed}
	}
}

// planCNN sets the CNN against its twins of degree 1, of each even degree, and of the link's.
// The odd degrees between would repeat their neighbours.
func planCNN(v link.Values) (lab.Plan, error) {
	e, top, degrees := readExam(v), v.Int("degree"), []int{1}
	for degree := 2; degree < top+2; degree += 2 {
		degrees = append(degrees, min(degree, top))
	}
	degrees = slices.Compact(degrees)
	run := func(t *lab.Task) (table.Result, error) {
		r, test, err := e.load(t.Library)
		if err != nil {
			return table.Result{}, err
		}
		own, err := e.answers(t, cnn.Name, test, r.read)
		if err != nil {
			return table.Result{}, err
		}
		degree := degrees[t.Index]
		twin := r.Twin(r.ranges.Times(e.margin), degree)
		bend, whole := twin.Degree()
		answers, err := e.answers(t, fmt.Sprint(bend), test, readBy(twin))
		if err != nil {
			return table.Result{}, err
		}
		n := test.Len()
		accuracy := count(n, func(i int) bool { return answers[i].class == int(test.Labels[i]) }) / float64(n)
		agreement := count(n, func(i int) bool { return answers[i].class == own[i].class }) / float64(n)
		cnnAccuracy := count(n, func(i int) bool { return own[i].class == int(test.Labels[i]) }) / float64(n)
		strayed := count(n, func(i int) bool { return answers[i].strayed })
		overflowed := count(n, func(i int) bool { return answers[i].class < 0 })
		return table.Of(cnnTable.New().Add(degree, accuracy, agreement),
			twinsTable.New().Add(degree, whole, n, cnnAccuracy, strayed, overflowed)), nil
	}
	seconds := twinSeconds * float64(e.images*len(degrees))
	return lab.Plan{Needs: e.needs(), Tasks: len(degrees), Seconds: seconds, Run: run}, nil
}

func count(n int, holds func(i int) bool) (total float64) {
	for i := range n {
		if holds(i) {
			total++
		}
	}
	return total
}

// planReadings lists what the CNN and one twin read in the visitor's drawing, if there is one, and in a few
// test images, with their scores for the first of these. The blob "images" holds the image of each row.
func planReadings(v link.Values) (lab.Plan, error) {
	e, degree := readExam(v), v.Int("degree")
	return lab.Plan{Needs: append(e.needs(), link.LocalDrawing), Tasks: 1, Run: func(t *lab.Task) (table.Result, error) {
		r, test, err := e.load(t.Library)
		if err != nil {
			return table.Result{}, err
		}
		drawing, err := assets.Drawing(t.Library)
		if err != nil {
			return table.Result{}, err
		}
		twin, readings := r.Twin(r.ranges.Times(e.margin), degree), readingsTable.New()
		var seen []uint8
		add := func(number int, label string, image []uint8) {
			image = e.noisy(image, number)
			own, other := r.read(image), readBy(twin)(image)
			readings.Add(number, label, r.name(own), r.name(other), other.strayed)
			seen = append(seen, image...)
		}
		if drawing != nil {
			add(0, "", drawing)
		}
		for i := range shownImages {
			add(i+1, test.Classes[test.Labels[i]], test.Image(i))
		}
		scores := r.scores(twin, seen[:dataset.Pixels])
		return table.Of(readings, scores, bend(degree), degreeTable.New().Add(twin.Degree())).With("images", seen), nil
	}}, nil
}

// name names an answer's class, or is empty if it has none.
func (r reader) name(a answer) string {
	if a.class < 0 {
		return ""
	}
	return r.Classes()[a.class]
}

// scores lists both models' scores for an image. The twin's are empty if they overflow.
func (r reader) scores(twin *cnn.Twin, image []uint8) *table.Table {
	scores := scoresTable.New()
	others, _ := twin.Scores(image)
	for class, own := range r.Scores(image) {
		other := math.NaN()
		if others != nil {
			other = float64(others[class])
		}
		scores.Add(r.Classes()[class], own, other)
	}
	return scores
}

// bend traces ReLU and the polynomial that replaces it, over their range and beyond, until it shoots away.
func bend(degree int) *table.Table {
	curve, series := bendTable.New(), cnn.ReLUSeries(degree)
	for _, z := range floats.Span(make([]float64, 501), -1.25, 1.25) {
		p := series.At(z)
		if p < -0.25 || p > 1.25 {
			p = math.NaN()
		}
		curve.Add(z, max(z, 0), p)
	}
	return curve
}
