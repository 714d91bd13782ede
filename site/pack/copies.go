package pack

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	// Gzip does better with a copy shorter than shortest, unless it comes from as far back as the last one.
	shortest, shortestRepeat = 12, 4
	// The search for a copy ends after so many tries, or at one that is long enough.
	tries, longEnough = 16, 1000
)

// copies writes text as runs of new bytes, each followed by a copy of earlier ones, which may be among the known.
//
// The streams are the new bytes; the lengths of each run and of its copy; the width in bytes of each copy's
// distance, which is 0 for the same as before; and the distances' first, second, third and fourth bytes.
func copies(known, text []byte) [][]byte {
	const literals, runs, widths, distances = 0, 1, 2, 3
	streams, f := make([][]byte, distances+4), newFinder(slices.Concat(known, text))
	from := len(known)
	write := func(at int, m match) {
		streams[literals] = append(streams[literals], f.text[from:at]...)
		streams[runs] = binary.AppendUvarint(binary.AppendUvarint(streams[runs], uint64(at-from)), uint64(m.length))
		width := f.width(m.distance)
		streams[widths] = append(streams[widths], byte(width))
		for k := range width {
			streams[distances+k] = append(streams[distances+k], byte(m.distance>>(8*k)))
		}
		from, f.last = at+m.length, m.distance
	}
	for at, m := from, f.best(from); at < len(f.text); {
		next := f.best(at + 1)
		if m.length == 0 || next.worth > m.worth+1 {
			at, m = at+1, next
			continue
		}
		write(at, m)
		at, m = from, f.best(from)
	}
	write(len(f.text), match{distance: f.last})
	return streams
}

// match is a possible copy. Its worth is its length, less what its distance costs.
type match struct{ length, distance, worth int }

// finder finds earlier places where a text reads the same.
type finder struct {
	text []byte
	// earlier holds, for each place, the last one before it whose shortest copy hashes alike, or 0.
	earlier []int32
	// last is the distance of the last copy.
	last int
}

func newFinder(text []byte) *finder {
	const hashBits = 22
	f, latest := &finder{text, make([]int32, len(text)), 1}, make([]int32, 1<<hashBits)
	for i := 0; i+shortest <= len(text); i++ {
		head, tail := binary.LittleEndian.Uint64(text[i:]), binary.LittleEndian.Uint64(text[i+shortest-8:])
		hash := (head*0x9e3779b97f4a7c15 + tail*0xc2b2ae3d27d4eb4f) >> (64 - hashBits)
		f.earlier[i], latest[hash] = latest[hash], int32(i)
	}
	return f
}

func (f *finder) width(distance int) int {
	if distance == f.last {
		return 0
	}
	return (bits.Len(uint(distance)) + 7) / 8
}

func (f *finder) best(at int) (best match) {
	if at >= len(f.text) || at < f.last {
		return best
	}
	try := func(distance, least, bonus int) {
		n := 0
		for at+n < len(f.text) && f.text[at+n] == f.text[at+n-distance] {
			n++
		}
		if n >= least && n+bonus > best.worth {
			best = match{n, distance, n + bonus}
		}
	}
	try(f.last, shortestRepeat, shortest-shortestRepeat)
	for place, left := int(f.earlier[at]), tries; place > 0 && left > 0 && best.length < longEnough; place, left = int(f.earlier[place]), left-1 {
		try(at-place, shortest, 6-2*f.width(at-place))
	}
	return best
}
