package picture

import (
	"math"
	"slices"
)

// onScan reads a picture of two even tones, such as a tiny scan, in which the
// ink may touch the edges and be more than half of the pixels.
func onScan(tones plane) mark {
	dark, light, separation := twoTones(tones)
	tiny := longer(tones.bounds()) <= tinySide
	// Normal noise has a separation of 2/π, and an even slope of ¾.
	if light-dark < faintest || separation < 0.7 || !tiny && separation < 0.8 {
		return mark{}
	}
	ink := tones.mapped(func(v float32) float32 { return clamped((v - dark) / (light - dark)) })
	if paperIsLight(ink) {
		ink = ink.negative()
	}
	all := blobs(ink, 0.2, 1, 1)
	m := gather(all).mark(ink, 1)
	winding := 5*(crossings(ink)+crossings(ink.transposed())) > ink.w+ink.h
	symbolic := winding && centred(ink)
	if tiny {
		// Thin strokes are no shadow, even to one side, as those of a cropped 1 with a flag are.
		symbolic = symbolic || winding && m.boldness() < 0.3
		m.legible = m.penLike(1.5) && (m.spans(tones) && symbolic || !m.spans(tones) && m.boldness() < 0.55)
		return m
	}
	var weight float64
	for _, b := range all {
		weight += b.weight
	}
	m.legible = symbolic && m.penLike(2.5) && m.boldness() < 0.37 && all[0].weight > 0.55*weight
	return m
}

// crossings counts the rows that change between ink and paper more than once.
// Most rows through a symbol do, and none through the edge of a shadow.
func crossings(ink plane) (rows int) {
	for y := range ink.h {
		changes, inked := 0, ink.at(0, y) > 0.45
		for _, v := range ink.row(y) {
			if inked && v < 0.3 || !inked && v > 0.6 {
				changes, inked = changes+1, !inked
			}
		}
		if changes > 1 {
			rows++
		}
	}
	return rows
}

// twoTones splits the values where the share of their variance that lies
// between the two parts is greatest (Otsu's method). It returns that share,
// and a typical value for each part, away from the greys of the outline.
func twoTones(p plane) (dark, light float32, separation float64) {
	const bins = 64
	var count [bins + 1]float64
	var sum, squares float64
	for _, v := range p.v {
		k := float64(int(v * bins))
		count[int(k)], sum, squares = count[int(k)]+1, sum+k, squares+k*k
	}
	n := float64(len(p.v))
	var below, belowSum float64
	var split float32
	for k, c := range count {
		if below, belowSum = below+c, belowSum+c*float64(k); below == 0 || below == n {
			continue
		}
		gap := (sum-belowSum)/(n-below) - belowSum/below
		if share := below * (n - below) / n * gap * gap / (squares - sum*sum/n); share > separation {
			separation, split = share, float32(k+1)/bins
		}
	}
	if separation == 0 {
		return 0, 0, 0
	}
	darks := slices.DeleteFunc(slices.Clone(p.v), func(v float32) bool { return v >= split })
	lights := slices.DeleteFunc(slices.Clone(p.v), func(v float32) bool { return v < split })
	return quantile(darks, 0.35), quantile(lights, 0.65), separation
}

// paperIsLight tells the polarity. However tightly a symbol is cropped, it
// only grazes the edges: they, and above all the corners, show more paper
// than ink, and more paper than the inside does.
func paperIsLight(p plane) bool {
	var edge, inside, onEdge, within float32
	for y := range p.h {
		for x, v := range p.row(y) {
			if x == 0 || y == 0 || x == p.w-1 || y == p.h-1 {
				edge, onEdge = edge+v, onEdge+1
			} else {
				inside, within = inside+v, within+1
			}
		}
	}
	edge, inside = edge/onEdge, inside/max(within, 1)
	corners := (p.at(0, 0) + p.at(p.w-1, 0) + p.at(0, p.h-1) + p.at(p.w-1, p.h-1)) / 4
	return (edge-0.5)+(corners-0.5)/2+(edge-inside)/2 > 0
}

// centred reports whether the centre of mass is near the middle, as that of a
// cropped symbol is, and that of a shadow from one side is not.
func centred(ink plane) bool {
	x, y := ink.centreOfMass()
	return math.Abs(x/float64(ink.w)-0.5) < 0.2 && math.Abs(y/float64(ink.h)-0.5) < 0.24
}
