package model

import (
	"math"
	"reflect"
	"testing"

	"example.com/polylab/core/dataset"
)

// monomial scores class "a" as 1 + x₀^(degree−1)·x₁, and class "b" as 1.25.
type monomial struct{ degree int }

func (monomial) Kind() string      { return "monomial" }
func (monomial) Classes() []string { return []string{"a", "b"} }
func (monomial) Tensors() []Tensor { return nil }
func (m monomial) Degree() int     { return m.degree }

func (m monomial) Scores(pixels []uint8) []float32 {
	scores, _ := m.Gradient(dataset.Unit(pixels), []float32{0, 0})
	return scores
}

func (m monomial) Gradient(x, weights []float32) (scores, gradient []float32) {
	power := float32(math.Pow(float64(x[0]), float64(m.degree-2)))
	gradient = make([]float32, len(x))
	gradient[0] = weights[0] * float32(m.degree-1) * power * x[1]
	gradient[1] = weights[0] * power * x[0]
	return []float32{1 + power*x[0]*x[1], 1.25}, gradient
}

func twoPixels(a, b uint8) []uint8 {
	image := make([]uint8, dataset.Pixels)
	image[0], image[1] = a, b
	return image
}

func TestExplainSplitsAMonomialAmongItsFactors(t *testing.T) {
	for degree := 2; degree <= 4; degree++ {
		e := Explain(monomial{degree}, twoPixels(255, 51), 0, 1)
		share := 0.2 / float32(degree)
		got := []float32{e.Parts[0], e.Parts[1], e.Parts[2], e.Score, e.Blank}
		for i, want := range []float32{share * float32(degree-1), share, 0, -0.05, -0.25} {
			if math.Abs(float64(got[i]-want)) > 1e-6 {
				t.Errorf("degree %d: value %d is %v, want %v", degree, i, got[i], want)
			}
		}
	}
}

func TestAttackFindsTheWorstCorner(t *testing.T) {
	for _, c := range []struct {
		label       uint8
		image, want []uint8
	}{
		{0, twoPixels(200, 250), twoPixels(190, 240)},
		{1, twoPixels(20, 250), twoPixels(30, 255)},
		{1, twoPixels(200, 250), twoPixels(200, 250)}, // wrong already
	} {
		got := Attack(monomial{2}, dataset.Set{Images: c.image, Labels: []uint8{c.label}}, 10)
		if !reflect.DeepEqual(got.Images, c.want) {
			t.Errorf("%v, label %d: got %v, want %v", c.image[:3], c.label, got.Images[:3], c.want[:3])
		}
	}
}

// The intervals are from Newcombe (1998), Statistics in Medicine 17, table I.
// The interval of 9,601 right in 10,000 is from 0.95608 to 0.96376.
func TestCompare(t *testing.T) {
	for claimed, want := range map[float64]int{0.956: 1, 0.9561: 0, 0.9637: 0, 0.9638: -1} {
		if got := Compare(0.9601, 10000, claimed); got != want {
			t.Errorf("against %v: got %d, want %d", claimed, got, want)
		}
	}
}

func TestWilson(t *testing.T) {
	for _, c := range []struct {
		k, n      int
		low, high float64
	}{{81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}, {0, 0, 0, 1}} {
		if low, high := Wilson(c.k, c.n); math.Abs(low-c.low) > 5e-5 || math.Abs(high-c.high) > 5e-5 {
			t.Errorf("Wilson(%d, %d) = %v, %v; want %v, %v", c.k, c.n, low, high, c.low, c.high)
		}
	}
}

func TestUnsure(t *testing.T) {
	regression := func(scores ...float32) Answer { return Answer{monomial{2}, scores} }
	network := func(scores ...float32) Answer { return Answer{monomial{0}, scores} }
	for i, c := range []struct {
		answers []Answer
		want    Doubt
	}{
		{[]Answer{regression(1, 0), network(5, 0)}, Sure},
		{[]Answer{regression(0.5, 0.45), network(5, 0)}, Close},
		{[]Answer{regression(1, 0), network(1, 0)}, Close},
		{[]Answer{regression(0.5, 0.45), network(0, 5)}, Disagree},
	} {
		if got := Unsure(c.answers...); got != c.want {
			t.Errorf("case %d: got %d, want %d", i, got, c.want)
		}
	}
}
