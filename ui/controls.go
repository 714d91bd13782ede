package ui

import (
	"cmp"
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

func viewControls(f figure.Figure, l link.Link, voice words.Voice) *html.Node {
	controls := func(names []string) (nodes []*html.Node) {
		for _, name := range names {
			p, err := l.Spec.Param(name)
			if err != nil {
				panic(err)
			}
			if !l.Values.Hides(name) && (f.Idle == nil || !slices.Contains(f.Idle(l.Values), name)) {
				nodes = append(nodes, cmp.Or(figure.ComparedControl(voice, l.Values, name), figure.Control(voice, p, l.Values.Text(name))))
			}
		}
		return nodes
	}
	compared, _ := l.Values.Compared()
	more := controls(f.More)
	for _, name := range slices.Concat(f.Controls, f.More) {
		if p, _ := l.Spec.Param(name); figure.Suggested(p) && name != compared && !l.Values.Hides(name) {
			more = append(more, figure.Typed(voice, p, l.Values.Text(name)))
		}
	}
	return html.El("div", html.Class("controls"), viewPresets(f, l, voice), controls(f.Controls), viewCompared(f, l.Values, voice),
		html.If(more != nil, html.El("details", html.Class("more"), html.El("summary", voice.Say("more")), html.El("div", html.Class("controls"), more))))
}

// viewCompared says what is compared, where no control in view does.
func viewCompared(f figure.Figure, values link.Values, voice words.Voice) (nodes []*html.Node) {
	name, _ := values.Compared()
	if name != "" && !slices.Contains(f.Controls, name) && !values.Hides(name) {
		nodes = append(nodes, figure.ComparedControl(voice, values, name))
	}
	if values.Seeds() > 1 && !values.Hides("seed") {
		what := voice.Say("compare.seed_count", "count", values.Seeds(), "seed", values.Text("seed"))
		nodes = append(nodes, figure.Ending(voice, voice.Say("compare.seeds"), what, "seeds="))
	}
	return nodes
}

func viewPresets(f figure.Figure, l link.Link, voice words.Voice) *html.Node {
	presets := f.Offered(l.Values)
	// Every preset starts from the defaults of all that any of them sets.
	var touched []string
	for _, preset := range presets {
		for pair := range strings.SplitSeq(preset.Query, "&") {
			if name, _, _ := strings.Cut(pair, "="); name != "" && !slices.Contains(touched, name) {
				touched = append(touched, name)
			}
		}
	}
	if len(presets) == 0 || slices.ContainsFunc(touched, l.Values.Hides) {
		return nil
	}
	var buttons []*html.Node
	for _, preset := range presets {
		target, err := l.Spec.Defaults().Apply(preset.Query)
		if err != nil {
			panic(err)
		}
		var query []string
		pressed := true
		for _, name := range touched {
			query = append(query, link.Pair(name, target.Values.Text(name)))
			pressed = pressed && target.Values.Text(name) == l.Values.Text(name)
		}
		if compared, _ := l.Values.Compared(); slices.Contains(touched, compared) {
			query, pressed = append(query, "compare="), false
		}
		buttons = append(buttons, figure.Button(voice.Say("preset."+preset.Name), strings.Join(query, "&"), pressed))
	}
	return html.El("div", html.Class("presets"), html.A("role", "group"), html.A("aria-label", voice.Say("presets")), buttons)
}
