package chapters

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/shelf"
	"example.com/polylab/ui/words"
)

// networkOwn is the visitor's network, as its figure draws it.
type networkOwn struct {
	figure.Context
	file, summary, inputs, layers, errors *table.Table
	maps                                  map[string]networkMap
}

func networkDrawOwn(c figure.Context) figure.View {
	o := networkOwn{c, c.Table("own_file"), c.Table("own_summary"), c.Table("own_inputs"), c.Table("own_layers"), c.Table("own"), nil}
	if maps := c.Table("own_maps"); maps != nil {
		c.Result = table.Of(&table.Table{Name: "maps", Columns: maps.Columns})
		o.maps = newNetworkScene(c).maps
	}
	view := figure.View{Above: o.desk(), Sentence: o.sentence()}
	view.Charts = slices.Concat(figure.Charts(o.diagram()), o.comparison(), figure.Charts(chart.Break{}, o.errorPlot()))
	if o.summary.Len() > 0 {
		view.Below = html.El("div", o.formula(), o.notes())
	} else if o.file.Len() > 0 {
		view.Charts = nil // until the activation is chosen
	}
	return view
}

func (o networkOwn) is(column string) bool { return slices.Contains(o.summary.Numbers(column), 1) }

func (o networkOwn) outputs() int {
	if o.layers.Len() == 0 {
		return 0
	}
	return int(o.layers.Numbers("width")[o.layers.Len()-1])
}

// desk returns the place to open files, and the choices that this one calls for.
func (o networkOwn) desk() *html.Node {
	note := o.Say("private")
	if o.file.Len() > 0 {
		network, data := o.file.Texts("network")[0], o.file.Texts("table")[0]
		switch {
		case network == "" && data != "":
			note = o.Say("table_waits", "table", data)
		case network == "":
			note = o.Say("example")
		case data == "":
			note = o.Say("opened", "network", network)
		default:
			note = o.Say("opened_with", "network", network, "table", data)
		}
	}
	var outputs []figure.Option
	for k := 1; k <= o.outputs(); k++ {
		outputs = append(outputs, figure.Option{Value: strconv.Itoa(k), Label: strconv.Itoa(k)})
	}
	var choices []*html.Node
	if slices.Contains(o.file.Numbers("asks"), 1) || o.Live.Text("own_activation") != "" {
		choices = o.activations()
	}
	if len(outputs) > 1 {
		choices = append(choices, o.Menu("own_output", outputs))
	}
	picker := html.Picker(o.Say("pick"), html.Flag(shelf.PickerAttr, true))
	return html.El("div", html.El("div", html.Class("drop"), picker, html.El("p", o.Say("how")), html.El("p", html.Class("note"), note)),
		html.If(choices != nil, html.El("div", html.Class("controls"), choices)))
}

// activations offers the usual ones, of which none is chosen at first, and a field for any other.
func (o networkOwn) activations() []*html.Node {
	p, err := o.Spec.Param("own_activation")
	if err != nil || o.Live.Hides(p.Name) {
		return nil
	}
	var buttons []*html.Node
	for _, name := range p.Choices {
		buttons = append(buttons, figure.Button(o.Choice("activation", name), link.Pair(p.Name, name), name == o.Live.Text(p.Name)))
	}
	segments := html.El("span", html.Class("segments"), buttons)
	return []*html.Node{figure.Labelled(o.Say("param.own_activation"), segments), figure.Typed(o.Voice, p, o.Live.Text(p.Name))}
}

func (o networkOwn) diagram() chart.Diagram {
	const mostLetters = 9
	d := chart.Diagram{Title: o.Say("diagram"), Rows: sandbox.Drawn}
	if o.layers.Len() == 0 {
		d.Columns = []chart.Column{{Title: " "}, {}} // as tall as it will be
		return d
	}
	widths := append([]float64{float64(o.inputs.Len())}, o.layers.Numbers("width")...)
	for k, width := range widths {
		column := chart.Column{Title: words.Count(int(width))}
		if width > sandbox.Drawn {
			column.Foot = "+" + words.Count(int(width)-sandbox.Drawn)
		}
		for j := range min(int(width), sandbox.Drawn) {
			n := chart.Neuron{Shades: append([]chart.Shade{}, o.maps[strconv.Itoa(k)+"."+strconv.Itoa(j+1)].shades...)}
			if k == 0 {
				n.Label = o.inputs.Texts("input")[j]
			}
			if letters := []rune(n.Label); len(letters) > mostLetters {
				n.Label = string(letters[:mostLetters-1]) + "…"
			}
			column.Neurons = append(column.Neurons, n)
		}
		d.Columns = append(d.Columns, column)
	}
	t := o.Table("own_edges")
	layers, froms, tos := t.Numbers("layer"), t.Numbers("from"), t.Numbers("to")
	for i, strength := range t.Numbers("strength") {
		d.Edges = append(d.Edges, chart.Edge{Column: int(layers[i]) - 1, From: int(froms[i]) - 1, To: int(tos[i]) - 1, Weight: strength, Scale: 1.4})
	}
	return d
}

// comparison returns the maps of a network of two inputs and of its twin, or else a plot of one against the other.
func (o networkOwn) comparison() []chart.Chart {
	twinTitle := o.Say("twin", "degree", cmp.Or(o.errors.Len(), o.Values.Int("own_degree")))
	if points := o.Table("own_points"); points.Len() > 0 {
		x := points.Numbers("network")
		ends := []float64{slices.Min(x), slices.Max(x)}
		return figure.Charts(chart.Plot{
			Title: twinTitle, X: chart.Axis{Label: o.Say("network_output")}, Y: chart.Axis{Label: o.Say("twin_output")},
			Series: []chart.Series{
				{Kind: chart.Dots, Style: chart.Style{Color: chart.Purple, Thin: true}, X: x, Y: points.Numbers("twin")},
				{Style: chart.Style{Color: chart.Muted, Dashed: true}, X: ends, Y: ends},
			},
		})
	}
	field := func(name, title string) chart.Field {
		m := o.maps[name]
		f := chart.Field{Title: title, Shades: slices.Concat(m.outlines, m.shades)}
		if len(m.outlines) > 1 {
			f.Boundary = m.outlines[0].Path
		}
		return f
	}
	network, twin := field("network", o.Say("network")), field("twin", twinTitle)
	twin.Boundary, twin.Rival = network.Boundary, twin.Boundary
	return figure.Charts(network, twin)
}

func (o networkOwn) errorPlot() chart.Plot {
	degrees := o.errors.Numbers("degree")
	plot := chart.Plot{
		Title: o.Say("errors"), Low: true, Levels: []chart.Mark{{At: networkClose, Color: chart.Muted}},
		X:      chart.Axis{Label: o.Say("degree"), Min: 0, Max: max(o.Values.Float("own_degree"), 4), Whole: true},
		Y:      chart.Axis{Label: o.Say("error"), Log: true, Min: 0.001, Max: 1},
		Series: []chart.Series{{Kind: chart.Marked, Style: chart.Style{Color: chart.Purple}, X: degrees, Y: o.errors.Numbers("error")}},
	}
	if onData := o.errors.Numbers("data_error"); len(onData) > 0 && !math.IsNaN(onData[0]) {
		plot.Series[0].Label = o.Say("over_box")
		plot.Series = append(plot.Series, chart.Series{Label: o.Say("on_rows"), Style: chart.Style{Color: chart.Ink, Dashed: true}, X: degrees, Y: onData})
	}
	return plot
}

// formula writes out the first terms of the chosen output's twin.
func (o networkOwn) formula() *html.Node {
	output := int(o.summary.Numbers("output")[0])
	terms := o.Table("own_formula").Where("output", output)
	var coefficients []float64
	var names []string
	rest := 0
	for i, c := range terms.Numbers("coefficient") {
		if c != 0 && len(names) == sandbox.LeadingTerms {
			rest++
		} else if c != 0 {
			coefficients, names = append(coefficients, c), append(names, networkOwnTerm(terms.Texts("term")[i]))
		}
	}
	text, title := words.Polynomial(coefficients, names), o.Say("formula")
	if rest > 0 {
		text += " " + o.Say("more_terms", "count", rest)
	}
	if o.outputs() > 1 {
		title = o.Say("formula_of", "output", output)
	}
	return html.El("p", html.Class("formula own-formula"), html.El("span", html.Class("note"), title), html.El("span", text))
}

// networkOwnTerm sets a term such as age^2*dose as age²·dose, and the constant as nothing.
func networkOwnTerm(term string) string {
	if term == "1" {
		return ""
	}
	factors := strings.Split(term, "*")
	for i, factor := range factors {
		cut := strings.LastIndexByte(factor, '^')
		if power, err := strconv.Atoi(factor[cut+1:]); cut > 0 && err == nil {
			factors[i] = factor[:cut] + words.Superscript(power)
		}
	}
	return strings.Join(factors, "·")
}

// notes says what the maps show, and what the visitor should know of how their files were read.
func (o networkOwn) notes() (nodes []*html.Node) {
	note := func(applies bool, text string) {
		nodes = append(nodes, html.If(applies, html.El("p", html.Class("note"), text)))
	}
	if o.maps != nil {
		span := func(i int) string {
			return o.Say("span", "input", o.inputs.Texts("input")[i], "low", o.inputs.Numbers("low")[i], "high", o.inputs.Numbers("high")[i])
		}
		note(true, o.Say("axes", "across", span(0), "up", span(1), "level", o.summary.Numbers("level")[0]))
	}
	leftOut := int(o.file.Numbers("left_out")[0])
	note(o.is("softmax"), o.Say("softmax"))
	note(leftOut > 0, o.Say("left_out", "count", leftOut))
	return append(nodes, html.If(o.is("fragile"), figure.Warning(o.Say("fragile"))))
}

func (o networkOwn) sentence() string {
	if o.file.Len() == 0 {
		return ""
	}
	if o.summary.Len() == 0 {
		return o.Say("which_activation")
	}
	degree := o.errors.Len()
	places := []any{
		"weights", int(o.summary.Numbers("weights")[0]), "degree", degree, "error", o.errors.Numbers("error")[degree-1],
		"coefficients", o.Table("own_formula").Len(),
	}
	if o.is("exact") {
		return o.Say("exact", places...)
	}
	text := o.Say("near", places...)
	if enough := slices.IndexFunc(o.errors.Numbers("error"), func(e float64) bool { return e <= networkClose }); enough >= 0 {
		text += " " + o.Say("enough", "degree", enough+1)
	}
	if degree < o.Values.Int("own_degree") {
		text += " " + o.Say("highest", "degree", degree, "inputs", o.inputs.Len())
	}
	return text
}
