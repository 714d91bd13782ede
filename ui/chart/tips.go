package chart

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/polylab/ui/html"
)

// mostTips bounds the number of places in a plot that show their values.
const mostTips = 60

// tips gives lines one strip for each position, with every series' value
// there. In a plot without lines, each dot has its own.
func tips(series []Series, x, y scale, pick func(x float64) any) []*html.Node {
	lines := slices.DeleteFunc(slices.Clone(series), func(s Series) bool { return s.Kind == Dots || s.background() })
	var positions []float64
	for _, s := range lines {
		for i, v := range s.X {
			if s.has(i) && x.pixel(v) == x.edge(v) {
				positions = append(positions, v)
			}
		}
	}
	slices.Sort(positions)
	if positions = thin(slices.Compact(positions)); len(positions) <= 2 && len(lines) < len(series) {
		return dotTips(series, x, y)
	}
	var nodes []*html.Node
	left := x.from
	for k, v := range positions {
		right := x.to
		if k+1 < len(positions) {
			right = (x.pixel(v) + x.pixel(positions[k+1])) / 2
		}
		text := []string{named(x.Label, x.spell(v))}
		for _, s := range lines {
			if i := slices.Index(s.X, v); i >= 0 && s.has(i) {
				text = append(text, named(cmp.Or(s.tip, s.Label), s.spell(i, y.Axis)))
			}
		}
		strip := tip(left, y.to, right-left, y.from-y.to, text...)
		if pick != nil {
			strip = html.El("rect", strip.Attrs, pressable(strings.Join(text, ", ")), html.On{Event: pick(v)})
		}
		nodes, left = append(nodes, strip), right
	}
	return nodes
}

func dotTips(series []Series, x, y scale) (nodes []*html.Node) {
	for _, s := range series {
		var shown []int
		for i := range s.X {
			if s.Kind == Dots && s.has(i) {
				shown = append(shown, i)
			}
		}
		for _, i := range thin(shown) {
			nodes = append(nodes, tip(x.edge(s.X[i])-7, y.edge(s.Y[i])-7, 14, 14,
				named(cmp.Or(s.tip, s.Label), named(x.Label, x.spell(s.X[i]))), named(y.Label, s.spell(i, y.Axis))))
		}
	}
	return nodes
}

func (s Series) spell(i int, y Axis) string {
	if s.Low == nil || y.spell(s.Low[i]) == y.spell(s.High[i]) {
		return y.spell(s.Y[i])
	}
	return y.spell(s.Y[i]) + " (" + y.spell(s.Low[i]) + " … " + y.spell(s.High[i]) + ")"
}

func named(name, value string) string {
	if name == "" {
		return value
	}
	return name + ": " + value
}

// thin keeps at most mostTips evenly spaced items.
func thin[T any](items []T) []T {
	if len(items) <= mostTips {
		return items
	}
	kept := make([]T, mostTips)
	for k := range kept {
		kept[k] = items[int(math.Round(float64(k*(len(items)-1))/(mostTips-1)))]
	}
	return kept
}
