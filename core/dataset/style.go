package dataset

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
)

// skeletons lists the styles, in a notation that its first lines explain.
//
//go:embed skeletons.txt
var skeletons string

// knot is a point that the pen passes through, smoothly unless it is a corner.
type knot struct {
	at     complex128
	corner bool
}

// styles holds each digit's paths, each as many times as its weight.
var styles = sync.OnceValue(func() (paths [10][]string) {
	for line := range strings.Lines(skeletons) {
		head, path, ok := strings.Cut(line, ":")
		if !ok || line[0] == '#' {
			continue
		}
		var digit, weight int
		if _, err := fmt.Sscan(head, &digit, &weight); err != nil {
			panic("dataset: bad style " + head)
		}
		for range weight {
			paths[digit] = append(paths[digit], path)
		}
	}
	return paths
})

// skeleton returns the strokes of a digit in a random style.
func skeleton(digit int, rng *rand.Rand) [][]knot {
	paths := styles()[digit]
	var strokes [][]knot
	for stroke := range strings.SplitSeq(choose(paths[rng.IntN(len(paths))], rng), "/") {
		var knots []knot
		for point := range strings.FieldsSeq(stroke) {
			knots = append(knots, parseKnot(point))
		}
		strokes = append(strokes, knots)
	}
	return strokes
}

// choose replaces each [a|b|…] in path by one of its alternatives.
func choose(path string, rng *rand.Rand) string {
	before, rest, ok := strings.Cut(path, "[")
	if !ok {
		return path
	}
	group, after, _ := strings.Cut(rest, "]")
	alternatives := strings.Split(group, "|")
	return before + alternatives[rng.IntN(len(alternatives))] + choose(after, rng)
}

func parseKnot(text string) knot {
	point, corner := strings.CutSuffix(text, "!")
	left, right, _ := strings.Cut(point, ",")
	x, errX := strconv.Atoi(left)
	y, errY := strconv.Atoi(right)
	if errX != nil || errY != nil {
		panic("dataset: bad point " + text)
	}
	return knot{complex(float64(x), float64(y)), corner}
}
