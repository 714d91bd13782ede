package chapters

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/player"
	"example.com/polylab/ui/words"
)

// networkWidths are the widths that buttons and the slider move through.
var networkWidths = []int{1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32, 48, 64, 128, 256, 512, sandbox.MostWidth}

func networkLayers(v link.Values) []int {
	return slices.DeleteFunc(v.Ints("layers"), func(width int) bool { return width == 0 })
}

// networkWith returns the change to some hidden layers.
func networkWith(widths []int) act.Apply {
	texts := []string{"0"}
	for i, width := range widths {
		texts = append(texts[:i], strconv.Itoa(width))
	}
	return act.Apply{Query: "layers=" + strings.Join(texts, ",")}
}

// inputs returns the places, among all the features, of those that the network takes.
func (s networkScene) inputs() (places []int) {
	for i, f := range sandbox.Features {
		if slices.Contains(s.Values.Texts("features"), f.Name) {
			places = append(places, i)
		}
	}
	return places
}

func (s networkScene) diagram() chart.Diagram {
	d := chart.Diagram{Title: s.Say("diagram"), Rows: sandbox.Drawn, Columns: []chart.Column{s.inputColumn()}}
	hidden := networkLayers(s.Values)
	outputs := s.count("classes")
	if outputs <= 2 {
		outputs = 1
	}
	for k, width := range append(slices.Clone(hidden), outputs) {
		column := chart.Column{Title: s.Say("output")}
		if k < len(hidden) {
			column = chart.Column{Title: words.Count(width), Buttons: s.widthButtons(k)}
		}
		if width > sandbox.Drawn {
			column.Foot = "+" + words.Count(width-sandbox.Drawn)
		}
		for j := 1; j <= min(width, sandbox.Drawn); j++ {
			chosen := s.player.Chosen.Layer == k+1 && s.player.Chosen.To == j
			column.Neurons = append(column.Neurons, chart.Neuron{
				Shades: s.maps[strconv.Itoa(k+1)+"."+strconv.Itoa(j)].shades, Chosen: chosen,
				Name: s.neuronName(k+1, j), Event: player.Choose{Weight: player.Weight{Layer: k + 1, To: j}},
			})
		}
		d.Columns = append(d.Columns, column)
	}
	d.Edges, d.Pull = s.edges(), s.pull
	return d
}

func (s networkScene) neuronName(layer, neuron int) string {
	switch {
	case layer == 0:
		return sandbox.Features[s.inputs()[neuron-1]].Label
	case layer > len(networkLayers(s.Values)):
		return s.Say("output_number", "neuron", neuron)
	}
	return s.Say("neuron", "neuron", neuron, "layer", layer)
}

// inputColumn shows every feature. A press gives the network one, or takes it away unless it is the last.
func (s networkScene) inputColumn() chart.Column {
	column, given := chart.Column{Title: s.Say("inputs")}, s.Live.Texts("features")
	for i, f := range sandbox.Features {
		next := slices.DeleteFunc(slices.Clone(given), func(name string) bool { return name == f.Name })
		if len(next) == len(given) || len(next) == 0 {
			next = append(next, f.Name)
		}
		n := chart.Neuron{Shades: append([]chart.Shade{}, s.maps[f.Name].shades...), Label: f.Label, Off: !slices.Contains(s.inputs(), i)}
		if !s.Live.Hides("features") {
			n.Name, n.Event = s.Say("input", "input", f.Label), act.Apply{Query: "features=" + strings.Join(next, ",")}
		}
		column.Neurons = append(column.Neurons, n)
	}
	return column
}

func (s networkScene) widthButtons(layer int) []chart.Button {
	widths := networkLayers(s.Live)
	if s.Live.Hides("layers") || layer >= len(widths) {
		return nil
	}
	to := func(place int) any {
		if place < 0 || place >= len(networkWidths) {
			return nil
		}
		return networkWith(slices.Replace(slices.Clone(widths), layer, layer+1, networkWidths[place]))
	}
	above, listed := slices.BinarySearch(networkWidths, widths[layer])
	below := above - 1
	if listed {
		above++
	}
	return []chart.Button{
		{Sign: "−", Name: s.Say("fewer_neurons", "layer", layer+1), Event: to(below)},
		{Sign: "+", Name: s.Say("more_neurons", "layer", layer+1), Event: to(above)},
	}
}

// weightScale returns the size of a large weight into a layer. Those that are many are small.
func (s networkScene) weightScale(layer int) float64 {
	if layer == 1 {
		return 4
	}
	return 3 * min(1, math.Sqrt(sandbox.Drawn/float64(networkLayers(s.Values)[layer-2])))
}

func (s networkScene) edges() (edges []chart.Edge) {
	t, inputs := s.Table("weights"), s.inputs()
	layers, froms, tos, indices, weights := t.Numbers("layer"), t.Numbers("from"), t.Numbers("to"), t.Numbers("index"), t.Numbers("weight")
	var scale float64
	for i := range t.Len() {
		w := player.Weight{Layer: int(layers[i]), From: int(froms[i]), To: int(tos[i])}
		if w.From == 0 {
			scale = s.weightScale(w.Layer) // a bias comes before its neuron's weights
			continue
		}
		e := chart.Edge{Column: w.Layer - 1, From: w.From - 1, To: w.To - 1, Index: int(indices[i]), Weight: weights[i], Scale: scale, Chosen: w == s.player.Chosen}
		if e.Column == 0 {
			e.From = inputs[e.From]
		}
		edges = append(edges, e)
	}
	return edges
}

// pull sets a weight that has been dragged, and chooses one that has only been touched.
func (s networkScene) pull(e chart.Edge, weight float64, held bool) any {
	w := player.Weight{Layer: e.Column + 1, From: e.From + 1, To: e.To + 1}
	if e.Column == 0 {
		w.From = slices.Index(s.inputs(), e.From) + 1
	}
	if weight == e.Weight || s.Live.Hides("history") {
		return player.Choose{Weight: w}
	}
	return player.Edit{Weight: w, Index: e.Index, Value: min(max(weight, -sandbox.MostWeight), sandbox.MostWeight), Held: held}
}
