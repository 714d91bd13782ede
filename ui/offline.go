package ui

import (
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// offline is how much of the site the browser holds.
type offline struct {
	// known says that the service worker has answered, so that storing is possible.
	known, storing bool
	missing, total int64
}

// SiteStored says how many bytes of the site are still to be stored, and whether that is going on.
type SiteStored struct {
	Missing, Total int64
	Storing        bool
	// Trouble is the phrase that says why storing stopped.
	Trouble string
}

func (e SiteStored) apply(s *State) {
	s.offline = offline{true, e.Storing, e.Missing, e.Total}
	s.do(act.Notify{Topic: "offline"})
	if e.Trouble != "" {
		s.do(act.Say("offline_trouble." + e.Trouble).About("offline"))
	}
}

type storeSite struct{}

func (storeSite) apply(s *State) {
	s.offline.storing = true
	s.do(StoreSite{})
}

func (o offline) view(v words.Voice) *html.Node {
	switch {
	case !o.known:
		return html.El("div", html.El("p", v.Say("offline_unknown")))
	case o.missing == 0:
		return html.El("div", html.El("p", v.Say("offline_ready")))
	case o.storing:
		return html.El("div", html.El("p", v.Say("offline_storing", "size", words.Megabytes(o.missing))),
			html.El("progress", html.A("max", o.total), html.A("value", o.total-o.missing), html.A("aria-label", v.Say("progress"))))
	}
	return html.El("div", html.El("p", v.Say("offline_pad")), html.Button(v.Say("offline_store", "size", words.Megabytes(o.missing)), storeSite{}))
}
