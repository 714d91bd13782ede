package network

import (
	"math"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/network"
)

// The lines of the grid at rest, in motion, and in the motion of a network with many weights.
const (
	fineLines   = 73
	movingLines = 55
	roughLines  = 37
	manyWeights = 1500
)

// studio makes the results of the runs of one founding, and keeps what they share.
type studio struct {
	*course
	easels map[int]*easel
	probes probes
	probeX []float32
	// direct is the last fit to the data, and still the maps that do not change with the network.
	direct direct
	still  *table.Table
}

func newStudio(c *course) *studio {
	points := c.probes()
	return &studio{course: c, easels: map[int]*easel{}, probes: newProbes(points), probeX: inputs[float32](c.features, points)}
}

func (s *studio) easel(lines int) *easel {
	if s.easels[lines] == nil {
		s.easels[lines] = newEasel(lines, s.features)
	}
	return s.easels[lines]
}

// backdrop returns the maps of the inputs, the points and the direct fit.
func (s *studio) backdrop(degree int) *table.Table {
	if s.still == nil || s.direct.outputs[0].degree() != degree {
		s.still, s.direct = mapsTable.New(), fitDirectly(s.data, degree)
		s.easel(fineLines).features(s.still)
		s.easel(fineLines).series(s.still, "direct", s.direct.outputs, 1)
		dots(s.still, "train", s.data, s.data.train)
		dots(s.still, "test", s.data, s.data.test)
	}
	return s.still
}

// frame returns every table about a run as it stands. One that has not ended is drawn more roughly, and has no formula.
func (s *studio) frame(r *run, ended bool) table.Result {
	degree, lines := s.values.Int("degree"), fineLines
	if !ended {
		lines = map[bool]int{false: movingLines, true: roughLines}[len(r.net.Parameters) > manyWeights]
	}
	unit := float32(1)
	if s.loss == network.CrossEntropy {
		unit = 4 // logits
	}
	e, maps := s.easel(lines), mapsTable.New()
	outputs := e.sweep(maps, r.net, r.pass)
	twins := twinOf(s.recipe, r.net, e.grid, outputs, degree)
	e.classes(maps, "network", outputs, s.outputs(), unit)
	e.series(maps, "twin", twins, unit)
	verdicts := judge(s.data, s.probes, twins, widened(r.pass.Predict(nil, s.probeX)), degree)

	result := table.Of(s.curves(r), s.weights(r.net), maps, formula(leadingTable, twins, sandbox.LeadingTerms), verdicts)
	result.Append(table.Of(s.backdrop(degree)))
	result.Append(s.legend())
	result.Tables = append(result.Tables, summaryTable.New().Add(r.steps, ended, r.diverged, len(r.net.Parameters), monomials(twins[0].degree()),
		s.ownDegree(r.net), s.classes, len(s.data.train), len(s.data.test),
		verdicts.Numbers("error")[degree-1], verdicts.Numbers("agreement")[degree-1], s.direct.error, s.direct.accuracy))
	if ended {
		result.Tables = append(result.Tables, formula(formulaTable, twins, math.MaxInt))
		result = s.withFile(result, r)
	}
	return result
}

func (s *studio) curves(r *run) *table.Table {
	t := curvesTable.New()
	for _, row := range append(r.curves[:len(r.curves):len(r.curves)], r.measure(s.course)) {
		for k, x := range row {
			t.Columns[k].Numbers = append(t.Columns[k].Numbers, x)
		}
	}
	return t
}

// weights lists those between the neurons that the diagram shows.
func (s *studio) weights(n *network.Dense[float32]) *table.Table {
	t, first := weightsTable.New(), 0
	for k, layer := range n.Layers {
		for to := range min(layer.Out, sandbox.Drawn) {
			t.Add(first+len(layer.W)+to, k+1, 0, to+1, layer.B[to])
			for from := range min(layer.In, sandbox.Drawn) {
				t.Add(first+to*layer.In+from, k+1, from+1, to+1, layer.W[to*layer.In+from])
			}
		}
		first += len(layer.W) + len(layer.B)
	}
	return t
}

// legend names a table's columns and classes.
func (d data) legend() table.Result {
	if d.columns == nil {
		return table.Result{}
	}
	classes := classesTable.New()
	for _, name := range d.names {
		classes.Add(name)
	}
	return table.Of(d.columns, classes)
}
