// Package act holds what any part of the page may ask of the whole, or of the browser.
package act

import "example.com/polylab/core/lab/link"

// What the page does itself.
type (
	// Apply changes the link by a query, such as "activation=relu&dim=3".
	// A held one will be followed by another, and they share an entry in the history.
	Apply struct {
		Query string
		Held  bool
	}
	// Hold keeps a text as one of a local asset's files, where no link shows it.
	Hold struct{ Asset, Name, Text string }
	// Go moves to a link.
	Go struct{ Link link.Link }
	// Run starts what a figure is waiting for or has failed at, or else runs it again.
	Run struct{ Figure string }
	// Pin keeps a figure's run to compare with the next, or lets go of the one that is kept.
	Pin struct{ Figure string }
	// Notify shows a message in place of any on the same topic. Without a phrase it only takes that one away.
	Notify struct {
		Topic, Phrase string
		// Places fill the phrase, in pairs. An error among them is translated.
		Places []any
		// Passing says that it is news and no fault, which goes when the visitor does anything else.
		Passing bool
	}
)

// Say returns a [Notify] whose topic is its phrase.
func Say(phrase string, places ...any) Notify {
	return Notify{Topic: phrase, Phrase: phrase, Places: places}
}

// Tell is [Say] for passing news.
func Tell(phrase string, places ...any) Notify {
	return Notify{Topic: phrase, Phrase: phrase, Places: places, Passing: true}
}

// About returns n on a topic that other phrases share.
func (n Notify) About(topic string) Notify {
	n.Topic = topic
	return n
}

// What the browser does.
type (
	// ScrollTo brings an element into view, or the top of the page if the id is empty.
	ScrollTo struct{ ID string }
	// Save gives the visitor a file. If Paint is set the contents are SVG, to be saved as PNG.
	Save struct {
		Name     string
		Contents []byte
		Paint    bool
	}
)

// The assets that are programs. The others are data and models.
const (
	LabProgram    = "code/lab"
	WallProgram   = "code/wall"
	UnpackProgram = "code/unpack"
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

// CatchUp stops a figure that has run past its link, and writes where it is into that.
type CatchUp struct{}
