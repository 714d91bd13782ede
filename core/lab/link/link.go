package link

import (
	"net/url"
	"slices"
	"strings"

	"example.com/polylab/internal/fault"
)

// Spec is what a link needs to know of an experiment.
type Spec struct {
	Name   string
	Params []Param
	// Uses lists, for each of the experiment's studies, the parameters that it depends on.
	Uses map[string][]string
}

// Display returns the parameters that every link takes. They say how the page
// shows a chapter, and change no result.
func (s Spec) Display() []Param {
	return []Param{
		Choice("view", "the whole page, one figure at a time, one figure alone for an iframe, the list of lessons, or a lesson's worksheet",
			"page", "present", "embed", "lessons", "worksheet"),
		Text("figure", "the figure to show or scroll to", ""),
		Choice("hide", "controls to hide", append([]string{"all"}, names(s.Params)...)...).List("", len(s.Params)+1),
		Switch("guess", "cover each figure until the class has guessed"),
		Int("slide", "the number of the lesson's slide", 0, 0, 1000),
		{Name: "lesson", Help: "the lesson: lecture, short, homework, or one that the page has written", Kind: KindText, longest: maxLesson},
	}
}

func (s Spec) all() []Param { return slices.Concat(s.Params, Comparing(), s.Display()) }

// Param finds one of the experiment's parameters, or one that every link takes.
func (s Spec) Param(name string) (Param, error) {
	for _, p := range s.all() {
		if p.Name == name {
			return p, nil
		}
	}
	return Param{}, fault.Errorf("%s has no parameter %q; it has %s", s.Name, name, strings.Join(names(s.all()), ", "))
}

// Link is an experiment with a checked value for each of its parameters.
type Link struct {
	Spec   Spec
	Values Values
}

// Defaults returns the link that sets nothing.
func (s Spec) Defaults() Link {
	l := Link{s, Values{}}
	for _, p := range s.all() {
		l.Values[p.Name] = p.Default
	}
	return l
}

// Parse reads a link, bare or as the fragment of a URL. An empty one means
// the first of specs. Beside an error, which is the first fault, it returns
// a usable link that has every value which was right.
func Parse(text string, specs []Spec) (Link, error) {
	if _, fragment, ok := strings.Cut(text, "#"); ok {
		text = fragment
	}
	name, query, _ := strings.Cut(strings.TrimSpace(text), "?")
	var known []string
	for _, s := range specs {
		if name == "" || strings.EqualFold(name, s.Name) {
			return s.Defaults().Apply(query)
		}
		known = append(known, s.Name)
	}
	return specs[0].Defaults(), fault.Errorf("there is no chapter %q; there are %s", name, strings.Join(known, ", "))
}

// Apply returns l with the values of a query, such as data=fashion&seed=2,
// and the first fault in it.
func (l Link) Apply(query string) (_ Link, first error) {
	given := map[string]string{}
	for pair := range strings.SplitSeq(query, "&") {
		if pair == "" {
			continue
		}
		name, value, _ := strings.Cut(pair, "=")
		name = strings.ToLower(strings.TrimSpace(name))
		// Path rules, since a + is a number's sign here and not a space.
		value, err := url.PathUnescape(value)
		if earlier, twice := given[name]; err != nil {
			err = fault.Errorf("the value of %s has a broken %% escape", name)
		} else if twice && earlier != value {
			err = fault.Errorf("%s is given twice, as %q and as %q", name, earlier, value)
		} else {
			given[name] = value
			l, err = l.With(name, value)
		}
		if first == nil {
			first = err
		}
	}
	return l, first
}

// With returns l with one value changed, or l itself and the reason why not.
func (l Link) With(name, value string) (Link, error) {
	p, err := l.Spec.Param(name)
	if err == nil {
		value, err = l.check(p, value)
	}
	if err == nil {
		l.Values = l.Values.with(name, value)
	}
	return l, err
}

// After returns l as a step from an earlier link of its chapter: a value that
// was carried over goes back to its default if one of its parents has changed.
// A comparison ends likewise, and when its parameter is given a value of its own.
func (l Link) After(earlier Link) Link {
	changed := func(name string) bool { return l.Values[name] != earlier.Values[name] }
	for _, p := range l.Spec.Params {
		if l.Spec.Name == earlier.Spec.Name && !changed(p.Name) && slices.ContainsFunc(p.Parents, changed) {
			l, _ = l.With(p.Name, p.Default) // a default is always right
		}
		compared, _ := l.Values.Compared()
		set := changed(p.Name) || slices.ContainsFunc(p.Parents, changed)
		if l.Spec.Name == earlier.Spec.Name && p.Name == compared && !changed("compare") && set {
			l.Values = l.Values.with("compare", "")
		}
	}
	return l
}

// String spells the link with its seed and the values that are not defaults.
func (l Link) String() string {
	text, separator := l.Spec.Name, "?"
	for _, p := range l.Spec.all() {
		if value := l.Values[p.Name]; value != p.Default || p.Name == "seed" {
			text += separator + Pair(p.Name, value)
			separator = "&"
		}
	}
	return text
}

var readable = strings.NewReplacer("%2C", ",", "%3A", ":", "%3B", ";", "+", "%20")

// Pair spells one name=value of a query.
func Pair(name, value string) string { return name + "=" + readable.Replace(url.QueryEscape(value)) }

func names(params []Param) []string {
	var list []string
	for _, p := range params {
		list = append(list, p.Name)
	}
	return list
}
