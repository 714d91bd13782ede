package figure

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// Suggested reports whether a parameter is free text with some usual values.
// Its control is a menu of those, and the field for any other is under More.
func Suggested(p link.Param) bool { return p.Kind == link.KindText && len(p.Choices) > 1 }

// Control returns the control that suits a parameter's kind.
func Control(voice words.Voice, p link.Param, value string) *html.Node {
	label := voice.Say("param." + p.Name)
	var options []Option
	for _, choice := range p.Choices {
		options = append(options, Option{Value: choice, Label: voice.Choice(p.Name, choice)})
	}
	switch {
	case Suggested(p) || p.Kind == link.KindChoice && p.Most == 0 && len(options) > 3:
		return Menu(p.Name, label, value, options)
	case p.Kind == link.KindChoice:
		return Labelled(label, html.El("span", html.Class("segments"), segments(p, value, options)))
	case p.Kind == link.KindText || p.Most > 0:
		return Labelled(label, field(p, value, label, "text"))
	case p.Name == "seed":
		seed, _ := strconv.Atoi(value)
		return Labelled(label, field(p, value, label, "number", html.A("inputmode", "numeric")),
			html.Button(voice.Say("another_seed"), act.Apply{Query: "seed=" + strconv.Itoa((seed+1)%int(p.Max))}))
	}
	return Labelled(label, slider(p, value, label), field(p, value, label, "number"))
}

// Labelled returns some inputs under a label.
func Labelled(label string, inputs ...*html.Node) *html.Node {
	return html.El("div", html.Class("control"), html.A("role", "group"), html.A("aria-label", label),
		html.El("span", html.A("aria-hidden", true), label), html.El("span", html.Class("inputs"), inputs))
}

func field(p link.Param, value, label, class string, attrs ...html.Attr) *html.Node {
	return html.El("input", html.Class(class), html.A("data-param", p.Name), html.A("value", value), html.A("aria-label", label),
		html.A("autocomplete", "off"), html.A("autocapitalize", "off"), html.A("spellcheck", false), attrs)
}

// segments returns a button for each choice. In a list, each adds or removes
// its own, except that the choice "all" stands alone.
func segments(p link.Param, value string, options []Option) (buttons []*html.Node) {
	const all = "all"
	chosen := strings.Split(value, ",")
	for _, o := range options {
		next, pressed := o.Value, slices.Contains(chosen, o.Value)
		if p.Most > 0 && o.Value != all {
			left := func(c string) bool { return c == all || slices.Contains(chosen, c) == (c == o.Value) }
			next = strings.Join(slices.DeleteFunc(slices.Clone(p.Choices), left), ",")
		}
		if next == "" && slices.Contains(p.Choices, all) {
			next = all
		} else if next == "" && p.Most > 0 && p.Default != "" {
			next = value
		}
		buttons = append(buttons, Button(o.Label, link.Pair(p.Name, next), pressed))
	}
	return buttons
}

// slider moves along the parameter's stops, which the page looks up by position, or else evenly.
func slider(p link.Param, value, label string) *html.Node {
	attrs := []html.Attr{html.A("type", "range"), html.A("data-param", p.Name), html.A("aria-label", label), html.A("aria-valuetext", value)}
	if p.Stops == nil {
		step := 1.0
		if p.Kind == link.KindFloat {
			step = math.Pow10(int(math.Floor(math.Log10((p.Max - p.Min) / 40))))
		}
		return html.El("input", attrs, html.A("min", link.Number(p.Min)), html.A("max", link.Number(p.Max)), html.A("step", link.Number(step)), html.A("value", value))
	}
	x, _ := strconv.ParseFloat(value, 64)
	stops, nearest := make([]string, len(p.Stops)), 0
	for i, stop := range p.Stops {
		if stops[i] = link.Number(stop); math.Abs(stop-x) < math.Abs(p.Stops[nearest]-x) {
			nearest = i
		}
	}
	return html.El("input", attrs, html.A("data-stops", strings.Join(stops, " ")), html.A("min", 0), html.A("max", len(stops)-1), html.A("value", nearest))
}

// Typed returns the field for any value of a [Suggested] parameter.
func Typed(voice words.Voice, p link.Param, value string) *html.Node {
	label := voice.Say("typed", "label", voice.Say("param."+p.Name))
	return Labelled(label, field(p, value, label, "text"))
}

// Control returns the control of a parameter, for a figure that places it itself. It is nil if the link hides it.
func (c Context) Control(name string) *html.Node {
	p, err := c.Spec.Param(name)
	if err != nil || c.Live.Hides(name) {
		return nil
	}
	return cmp.Or(ComparedControl(c.Voice, c.Live, name), Control(c.Voice, p, c.Live.Text(name)))
}
