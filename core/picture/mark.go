package picture

import (
	"image"
	"math"
	"slices"
	"sort"
)

// mark is something in a picture that may be the symbol.
type mark struct {
	box image.Rectangle // where it is
	ink plane           // the box alone, from 0 for paper to 1 for full ink
	// width and length are those of the strokes, in pixels.
	width, length float64
	legible       bool // whether it looks like pen strokes
}

// smallestMark is the least size of a symbol, in pixels. Less is a speck.
const smallestMark = 5

// atEdge reports whether the mark touches an edge of p.
func (m mark) atEdge(p plane) bool { return !m.box.In(p.bounds().Inset(1)) }

// spans reports whether the mark's strong ink reaches across p, or nearly.
func (m mark) spans(p plane) bool {
	box := m.ink.above(0.5)
	return 10*box.Dx() >= 9*p.w || 10*box.Dy() >= 9*p.h
}

// boldness is the side of the largest square of ink, over the mark's size.
func (m mark) boldness() float64 {
	side := newPlane(m.ink.w, m.ink.h) // of the largest square that ends at each pixel
	for i, v := range m.ink.v {
		if x, y := i%side.w, i/side.w; v > 0.5 {
			side.v[i] = 1 + min(side.at(x-1, y), side.at(x, y-1), side.at(x-1, y-1))
		}
	}
	return float64(slices.Max(side.v)) / float64(longer(m.box))
}

// penLike reports whether the mark is neither a blot nor a mesh. Size over
// stroke width is 2 for a disc, and about 8 for a digit from MNIST.
func (m mark) penLike(leastSlenderness float64) bool {
	size := float64(longer(m.box))
	return size >= smallestMark && size >= leastSlenderness*m.width && m.length < 7*size
}

// strokes estimates the width and total length of the strokes in ink. Their
// outline, ∫|∇ink|, is twice their length, and their area is width × length.
func strokes(ink plane) (width, length float64) {
	var area, outline float64
	for y := -1; y < ink.h; y++ {
		var a, c float32
		for x := range ink.w + 1 {
			b, d := ink.at(x, y), ink.at(x, y+1)
			dx, dy := b+d-a-c, c+d-a-b
			area, outline = area+float64(d), outline+math.Sqrt(float64(dx*dx+dy*dy))/2
			a, c = b, d
		}
	}
	return 2 * area / outline, outline / 2
}

// blob is a connected set of pixels.
type blob struct {
	pixels []image.Point
	box    image.Rectangle
	weight float64 // Σ ink²
}

// blobs returns the sets of pixels above a level that are connected by steps
// of at most reach, heaviest first. A blob at the picture's edge is more likely
// a desk or a shadow than the symbol, so its weight is multiplied by atEdge.
func blobs(ink plane, level float32, reach int, atEdge float64) []blob {
	var all []blob
	left := ink.clone()
	for i, v := range left.v {
		if v <= level {
			continue
		}
		left.v[i] = 0
		b := blob{pixels: []image.Point{{i % ink.w, i / ink.w}}}
		for k := 0; k < len(b.pixels); k++ {
			p := b.pixels[k]
			pixel := image.Rectangle{p, p.Add(image.Pt(1, 1))}
			b.box, b.weight = b.box.Union(pixel), b.weight+float64(ink.at(p.X, p.Y)*ink.at(p.X, p.Y))
			near := pixel.Inset(-reach).Intersect(ink.bounds())
			for y := near.Min.Y; y < near.Max.Y; y++ {
				for x, row := near.Min.X, left.row(y); x < near.Max.X; x++ {
					if row[x] > level {
						row[x], b.pixels = 0, append(b.pixels, image.Pt(x, y))
					}
				}
			}
		}
		if !b.box.In(ink.bounds().Inset(1)) {
			b.weight *= atEdge
		}
		all = append(all, b)
	}
	sort.SliceStable(all, func(i, j int) bool { return all[i].weight > all[j].weight })
	return all
}

// gather joins to the heaviest blob those that are near it and are no specks:
// the flag of a 5, or the pieces of a stroke that a ruled line has cut.
func gather(all []blob) blob {
	symbol, rest := all[0], slices.Clone(all[1:min(len(all), 100)])
	for {
		size := longer(symbol.box)
		i := slices.IndexFunc(rest, func(b blob) bool {
			reach := size / 3
			if b.weight < all[0].weight/4 {
				reach = size / 5
			}
			return b.weight >= all[0].weight/25 && longer(b.box) > size/12 && b.box.Overlaps(symbol.box.Inset(-reach-2))
		})
		if i < 0 {
			return symbol
		}
		symbol = blob{append(symbol.pixels, rest[i].pixels...), symbol.box.Union(rest[i].box), symbol.weight + rest[i].weight}
		rest = slices.Delete(rest, i, i+1)
	}
}

// mark cuts the blob out of ink, in which full stands for full ink.
func (b blob) mark(ink plane, full float32) mark {
	m := mark{box: b.box, ink: newPlane(b.box.Dx(), b.box.Dy())}
	for _, p := range b.pixels {
		m.ink.row(p.Y - b.box.Min.Y)[p.X-b.box.Min.X] = min(ink.at(p.X, p.Y)/full, 1)
	}
	m.width, m.length = strokes(m.ink)
	return m
}

// crosses reports whether the blob runs from one edge of p to the opposite one.
func (b blob) crosses(p plane) bool { return b.box.Dx() == p.w || b.box.Dy() == p.h }

// values returns the values of p on the blob.
func (b blob) values(p plane) []float32 {
	values := make([]float32, len(b.pixels))
	for i, at := range b.pixels {
		values[i] = p.at(at.X, at.Y)
	}
	return values
}

// strength returns the level of the blob's strong ink, Σ ink⁴ / Σ ink³.
func (b blob) strength(ink plane) float32 {
	var third, fourth float32
	for _, v := range b.values(ink) {
		third, fourth = third+v*v*v, fourth+v*v*v*v
	}
	return fourth / third
}
