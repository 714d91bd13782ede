package shelf

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/input/netfile/card"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// network is what the file of a sandbox network says of itself, or why it cannot be read.
// Networks take no images, so none is ever "your model".
type network struct {
	card.Card
	damage error
}

func readNetwork(contents []byte) network {
	c, err := card.Read(contents)
	return network{c, err}
}

// Network returns the file of a network on the shelf, which has no size if there is none.
func (s Shelf) Network(name string) act.File {
	contents := s.things[networkKey+name].value
	return act.File{Name: name, Size: int64(len(contents)), Contents: contents}
}

// KeepNetwork puts a network on the shelf, unless it is there, under a name like the one given.
type KeepNetwork struct {
	Name     string
	Contents []byte
}

func (e KeepNetwork) apply(s *Shelf) { s.keepNetwork(e.Name, e.Contents) }

func (s *Shelf) keepNetwork(name string, contents []byte) string {
	name = cmp.Or(s.nameUnder(networkKey, contents), name)
	return strings.TrimPrefix(s.add(networkKey+name, contents), networkKey)
}

// The events of a network's row.
type (
	saveNetwork    struct{ Name string }
	deleteNetwork  struct{ Name string }
	putBackNetwork struct{ Name string }
)

func (e saveNetwork) apply(s *Shelf) {
	if contents := s.things[networkKey+e.Name].value; contents != nil {
		s.ask(act.Save{Name: e.Name + ModelSuffix, Contents: contents})
	}
}

func (e deleteNetwork) apply(s *Shelf) {
	s.remove(deletion{Name: e.Name, network: true}, networkKey+e.Name)
}

func (e putBackNetwork) apply(s *Shelf) { s.putBack(s.lastDeletionOf(e.Name, true)) }

// viewNetworks returns a row for each network, those that were deleted included. Open gives the event that shows one.
func (s Shelf) viewNetworks(v words.Voice, open func(name string) any) (rows []*html.Node) {
	var names []string
	for _, key := range s.keys(networkKey) {
		names = append(names, strings.TrimPrefix(key, networkKey))
	}
	for _, d := range s.bin {
		if d.network {
			names = append(names, d.Name)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		t, held := s.things[networkKey+name]
		if !held {
			rows = append(rows, viewDeleted(v, name, putBackNetwork{name}))
			continue
		}
		rows = append(rows, html.El("li", viewAbout(v, name, t.network.describe(v), t.custody), html.El("div", html.Class("row"),
			namedButton(v, "show", name, open(name)), namedButton(v, "save", name, saveNetwork{name}), namedButton(v, "delete", name, deleteNetwork{name}))))
	}
	return rows
}

func (n network) describe(v words.Voice) string {
	if n.damage != nil {
		return v.Say("shelf.damaged", "cause", v.Fault(n.damage))
	}
	sizes := make([]string, len(n.Sizes))
	for i, size := range n.Sizes {
		sizes[i] = strconv.Itoa(size)
	}
	score := v.Say("shelf.network.tested", "accuracy", words.Percent(n.Accuracy, 1), "points", n.Tested)
	if math.IsNaN(n.Accuracy) {
		score = v.Say("shelf.network.regressed", "error", n.Loss)
	} else if n.Tested == 0 {
		score = v.Say("shelf.network.fitted", "accuracy", words.Percent(n.Accuracy, 1))
	}
	chapter := v.Book.In("network")
	return v.Say("shelf.network.about", "shape", strings.Join(sizes, "→"), "activation", chapter.Choice("activation", n.Activation),
		"data", chapter.Choice("data", n.Data), "steps", n.Steps, "score", score)
}

// NetworkEvents are those of the buttons under a network that has just been trained.
type NetworkEvents struct{ Keep, Save, Show any }

// ViewTrainedNetwork offers the sandbox's network. While that trains and has no file, the buttons keep their places.
func (s Shelf) ViewTrainedNetwork(v words.Voice, contents []byte, events NetworkEvents) *html.Node {
	name, note := s.nameUnder(networkKey, contents), v.Say("shelf.network.not_kept")
	switch {
	case contents == nil:
		note = v.Say("shelf.network.moving")
	case name != "" && s.things[networkKey+name].custody == refused:
		note = v.Say("shelf.kept_in_tab", "name", name)
	case name != "":
		note = v.Say("shelf.kept", "name", name)
	}
	button := func(phrase string, event any) *html.Node {
		return html.Button(v.Say("shelf."+phrase), event, html.Flag("disabled", contents == nil))
	}
	return html.El("div", html.Class("keepsake"),
		html.El("div", html.Class("row"), button("keep", events.Keep), button("save", events.Save), button("show", events.Show)),
		html.El("p", html.Class("note"), html.A("aria-live", "polite"), note))
}
