package ui

import (
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/link"
	"example.com/polylab/core/reading"
)

// File is a file that a worker can be given.
type File struct {
	Name string
	// Version changes whenever the contents do.
	Version string
	Size    int64
	// Contents is a []byte, or else the browser's handle on them.
	Contents any
}

// Files holds the files of some assets.
type Files map[string][]File

// The effects. The events that answer each are named beside it.
type (
	// Visit puts a link in the address bar.
	Visit struct {
		Link    string
		Replace bool
	}
	// ScrollTo brings an element into view, or the top of the page if the id is empty.
	ScrollTo struct{ ID string }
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
	// Start runs a study: Progressed and Grew, then Ended.
	Start struct {
		Plan
		Files Files
	}
	// Cancel stops a study.
	Cancel struct{ ID int }
	// Ask has the pad's worker read the drawing or a test image: Answered.
	Ask struct {
		Values  link.Values
		Drawing dataset.Drawing
		Explain bool
		// Files holds the models that have arrived, and the test image's shard.
		Files Files `json:"-"`
	}
	// Refit has the pad's worker learn the visitor's examples: Refitted.
	Refit struct {
		Examples []reading.Example
		Files    Files `json:"-"`
	}
	// Inspect has the pad's worker check a model file: Inspected.
	Inspect struct{ File File }
	// Store keeps a value in the browser, or deletes it if it is nil: Failed, if that fails.
	Store struct {
		Key   string
		Value []byte
	}
	// Save gives the visitor a file. If Paint is set the contents are SVG, to be saved as PNG.
	Save struct {
		Name     string
		Contents []byte
		Paint    bool
	}
	// Copy puts a text on the clipboard: Copied.
	Copy struct{ Text string }
	// StoreSite keeps the whole site for use offline: SiteStored.
	StoreSite struct{}
)
