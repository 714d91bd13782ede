package network

import (
	"strconv"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
	"example.com/polylab/internal/contour"
)

// thumbStride is the distance between the lines of a neuron's small map, in those of the grid.
const thumbStride = 3

// easel draws maps on a grid, and small ones on some of its lines.
type easel struct {
	grid
	large, small *contour.Tracer
	// x holds the features at the grid's points.
	x []float32
}

// newEasel takes a number of lines that is 1 more than a multiple of thumbStride.
func newEasel(lines int, features []sandbox.Feature) *easel {
	e := &easel{grid: newGrid(lines)}
	var some []float64
	for i := 0; i < lines; i += thumbStride {
		some = append(some, e.nodes[i])
	}
	e.large, e.small, e.x = contour.New(e.nodes), contour.New(some), inputs[float32](features, e.points())
	return e
}

// sweep takes the grid through a network. It returns the outputs, and draws the neurons that the diagram shows.
func (e *easel) sweep(maps *table.Table, n *network.Dense[float32], pass *network.Pass[float32]) (outputs []float32) {
	lines, hidden := len(e.nodes), n.Layers[:len(n.Layers)-1]
	thumbs := make([][sandbox.Drawn][]float32, len(hidden))
	for row := range lines {
		outputs = append(outputs, pass.Forward(e.x[row*lines*n.Layers[0].In:][:lines*n.Layers[0].In])...)
		for k := 0; k < len(hidden) && row%thumbStride == 0; k++ {
			h, width := pass.Layer(k), hidden[k].Out
			for j := range min(width, sandbox.Drawn) {
				for i := 0; i < lines; i += thumbStride {
					thumbs[k][j] = append(thumbs[k][j], h[i*width+j])
				}
			}
		}
	}
	for k, layer := range hidden {
		for j := range min(layer.Out, sandbox.Drawn) {
			e.thumb(maps, strconv.Itoa(k+1)+"."+strconv.Itoa(j+1), thumbs[k][j])
		}
	}
	for k := range n.Outputs() {
		e.thumb(maps, strconv.Itoa(len(hidden)+1)+"."+strconv.Itoa(k+1), e.thinned(column(outputs, k, n.Outputs())))
	}
	return outputs
}

func (e *easel) thinned(values []float32) (some []float32) {
	for row := 0; row < len(e.nodes); row += thumbStride {
		for i := 0; i < len(e.nodes); i += thumbStride {
			some = append(some, values[row*len(e.nodes)+i])
		}
	}
	return some
}

// features draws every input that the network could have.
func (e *easel) features(maps *table.Table) {
	for i, f := range sandbox.Features {
		e.thumb(maps, f.Name, e.thinned(inputs[float32](sandbox.Features[i:i+1], e.points())))
	}
}

// thumb shades a neuron's values, on a scale of its own.
func (e *easel) thumb(maps *table.Table, name string, values []float32) {
	var largest float32
	for _, v := range values {
		if v > largest {
			largest = v
		} else if -v > largest {
			largest = -v
		}
	}
	for class, margin := range margins(values, 1) {
		for _, level := range [...]float32{0.06, 0.3, 0.55, 0.8} {
			add(maps, name, "shade", class, e.small.Above(margin, level*largest))
		}
	}
}

// classes shades where each class leads, by up to some unit. A class's outline is where it leads at all.
func (e *easel) classes(maps *table.Table, name string, outputs []float32, width int, unit float32) {
	for class, margin := range margins(outputs, width) {
		add(maps, name, "outline", class, e.large.Above(margin, 0))
		for _, level := range [...]float32{0.25, 0.5, 0.8} {
			add(maps, name, "shade", class, e.large.Above(margin, level*unit))
		}
	}
}

// series draws polynomials as [easel.classes] does outputs.
func (e *easel) series(maps *table.Table, name string, outputs []series, unit float32) {
	rows := make([]float32, len(e.nodes)*len(e.nodes)*len(outputs))
	for k, s := range outputs {
		for i, v := range e.values(s) {
			rows[i*len(outputs)+k] = float32(v)
		}
	}
	e.classes(maps, name, rows, len(outputs), unit)
}

// margins returns, for each class, half of its output's lead over the best other. A single output stands against its opposite.
func margins(outputs []float32, width int) [][]float32 {
	if width == 1 {
		opposite := make([]float32, len(outputs))
		for i, y := range outputs {
			opposite[i] = -y
		}
		return [][]float32{outputs, opposite}
	}
	all := make([][]float32, width)
	for k := range all {
		all[k] = make([]float32, len(outputs)/width)
		for i := range all[k] {
			row := outputs[i*width : (i+1)*width]
			rival := row[(k+1)%width]
			for other, y := range row {
				if other != k && y > rival {
					rival = y
				}
			}
			all[k][i] = (row[k] - rival) / 2
		}
	}
	return all
}

// dots draws some points by class. In regression the classes are the labels' signs.
func dots(maps *table.Table, name string, d data, points []sandbox.Point) {
	var paths [sandbox.MostClasses][]byte
	for _, p := range points {
		class := int(p.Label)
		if d.classes == 0 {
			class = classOf([]float64{p.Label})
		}
		paths[class] = contour.AppendDot(paths[class], p.X1, p.X2)
	}
	for class, path := range paths {
		add(maps, name, "dots", class, string(path))
	}
}

func add(maps *table.Table, name, part string, class int, path string) {
	if path != "" {
		maps.Add(name, part, class, path)
	}
}
