package model

import (
	"math"

	"example.com/polylab/core/dataset"
)

// NoRival asks [Explain] about one class alone.
const NoRival = -1

// Explanation shares a score f(x) among the pixels of the image x.
type Explanation struct {
	// Parts holds what each pixel adds. Together they make Score − Blank:
	// exactly for a polynomial, nearly for any other model.
	Parts []float32
	// Score is f(x), and Blank is f(0).
	Score, Blank float32
}

// Explain shares the score f of a class among an image's pixels, by following
// the gradient on the straight path from the blank image:
//
//	part[i] = x[i] · ∫₀¹ ∂f/∂x[i](t·x) dt.
//
// This splits each monomial's value equally among its factors. Given a rival,
// f is the class's score less the rival's: "why 7 and not 1".
func Explain(m Classifier, image []uint8, class, rival int) Explanation {
	weights := Contrast(m, class, rival)
	x := dataset.Unit(image)
	e := Explanation{Parts: make([]float32, len(x))}
	nodes := pathNodes(m.Degree())
	point := make([]float32, len(x))
	for _, t := range nodes {
		for i := range x {
			point[i] = t * x[i]
		}
		_, gradient := m.Gradient(point, weights)
		for i, g := range gradient {
			e.Parts[i] += x[i] * g / float32(len(nodes))
		}
	}
	scores, blank := m.Scores(image), m.Scores(make([]uint8, len(image)))
	for c, w := range weights {
		e.Score += w * scores[c]
		e.Blank += w * blank[c]
	}
	return e
}

// Contrast returns the weights that take the rival's score, if there is a
// rival, from the class's.
func Contrast(m Classifier, class, rival int) []float32 {
	weights := make([]float32, len(m.Classes()))
	weights[class]++
	if rival != NoRival {
		weights[rival]--
	}
	return weights
}

// pathNodes returns points of [0, 1] over which the mean of a model's gradient
// is its integral. Gauss–Legendre's n points are exact up to degree 2n − 1, and
// a gradient has one degree less than its polynomial. Other models get the
// midpoint rule of integrated gradients.
func pathNodes(degree int) []float32 {
	switch degree {
	case 1, 2:
		return []float32{0.5}
	case 3, 4:
		offset := float32(1 / math.Sqrt(12))
		return []float32{0.5 - offset, 0.5 + offset}
	}
	nodes := make([]float32, 32)
	for i := range nodes {
		nodes[i] = (float32(i) + 0.5) / float32(len(nodes))
	}
	return nodes
}
