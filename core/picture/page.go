package picture

import (
	"image"
	"math"
)

// faintest is the least contrast that counts as ink, as a share of the
// paper's brightness.
const faintest = 0.04

// onPage reads a picture in which the symbol has paper around it, perhaps
// unevenly lit, ruled or specked. The picture was reduced by factor.
//
// It tries dark and light ink, from a pen and from a marker, and keeps the
// mark whose outline accounts for the most contrast.
func onPage(tones plane, factor int) (best mark) {
	size := longer(tones.bounds())
	// Reducing fades a hairline. In a drawing with an exactly even background,
	// unlike a photo, even a trace of one is ink.
	least := limits{2 * faintest / float32(math.Sqrt(float64(factor))), 3 * smallestMark}
	if quantile(tones.v, 0.25) == quantile(tones.v, 0.75) {
		least = limits{faintest / float32(2*factor), smallestMark}
	}
	if size > 128 {
		tones = tones.blurred()
	}
	var bestScore float64
	consider := func(m mark, score float64) {
		if m.legible && !best.legible || m.legible == best.legible && score > bestScore {
			best, bestScore = m, score
		}
	}
	for _, darkInk := range []plane{tones, tones.negative()} {
		consider(darkMark(darkInk, max(size/40, 3), least))
		marker, score := darkMark(darkInk, size/7, least)
		consider(marker, 0.85*score) // a wide window lets in more shadow, so it must do clearly better
	}
	return best
}

// limits are the least contrast and size of a legible mark.
type limits struct {
	contrast float32
	size     float64
}

// darkMark finds the heaviest mark of dark strokes less than 2·radius wide,
// and scores it by the contrast along its outline.
func darkMark(tones plane, radius int, least limits) (m mark, score float64) {
	withRules, noise := darkness(tones, radius)
	floor := max(least.contrast, 5*noise)
	if withRules.above(floor).Empty() {
		return mark{}, 0
	}
	ink := withoutRules(withRules, max(2*noise, least.contrast/4))
	symbol, full, ok := heaviest(ink, floor)
	if !ok {
		return mark{}, 0
	}
	m = symbol.mark(ink, 0.8*full)
	sharp, score := m.outline(tones, full)
	size := float64(longer(m.box))

	shaped := size >= least.size && m.penLike(3) && m.boldness() < 0.4 && !symbol.crosses(ink)
	crisp := full > 2.5*floor && sharp > 0.7 || full > 1.4*floor && sharp > 0.92
	// What is left of a ruled line is no darker than the others, and is straight or at the edge.
	unruled := full > 1.5*clutter(withRules, m.box) || full > 2.5*floor && m.length > 1.4*size && !m.atEdge(tones)
	m.legible = shaped && crisp && unruled && (size > 25*m.width || symbol.standsOut(tones))
	if m.atEdge(tones) {
		score /= 3
	}
	if m.width > float64(radius) { // parts of it may be too wide for the window
		score /= 2
	}
	return m, score
}

// heaviest returns the heaviest group of strokes above floor, and the strength of its ink.
func heaviest(ink plane, floor float32) (symbol blob, full float32, ok bool) {
	const atEdge = 0.2
	all := blobs(ink, floor, 1, atEdge)
	if len(all) == 0 {
		return blob{}, 0, false
	}
	full = all[0].strength(ink)
	symbol = gather(blobs(ink, max(0.35*full, floor), 2, atEdge))
	if symbol.crosses(ink) {
		// Bent lines are still there: keep only what is darker than they are.
		levels := symbol.values(ink)
		if rule, darkest := quantile(levels, 0.15), quantile(levels, 0.99); darkest > 1.7*rule {
			return gather(blobs(ink, (rule+darkest)/2, 2, atEdge)), darkest, true
		}
	}
	return symbol, full, true
}

// clutter returns the level of the darkest things outside box.
func clutter(ink plane, box image.Rectangle) float32 {
	outside := ink.clone()
	outside.wipe(box)
	return quantile(outside.v, 0.99)
}

// darkness returns how much darker each pixel is than the paper around it, as
// a share of the paper's light, and the standard deviation of that on bare paper.
func darkness(tones plane, radius int) (ink plane, noise float32) {
	ink = tones.closed(radius)
	for i, paper := range ink.v {
		ink.v[i] -= tones.v[i]
		ink.v[i] /= paper + glare
	}
	// Both quantiles fall on paper, even if ink and rules cover half of it.
	low, bare := quantile(ink.v, 0.1), quantile(ink.v, 0.4)
	return ink.mapped(func(v float32) float32 { return max(v-bare, 0) }), bare - low
}

// glare keeps noise in the darkest parts from counting as contrast.
const glare = 0.2

// outline walks around the mark, whose ink has the strength full. It returns
// the share of the outline that is the mark's own edge, and the total contrast
// across it. Outside a soft shadow the tone rises too little for that, and
// outside the fringe of a hard one too much.
func (m mark) outline(tones plane, full float32) (sharp, contrast float64) {
	reach := min(max(int(0.7*m.width), 2), 8)
	inked := func(p image.Point) bool { return m.ink.at(p.X-m.box.Min.X, p.Y-m.box.Min.Y) > 0 }
	tone := func(p image.Point) float32 { return tones.at(p.X, p.Y) }
	var length float64
	for i := range m.ink.v {
		in := m.box.Min.Add(image.Pt(i%m.ink.w, i/m.ink.w))
		for _, step := range [4]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			out := in.Add(step.Mul(reach))
			if !inked(in) || inked(in.Add(step)) || inked(out) || !out.In(tones.bounds()) {
				continue
			}
			length++
			if rise := (tone(out) - tone(in)) / (tone(out) + glare); rise > 0.22*full && rise < 1.3*full {
				sharp, contrast = sharp+1, contrast+float64(tone(in.Add(step.Mul(2)))-tone(in))
			}
		}
	}
	return sharp / max(length, 1), contrast
}

// standsOut reports whether the blob is darker than most of what is around
// it. The paper inside a light loop, or between light lines, is not.
func (b blob) standsOut(tones plane) bool {
	var around []float32
	near := b.box.Inset(-longer(b.box) / 2).Intersect(tones.bounds())
	for y := near.Min.Y; y < near.Max.Y; y++ {
		around = append(around, tones.row(y)[near.Min.X:near.Max.X]...)
	}
	middling := quantile(b.values(tones), 0.5)
	return quantile(around, 0.55)-middling > (quantile(around, 0.99)-middling)/4
}
