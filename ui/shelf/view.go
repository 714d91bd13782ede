package shelf

import (
	"cmp"
	"slices"
	"strings"

	"example.com/polylab/core/zoo"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// PickerAttr marks the file picker whose files are for the shelf, whatever their names.
const PickerAttr = "data-shelf"

// View lists the models and networks, with what can be done to each and to all the work together.
// Open gives the event that shows a network.
func (s Shelf) View(v words.Voice, open func(network string) any) *html.Node {
	names := s.Names()
	count := len(names) + len(s.keys(networkKey))
	for _, d := range s.bin {
		if d.Name != "" && !d.network && !slices.Contains(names, d.Name) {
			names = append(names, d.Name)
		}
	}
	// A deleted model keeps its row, so that no other's buttons move under the pointer.
	stored := slices.IndexFunc(names, func(name string) bool { return !isLesson(name) })
	if stored >= 0 {
		slices.Sort(names[stored:])
	}
	var rows []*html.Node
	for _, name := range names {
		rows = append(rows, s.viewRow(v, name))
	}
	summary := v.Say("shelf.title", "count", count)
	if s.Chosen() != "" {
		summary = v.Say("shelf.title_chosen", "count", count, "name", Title(v, s.Chosen()))
	}
	safety := v.Say("shelf.erasable")
	if s.lasting {
		safety = v.Say("shelf.lasting")
	}
	return html.El("details", html.Class("shelf"), html.El("summary", summary),
		html.El("p", html.Class("note"), v.Say("shelf.how")), html.El("ul", rows, s.viewNetworks(v, open)),
		html.El("div", html.Class("row"), html.Picker(v.Say("shelf.open"), html.Flag(PickerAttr, true)),
			html.Button(v.Say("shelf.save_all"), SaveAll{}, html.Flag("disabled", count+s.countTexts() == 0 && s.examples() == nil))),
		html.El("p", html.Class("note"), safety))
}

// Title returns a model's name as the page shows it.
func Title(v words.Voice, name string) string {
	if isLesson(name) {
		return v.Say("shelf.name." + name)
	}
	return name
}

func (s Shelf) viewRow(v words.Voice, name string) *html.Node {
	t, title := s.model(name), Title(v, name)
	named := func(phrase string, event any) *html.Node { return namedButton(v, phrase, title, event) }
	if t.value == nil {
		return viewDeleted(v, title, PutBack{name})
	}
	testable := t.model.Tested == 0 && testSet(t.model) != "" && !t.model.testing && !isLesson(name)
	return html.El("li", html.Flag("data-chosen", name == s.Chosen()), viewAbout(v, title, s.Describe(v, name), t.custody),
		html.El("div", html.Class("row"), s.ViewUse(v, name), named("save", Save{name}),
			html.If(!isLesson(name), named("delete", Delete{name})), html.If(testable, named("test", Test{name}))))
}

// namedButton returns a button of a row, whose spoken name says what it acts on.
func namedButton(v words.Voice, phrase, title string, event any) *html.Node {
	return html.Button(v.Say("shelf."+phrase), event, html.A("aria-label", v.Say("shelf."+phrase+"_named", "name", title)))
}

func viewAbout(v words.Voice, title, about string, c custody) *html.Node {
	return html.El("div", html.El("strong", title), html.El("p", html.Class("note"), about),
		html.If(c == refused, html.El("p", html.Class("warning"), v.Say("shelf.tab_only"))))
}

func viewDeleted(v words.Voice, title string, putBack any) *html.Node {
	return html.El("li", html.Class("gone"), viewAbout(v, title, v.Say("shelf.deleted"), stored),
		html.El("div", html.Class("row"), namedButton(v, "put_back", title, putBack)))
}

// ViewUse returns the button that makes a model "your model", and that is pressed while it is.
func (s Shelf) ViewUse(v words.Voice, name string) *html.Node {
	chosen, label, next := name == s.Chosen(), "shelf.use", name
	if chosen {
		label, next = "shelf.in_use", ""
	}
	return html.Button(v.Say(label), Choose{next}, html.A("aria-pressed", chosen),
		html.A("aria-label", v.Say(label)+": "+Title(v, name)))
}

// Describe gives a model's kind, data, settings and accuracy.
func (s Shelf) Describe(v words.Voice, name string) string {
	m := s.model(name).model
	if isLesson(name) {
		return v.Say("shelf.about."+name, "count", m.Images, "classes", len(m.Classes))
	}
	return m.describe(v)
}

func (m model) describe(v words.Voice) string {
	if m.damage != nil {
		return v.Say("shelf.damaged", "cause", v.Fault(m.damage))
	}
	settings := []string{v.Say("shelf.setting.seed", "value", m.Seed)}
	if m.Noisy {
		settings = append(settings, v.Say("shelf.setting.noisy"))
	}
	for _, pair := range strings.FieldsFunc(m.Settings, func(r rune) bool { return r == '&' }) {
		name, value, _ := strings.Cut(pair, "=")
		settings = append(settings, strings.ReplaceAll(v.Or("shelf.setting."+name, pair), "{value}", value))
	}
	accuracy := v.Say("shelf.untested")
	if m.testing {
		accuracy = v.Say("shelf.testing")
	} else if m.Tested > 0 {
		accuracy = v.Say("shelf.accuracy", "accuracy", words.Percent(float64(m.Correct)/float64(m.Tested), 2), "images", m.Tested)
	}
	return v.Say("shelf.about.trained", "kind", v.Choice("kind", m.Kind), "classes", len(m.Classes), "images", m.Images,
		"data", v.Choice("data", m.Data), "settings", strings.Join(settings, ", "), "accuracy", accuracy)
}

// ViewChosen names "your model" in a figure that uses it, and offers the others.
func (s Shelf) ViewChosen(v words.Voice) *html.Node {
	var others []*html.Node
	for _, name := range s.Names() {
		others = append(others, html.Button(Title(v, name), Choose{name}, html.A("aria-pressed", name == s.Chosen())))
	}
	if others == nil {
		return nil
	}
	about := v.Say("shelf.none_chosen")
	if name := s.Chosen(); name != "" {
		about = v.Say("shelf.chosen", "name", Title(v, name), "about", s.Describe(v, name))
	}
	return html.El("div", html.Class("chosen"), html.El("p", html.Class("note"), about),
		html.If(len(others) > 1 || s.Chosen() == "", html.El("div", html.Class("row"), others)))
}

// ViewTrained says whether a model that was just trained is on the shelf. If not, it offers the event that keeps it.
func (s Shelf) ViewTrained(v words.Voice, contents []byte, keep any) *html.Node {
	name, m := s.NameOf(contents), readModel(contents)
	if name == "" {
		return html.El("div", html.Class("row"), html.El("span", html.Class("note"), v.Say("shelf.not_kept", "kind", v.Choice("kind", m.Kind))),
			html.Button(v.Say("shelf.keep"), keep))
	}
	phrase := "shelf.kept"
	if s.model(name).custody == refused {
		phrase = "shelf.kept_in_tab"
	}
	noise := "#noise?mine=yes&data=" + cmp.Or(testSet(m), zoo.Yours)
	if strings.Contains(m.Settings, "transpose=yes") {
		noise += "&transpose=yes"
	}
	try := func(phrase, link string) *html.Node {
		return html.El("a", html.A("href", link), html.On{Event: Choose{name}}, v.Say(phrase))
	}
	return html.El("div", html.Class("row"), html.El("span", html.Class("note"), v.Say(phrase, "name", name)), s.ViewUse(v, name),
		try("shelf.to_draw", "#draw"), try("shelf.to_noise", noise))
}
