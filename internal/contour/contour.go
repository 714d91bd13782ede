// Package contour traces the level sets of a function on the square [−1, 1]², as SVG paths.
package contour

import "strconv"

// Side is the side of the square in a path's units. Its origin is the top left corner.
const Side = 1000

// margin is how far outside the square a region's outline closes, so that the square's own edge is not part of it.
const margin = 12

// Tracer traces functions that are given on one grid.
type Tracer struct {
	// at holds the place of each line of the grid, and of one outside it at each end.
	at []float32
	// inside is by node, and next by edge: 2·node for the edge to its right, and 2·node + 1 for that above it.
	inside []uint8
	next   []int32
	starts []int32
	path   []byte
}

// New returns a tracer for the grid whose lines, in both directions, are at some ascending places in [−1, 1].
func New(lines []float64) *Tracer {
	t := &Tracer{at: []float32{-margin}}
	for _, x := range lines {
		t.at = append(t.at, float32((x+1)*Side/2))
	}
	t.at = append(t.at, Side+margin)
	nodes := len(t.at) * len(t.at)
	t.inside, t.next = make([]uint8, nodes), make([]int32, 2*nodes)
	return t
}

// Above outlines where the values exceed a level, by marching squares. They go
// row by row from the bottom. The path is to be filled, and is empty if none does.
func (t *Tracer) Above(values []float32, level float32) string {
	n := len(t.at)
	for row := 1; row < n-1; row++ {
		inside := t.inside[row*n+1:]
		for i, v := range values[(row-1)*(n-2) : row*(n-2)] {
			inside[i] = 0
			if v > level {
				inside[i] = 1
			}
		}
	}
	t.link()
	t.path = t.path[:0]
	for _, start := range t.starts {
		if t.next[start] != 0 {
			t.follow(start, values, level)
		}
	}
	return string(t.path)
}

// link joins, in each cell, the edge on which its rim leaves the region to that
// on which it next comes back. Going round anticlockwise, that keeps the region on the left.
func (t *Tracer) link() {
	n := len(t.at)
	t.starts = t.starts[:0]
	for node := range n*(n-1) - 1 {
		corners := t.inside[node] | t.inside[node+1]<<1 | t.inside[node+n+1]<<2 | t.inside[node+n]<<3
		if corners == 0 || corners == 15 {
			continue
		}
		rim := [4]int{2 * node, 2*(node+1) + 1, 2 * (node + n), 2*node + 1}
		for k := range 4 {
			if corners>>k&1 == 0 || corners>>((k+1)%4)&1 == 1 {
				continue
			}
			back := (k + 1) % 4
			for corners>>((back+1)%4)&1 == 0 {
				back = (back + 1) % 4
			}
			t.next[rim[k]] = int32(rim[back])
			t.starts = append(t.starts, int32(rim[k]))
		}
	}
}

// follow writes one closed line, and unlinks its edges. Steps along one straight side are joined.
func (t *Tracer) follow(edge int32, values []float32, level float32) {
	x, y := t.crossing(edge, values, level)
	t.path = append(appendPair(append(t.path, 'M'), x, y), 'l')
	dx, dy := 0, 0
	for t.next[edge] != 0 {
		edge, t.next[edge] = t.next[edge], 0
		nextX, nextY := t.crossing(edge, values, level)
		straight := dx == 0 && nextX == x || dy == 0 && nextY == y
		if !straight && (dx != 0 || dy != 0) {
			t.path, dx, dy = append(appendPair(t.path, dx, dy), ','), 0, 0
		}
		dx, dy, x, y = dx+nextX-x, dy+nextY-y, nextX, nextY
	}
	t.path = append(appendPair(t.path, dx, dy), 'z')
}

// crossing returns where the values, drawn straight along an edge, pass the level.
func (t *Tracer) crossing(edge int32, values []float32, level float32) (x, y int) {
	n := len(t.at)
	column, row, upward := int(edge/2)%n, int(edge/2)/n, edge%2 == 1
	along, across, stride := column, row, 1
	if upward {
		along, across, stride = row, column, n-2
	}
	place := t.at[along]
	if along == n-2 {
		place = t.at[n-1]
	} else if along > 0 {
		first := (row-1)*(n-2) + column - 1
		if share := (level - values[first]) / (values[first+stride] - values[first]); share > 0 { // and so not NaN
			place += share * (t.at[along+1] - place)
		}
	}
	if upward {
		return int(t.at[across] + 0.5), Side - int(place+0.5)
	}
	return int(place + 0.5), Side - int(t.at[across]+0.5)
}

// AppendDot adds to a path a closed part of no length, at a point of the square.
func AppendDot(path []byte, x, y float64) []byte {
	return append(appendPair(append(path, 'M'), int((x+1)*Side/2+0.5), int((1-y)*Side/2+0.5)), 'z')
}

func appendPair(path []byte, x, y int) []byte {
	return strconv.AppendInt(append(strconv.AppendInt(path, int64(x), 10), ','), int64(y), 10)
}
