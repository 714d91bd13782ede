package ui

import (
	"slices"

	"example.com/polylab/ui/html"
)

// notice is a message at the top of the page. A newer one replaces one on the same topic.
type notice struct{ topic, text string }

func (s *State) notify(topic, text string) {
	s.dismiss(topic)
	s.notices = append(s.notices, notice{topic, text})
}

func (s *State) dismiss(topic string) {
	s.notices = slices.DeleteFunc(slices.Clone(s.notices), func(n notice) bool { return n.topic == topic })
}

// Failed says that the browser could not do something small, such as copy a
// link. Phrase is the key of the page's words for it.
type Failed struct{ Phrase string }

func (e Failed) apply(s *State) { s.notify(e.Phrase, s.say(e.Phrase)) }

func (s *State) viewNotices() *html.Node {
	var nodes []*html.Node
	for _, n := range s.notices {
		nodes = append(nodes, html.El("div", html.Class("notice"), html.El("p", n.text), button(s.say("dismiss"), "dismiss", n.topic)))
	}
	return html.El("div", nodes)
}
