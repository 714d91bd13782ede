package ui

import (
	"slices"

	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/lesson"
)

// prefetch is what is downloaded before any figure asks for it.
type prefetch struct {
	// frugal says that the visitor has asked to save data, or that a download has failed.
	frugal bool
	// read names the chapter that the visitor has scrolled half-way through, and asset what is on its way.
	read, asset string
}

// SaveData says that the visitor's browser is set to save data.
type SaveData struct{}

func (SaveData) apply(s *State) { s.prefetch.frugal = true }

// HalfRead says that the visitor has scrolled past the middle of the chapter.
type HalfRead struct{}

func (HalfRead) apply(s *State) { s.prefetch.read = s.Link.Spec.Name }

// advancePrefetch downloads what comes next, a file at a time, while nothing else is being downloaded or computed.
func (s *State) advancePrefetch() {
	if p := &s.prefetch; p.asset != "" {
		// A failure is forgotten, so that the figure which needs the file tries for itself.
		ready, lost := s.fetchOnce(p.asset)
		if !ready && !lost {
			return
		}
		p.asset, p.frugal = "", p.frugal || lost
	}
	if s.prefetch.frugal || s.busy() {
		return
	}
	for _, name := range s.upcoming() {
		if _, begun := s.assets.begun[name]; !begun {
			s.prefetch.asset = name
			s.fetch(name)
			return
		}
	}
}

// upcoming lists the assets that the visitor will probably need next.
func (s *State) upcoming() []string {
	if lesson.Under(s.Link) {
		return []string{act.LabProgram}
	}
	here := slices.IndexFunc(s.chapters, func(c figure.Chapter) bool { return c.Name == s.Link.Spec.Name })
	if s.Link.Values.Text("view") != "page" || here+1 == len(s.chapters) {
		return nil
	}
	// Many come only for the pad, and a figure that waits for its button may need the network at any moment.
	if s.prefetch.read != s.Link.Spec.Name && (here == 0 || slices.ContainsFunc(s.figures(), s.waits)) {
		return nil
	}
	return s.catalog.Usual[s.chapters[here+1].Name]
}

func (s *State) busy() bool {
	for _, a := range s.assets.begun {
		if a.contents == nil {
			return true
		}
	}
	for _, j := range s.jobs {
		if j.phase <= running && j.phase != asking {
			return true
		}
	}
	return false
}
