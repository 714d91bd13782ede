package ui

import (
	"slices"

	"example.com/polylab/ui/act"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// notices are the messages that float over the page, oldest first.
type notices []notice

type notice struct {
	topic, text string
	passing     bool
}

func (ns notices) with(n act.Notify, v words.Voice) notices {
	ns = slices.DeleteFunc(slices.Clone(ns), func(old notice) bool { return old.topic == n.Topic })
	if n.Phrase == "" {
		return ns
	}
	places := slices.Clone(n.Places)
	for i, place := range places {
		if err, ok := place.(error); ok {
			places[i] = v.Fault(err)
		}
	}
	return append(ns, notice{n.Topic, v.Say(n.Phrase, places...), n.Passing})
}

func (ns notices) lasting() notices {
	return slices.DeleteFunc(slices.Clone(ns), func(n notice) bool { return n.passing })
}

func (ns notices) view(v words.Voice) *html.Node {
	var nodes []*html.Node
	for _, n := range ns {
		nodes = append(nodes, html.El("div", html.Class("notice"), html.El("p", n.text), html.Button(v.Say("dismiss"), act.Notify{Topic: n.topic})))
	}
	return html.El("div", nodes)
}
