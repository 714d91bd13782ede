package figure

import (
	"math"
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/zoo"
)

// Alternatives suggests up to three values of a parameter to compare, with the present one among them.
func Alternatives(p link.Param, present string) (values []string) {
	const most = 3
	candidates := append([]string{present}, p.Choices...)
	if p.Kind == link.KindInt || p.Kind == link.KindFloat {
		candidates = around(p, link.Values{p.Name: present}.Floats(p.Name))
	}
	for _, candidate := range candidates {
		value, err := p.Check(candidate)
		// The visitor may have nothing of their own.
		usable := err == nil && (value != zoo.Yours || value == present)
		if usable && len(values) < most && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// around returns a number between two stops some way off, or else numbers halved, as they are and doubled.
func around(p link.Param, present []float64) (values []string) {
	if p.Most == 0 && len(p.Stops) >= 3 {
		step := max(len(p.Stops)/4, 1)
		at, _ := slices.BinarySearch(p.Stops, present[0])
		at = min(at, len(p.Stops)-1)
		middle := min(max(at, step), len(p.Stops)-1-step)
		three := []float64{p.Stops[middle-step], p.Stops[middle], p.Stops[middle+step]}
		three[min(max((at-middle+step+step/2)/step, 0), 2)] = present[0]
		return []string{link.Number(three[0]), link.Number(three[1]), link.Number(three[2])}
	}
	if p.Most == 0 && present[0] == 0 {
		return []string{"0", spell(p, p.Max/4), spell(p, p.Max/2)}
	}
	for _, factor := range []float64{0.5, 1, 2} {
		var items []string
		for _, x := range present {
			items = append(items, spell(p, factor*x))
		}
		values = append(values, strings.Join(items, ","))
	}
	return values
}

// spell writes the value of a parameter that is nearest to x.
func spell(p link.Param, x float64) string {
	if p.Kind == link.KindInt {
		x = math.Ceil(x)
	}
	return link.Number(min(max(x, p.Min), p.Max))
}
