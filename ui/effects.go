package ui

import (
	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
)

// The page's own effects. The events that answer each are named beside it.
type (
	// Visit puts a link in the address bar.
	Visit struct {
		Link    string
		Replace bool
	}
	// Fetch downloads an asset, past the browser's cache if Fresh: Fetching, then Fetched.
	Fetch struct {
		Asset string
		Fresh bool
	}
	// Plan asks what a study needs: Planned.
	Plan struct {
		ID          int
		Link, Study string
	}
	// Start runs a study, with the files that are at hand: Progressed and Grew, then Ended.
	Start struct {
		Plan
		Files act.Files
	}
	// Supply gives a running study the files that have arrived since.
	Supply struct {
		ID    int
		Files act.Files `json:"-"`
	}
	// Cancel stops a study.
	Cancel struct{ ID int }
	// Ask puts a live figure's question to the warm worker of a program: Answered.
	Ask struct {
		Experiment string
		Values     link.Values
		Studies    []string
		Input      any
		Program    string    `json:"-"`
		Files      act.Files `json:"-"`
	}
	// Chore has the pad's worker do some of the shelf's work, which names its own answer.
	Chore struct {
		Work  any
		Files act.Files
	}
	// StoreSite keeps the whole site for use offline: SiteStored.
	StoreSite struct{}
)
