package ui

import (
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
	if s.dismiss("offline"); e.Trouble != "" {
		s.notify("offline", s.say("offline_trouble."+e.Trouble))
	}
}

func (s *State) viewOffline() *html.Node {
	switch o := s.offline; {
	case !o.known:
		return html.El("div", html.El("p", s.say("offline_unknown")))
	case o.missing == 0:
		return html.El("div", html.El("p", s.say("offline_ready")))
	case o.storing:
		return html.El("div", html.El("p", s.say("offline_storing", "size", words.Megabytes(o.missing))),
			html.El("progress", html.A("max", o.total), html.A("value", o.total-o.missing), html.A("aria-label", s.say("progress"))))
	}
	return html.El("div", html.El("p", s.say("offline_pad")), button(s.say("offline_store", "size", words.Megabytes(s.offline.missing)), "store-site", ""))
}
