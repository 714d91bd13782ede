package picture

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// gaps returns the space between two rectangles on each axis, which is negative where they overlap.
func gaps(a, b image.Rectangle) (x, y float64) {
	return float64(max(a.Min.X, b.Min.X) - min(a.Max.X, b.Max.X)), float64(max(a.Min.Y, b.Min.Y) - min(a.Max.Y, b.Max.Y))
}

// join puts together the pieces of each symbol, the nearest first, and last those with a form's line between them.
func join(pieces []blob, height int, lines plane) []blob {
	type pair struct {
		a, b     int
		distance float64
	}
	pieces = slices.SortedStableFunc(slices.Values(pieces), func(a, b blob) int { return a.box.Min.X - b.box.Min.X })
	var pairs []pair
	owner := make([]int, len(pieces))
	for i, a := range pieces {
		owner[i] = i
		for j := i + 1; j < len(pieces) && pieces[j].box.Min.X < a.box.Max.X+height/2; j++ {
			x, y := gaps(a.box, pieces[j].box)
			if y >= float64(height) {
				continue
			}
			distance := max(x, 0) + max(y, 0) + x/10
			if divided(a.box, pieces[j].box, lines) {
				distance += float64(height)
			}
			pairs = append(pairs, pair{i, j, distance})
		}
	}
	slices.SortStableFunc(pairs, func(p, q pair) int { return cmp.Compare(p.distance, q.distance) })
	root := func(i int) int {
		for owner[i] != i {
			i = owner[i]
		}
		return i
	}
	for range 2 { // a symbol that has grown may reach a piece that its parts did not
		for _, p := range pairs {
			i, j := root(p.a), root(p.b)
			if a, b := pieces[i], pieces[j]; i != j && belong(a.box, b.box, float64(height)) {
				pieces[i] = blob{append(a.pixels, b.pixels...), a.box.Union(b.box), a.weight + b.weight}
				pieces[j], owner[j] = blob{}, i
			}
		}
	}
	return slices.DeleteFunc(pieces, func(b blob) bool { return b.pixels == nil })
}

// divided reports whether a line passes between the centres of two rectangles.
func divided(a, b image.Rectangle, lines plane) bool {
	from, to := a.Min.Add(a.Max).Div(2), b.Min.Add(b.Max).Div(2)
	steps := longer(image.Rectangle{from, to}.Canon())
	for k := range steps {
		p := from.Add(to.Sub(from).Mul(k).Div(steps))
		if lines.at(p.X, p.Y) > 0 {
			return true
		}
	}
	return false
}

// belong reports whether two pieces are of one symbol, on a sheet whose symbols have some height.
func belong(a, b image.Rectangle, height float64) bool {
	if a.Dy() < b.Dy() {
		a, b = b, a
	}
	x, y := gaps(a, b)
	both := a.Union(b)
	wide, high, tall, short := float64(both.Dx()), float64(both.Dy()), float64(a.Dy()), float64(b.Dy())
	height = min(max(height, tall), 1.15*height)
	overlap := -x / float64(min(a.Dx(), b.Dx()))
	switch {
	case high > 1.6*height:
		return false
	case float64(longer(b)) < 0.15*height: // a dot
		return x < 0.1*height && y < 0.35*height && tall > 0.3*height
	case tall < 0.5*height: // the bars of =
		return x < 0.1*height && y < 0.5*height
	case short < 0.45*height: // the flag of a 5, the foot of a 1, the dot of an i
		return x < 0.25*height && y < 0.35*height && (overlap > 0.3 || wide < 1.5*height)
	case overlap > 0.6:
		return y < 0.15*height
	}
	// The arm of a 4 is shorter than its stem, and nearly touches it.
	return y < 0 && wide < 1.05*high && (short < 0.75*high && x < 0.12*height || overlap > 0.25)
}

// inRows sorts symbols into rows from the top, each from the left. The rows may slope, and wander.
func inRows(symbols []blob, height int) [][]blob {
	type row struct {
		level   float64
		symbols []blob
	}
	slices.SortStableFunc(symbols, func(a, b blob) int { return a.box.Min.X + a.box.Max.X - b.box.Min.X - b.box.Max.X })
	var rows []row
	for i, level := range levels(symbols, slope(symbols, height)) {
		nearest, least := len(rows), 0.75*float64(height)
		for k, r := range rows {
			if off := math.Abs(r.level - level); off < least {
				nearest, least = k, off
			}
		}
		if nearest == len(rows) {
			rows = append(rows, row{level: level})
		}
		r := &rows[nearest]
		r.level, r.symbols = (r.level+level)/2, append(r.symbols, symbols[i])
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(a.level, b.level) })
	sorted := make([][]blob, len(rows))
	for k, r := range rows {
		sorted[k] = r.symbols
	}
	return sorted
}

// levels returns how far down each symbol's centre is, once a slope is taken away.
func levels(symbols []blob, slope float64) []float64 {
	all := make([]float64, len(symbols))
	for i, s := range symbols {
		twice := s.box.Min.Add(s.box.Max)
		all[i] = (float64(twice.Y) - slope*float64(twice.X)) / 2
	}
	return all
}

// slope returns the gentlest slope along which the most pairs of symbols are level.
func slope(symbols []blob, height int) (best float64) {
	const step, steps = 0.01, 30
	most := 0
	for k := range 2*steps + 1 {
		tried := step * float64((k+1)/2*(1-k%2*2))
		all, pairs, first := levels(symbols, tried), 0, 0
		slices.Sort(all)
		for i, level := range all {
			for level-all[first] > 0.4*float64(height) {
				first++
			}
			pairs += i - first
		}
		if pairs > most {
			best, most = tried, pairs
		}
	}
	return best
}

// fewSymbols is the most pieces into which one symbol may fall.
const fewSymbols = 5

// broken reports whether a few symbols are more likely the parts of one: they
// nearly touch, and are not side by side.
func broken(rows [][]blob) bool {
	symbols := slices.Concat(rows...)
	if len(symbols) > fewSymbols {
		return false
	}
	for i, a := range symbols {
		for _, b := range symbols[:i] {
			x, y := gaps(a.box, b.box)
			if max(x, y) < 0.35*float64(max(longer(a.box), longer(b.box))) && -y < 0.6*float64(max(a.box.Dy(), b.box.Dy())) {
				return true
			}
		}
	}
	return false
}
