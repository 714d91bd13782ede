package chapters

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/seeded"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/player"
	"example.com/polylab/ui/words"
)

// console returns what stands above the sandbox's charts: the data, the transport, and a line for the matter at hand.
func (s networkScene) console() *html.Node {
	return html.El("div", html.Class("console"),
		html.El("div", s.patterns()), html.El("div", html.Class("row"), s.dataTools()),
		html.El("div", html.Class("transport"), s.transport(), s.shapeControls(), s.Control("degree")),
		html.El("div", html.Class("row inspector"), s.inspector()))
}

// networkIcons holds a small picture of each pattern.
var networkIcons = sync.OnceValue(func() (icons []*html.Node) {
	for _, p := range sandbox.Patterns {
		points := p.Draw(140, 0, seeded.New(1))
		for i := 0; p.Classes == 0 && i < len(points); i++ {
			points[i].Label = 0.5 - math.Copysign(0.5, points[i].Label)
		}
		icons = append(icons, chart.Icon(40, networkSpots(points)))
	}
	return icons
})

func (s networkScene) patterns() *html.Node {
	if s.Live.Hides("data") {
		return nil
	}
	button := func(name string, icon *html.Node) *html.Node {
		return html.El("button", html.A("type", "button"), html.On{Event: act.Apply{Query: "data=" + name}}, html.A("aria-pressed", s.Live.Text("data") == name),
			icon, html.El("span", s.Choice("data", name)))
	}
	sign := func(text string) *html.Node { return html.El("b", html.A("aria-hidden", true), text) }
	var buttons []*html.Node
	for i, p := range sandbox.Patterns {
		buttons = append(buttons, button(p.Name, networkIcons()[i]))
	}
	return html.El("div", html.Class("patterns"), html.A("role", "group"), html.A("aria-label", s.Say("param.data")),
		buttons, button(sandbox.Painted, sign("✎")), button(sandbox.Table, sign("⊞")))
}

// dataTools returns the brushes, or a table's picker and columns.
func (s networkScene) dataTools() (nodes []*html.Node) {
	switch s.Live.Text("data") {
	case sandbox.Painted:
		for class, shape := range strings.Fields("● ■ ◆ ▲") {
			nodes = append(nodes, html.Button(shape, player.Dip{Brush: class}, html.Class("brush "+string(chart.Nth(class).Color)),
				html.A("aria-label", s.Say("brush", "class", class+1)), html.A("aria-pressed", s.player.Brush == class)))
		}
		return append(nodes, html.Button(s.Say("eraser"), player.Dip{Brush: player.Eraser}, html.A("aria-pressed", s.player.Brush == player.Eraser)),
			html.Button(s.Say("clear"), act.Apply{Query: "points="}))
	case sandbox.Table:
		nodes = append([]*html.Node{html.Picker(s.Say("open_table"))}, s.columnMenus()...)
		for class, name := range s.Table("classes").Texts("class") {
			nodes = append(nodes, html.El("span", html.Class("class-key "+string(chart.Nth(class).Color)), strings.Fields("● ■ ◆ ▲")[class]+" "+name))
		}
	}
	return nodes
}

// networkColumn is the event of a menu that gives one of a table's columns a role. Keys holds the present ones, by role.
type networkColumn struct {
	Role int
	Keys [3]string
}

// Fill implements [html.Blank]. A column that had another role changes places with the one that had this.
func (e networkColumn) Fill(in html.Input) any {
	if other := slices.Index(e.Keys[:], in.Text); other >= 0 {
		e.Keys[other] = e.Keys[e.Role]
	}
	e.Keys[e.Role] = in.Text
	return act.Apply{Query: link.Pair("columns", e.Keys[0]+","+e.Keys[1]) + "&" + link.Pair("target", e.Keys[2])}
}

func (s networkScene) columnMenus() (menus []*html.Node) {
	t, roles := s.Table("columns"), []string{"x1", "x2", "target"}
	var keys [3]string
	for i, role := range t.Texts("role") {
		if k := slices.Index(roles, role); k >= 0 {
			keys[k] = t.Texts("key")[i]
		}
	}
	for k := 0; k < len(roles) && t.Len() > 0; k++ {
		var options []figure.Option
		for i, key := range t.Texts("key") {
			if t.Texts("role")[i] != "classes" || roles[k] == "target" {
				options = append(options, figure.Option{Value: key, Label: t.Texts("column")[i]})
			}
		}
		menus = append(menus, figure.Select(s.Say("role."+roles[k]), keys[k], options, html.On{Event: networkColumn{k, keys}}))
	}
	return menus
}

func (s networkScene) transport() *html.Node {
	icon := func(name, path string, event any, attrs ...html.Attr) *html.Node {
		return html.El("button", html.A("type", "button"), html.On{Event: event}, html.A("aria-label", s.Say(name)), html.A("title", s.Say(name)), attrs,
			html.El("svg", html.A("viewBox", "0 0 16 16"), html.A("aria-hidden", true), html.El("path", html.A("d", path))))
	}
	diverged := s.number("diverged") == 1
	toggle := icon("play", "M4 2l10 6-10 6z", player.Toggle{}, html.Class("primary"), html.Flag("disabled", diverged))
	if !diverged && (s.player.Playing(s.Live) || s.number("ended") == 0) {
		toggle = icon("pause", "M3 2h4v12h-4zM9 2h4v12h-4z", player.Toggle{}, html.Class("primary"))
	}
	return html.El("div", html.Class("row"), icon("rewind", "M2 2h2v12h-2zM14 2v12l-9-6z", player.Rewind{}), toggle,
		icon("one_step", "M3 3l7 5-7 5zM11 3h2v10h-2z", player.Step{}, html.Flag("disabled", diverged)),
		html.El("span", html.Class("control"), html.El("span", s.Say("step")), html.El("span", html.Class("steps"), words.Count(s.count("step")))))
}

// networkWidth is the event of the slider that gives every hidden layer one width.
type networkWidth struct{ Layers int }

// Fill implements [html.Blank].
func (e networkWidth) Fill(in html.Input) any {
	place, _ := strconv.Atoi(in.Text) // a slider's value is a number
	change := networkWith(slices.Repeat([]int{networkWidths[place]}, e.Layers))
	change.Held = in.Held
	return change
}

func (s networkScene) shapeControls() []*html.Node {
	if s.Live.Hides("layers") {
		return nil
	}
	widths := networkLayers(s.Live)
	widest := sandbox.Drawn
	if len(widths) > 0 {
		widest = slices.Max(widths)
	}
	place, _ := slices.BinarySearch(networkWidths, widest)
	fewer := html.Button("−", networkWith(widths[:max(len(widths)-1, 0)]), html.A("aria-label", s.Say("fewer_layers")), html.Flag("disabled", len(widths) == 0))
	more := html.Button("+", networkWith(append(slices.Clone(widths), min(widest, 64))), html.A("aria-label", s.Say("more_layers")),
		html.Flag("disabled", len(widths) == sandbox.MostLayers))
	slider := html.El("input", html.A("type", "range"), html.On{Event: networkWidth{max(len(widths), 1)}}, html.A("aria-label", s.Say("width")),
		html.A("aria-valuetext", widest), html.A("min", 0), html.A("max", len(networkWidths)-1), html.A("value", place))
	return []*html.Node{
		figure.Labelled(s.Say("layers"), fewer, html.El("span", html.Class("value"), strconv.Itoa(len(widths))), more),
		figure.Labelled(s.Say("width"), slider, html.El("span", html.Class("value wide"), words.Count(widest))),
	}
}

// networkSource is the event of the menu of a neuron's weights.
type networkSource struct{ player.Weight }

// Fill implements [html.Blank].
func (e networkSource) Fill(in html.Input) any {
	e.From, _ = strconv.Atoi(in.Text) // the menu's values are numbers
	return player.Choose{Weight: e.Weight}
}

// networkSlide is the event of a weight's slider.
type networkSlide struct{ player.Edit }

// Fill implements [html.Blank].
func (e networkSlide) Fill(in html.Input) any {
	e.Value, _ = strconv.ParseFloat(in.Text, 64) // a slider's value is a number
	e.Held = in.Held
	return e.Edit
}

// inspector says what is wrong and how to go on, or else shows the chosen weight.
func (s networkScene) inspector() []*html.Node {
	hint := func(phrase string) []*html.Node {
		return []*html.Node{html.El("span", html.Class("note"), s.Say(phrase))}
	}
	problems, weight := s.Problems(), s.weightControls()
	switch {
	case problems != nil && errors.Is(problems[0], sandbox.ErrNoPoints):
		return hint("paint_hint")
	case problems != nil && errors.Is(problems[0], lab.ErrNoFiles):
		return hint("table_hint")
	case problems != nil:
		reset := "history=&columns=&target=&activation=tanh"
		if _, damaged := sandbox.ParsePoints(s.Live.Text("points")); damaged != nil {
			reset += "&points="
		}
		return []*html.Node{figure.Warning(s.Say("failed", "cause", s.Fault(problems[0]))), html.Button(s.Say("start_over"), act.Apply{Query: reset})}
	case s.number("diverged") == 1:
		gentler := act.Apply{Query: "history=&steps=2000&rate=" + link.Number(min(s.Live.Float("rate")/10, 0.01))}
		return append(weight, html.El("span", html.Class("warning"), s.Say("blown_up")), html.Button(s.Say("gentler"), gentler))
	case s.Live.Hides("history"):
		return hint("edge_hint")
	case weight == nil:
		return []*html.Node{html.El("span", html.Class("note"), s.Say("edge_hint")+" "+s.Say("weight_hint"))}
	}
	return weight
}

// weightControls returns the menu and the slider of the chosen weight, if one is.
func (s networkScene) weightControls() []*html.Node {
	chosen := s.player.Chosen
	rows := s.Table("weights").Where("layer", chosen.Layer).Where("to", chosen.To)
	row := slices.Index(rows.Numbers("from"), float64(chosen.From))
	if row < 0 || s.Live.Hides("history") {
		return nil
	}
	options := []figure.Option{{Value: "0", Label: s.Say("bias")}}
	for from := 1; from < rows.Len(); from++ {
		options = append(options, figure.Option{Value: strconv.Itoa(from), Label: s.Say("from", "source", s.neuronName(chosen.Layer-1, from))})
	}
	weight, scale := rows.Numbers("weight")[row], s.weightScale(chosen.Layer)
	history, _ := sandbox.ParseHistory(s.Live.Texts("history"))
	for _, change := range history {
		if index, _ := change.Weight(); change.Step == s.count("step") && index == int(rows.Numbers("index")[row]) && !slices.Contains(sandbox.Tunable, change.Name) {
			weight, _ = strconv.ParseFloat(change.Value, 64) // the link is ahead of the frame while the slider moves
		}
	}
	reach := min(2*scale*math.Ceil(max(math.Abs(weight)/(2*scale), 1)), sandbox.MostWeight)
	edit := networkSlide{player.Edit{Weight: chosen, Index: int(rows.Numbers("index")[row])}}
	return []*html.Node{
		figure.Select(s.neuronName(chosen.Layer, chosen.To), strconv.Itoa(chosen.From), options, html.On{Event: networkSource{chosen}}),
		figure.Labelled(s.Say("weight"), html.El("input", html.A("type", "range"), html.On{Event: edit}, html.A("aria-label", s.Say("weight")),
			html.A("min", link.Number(-reach)), html.A("max", link.Number(reach)), html.A("step", "any"), html.A("value", link.Number(weight))),
			html.El("span", html.Class("value wide"), words.Fixed(weight, 2))),
	}
}
