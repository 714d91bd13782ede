package html

import (
	"fmt"
)

// EventAttr is the attribute by which a document's element names the event that it sends.
const EventAttr = "data-on"

// DragAttr marks an element whose [Blank] event is sent as a pointer is dragged from it. Its value
// is "pull" or "tap" if a finger may still scroll from there, "handle" if not, and "paint" if even a tap is held.
const DragAttr = "data-drag"

// TypedAttr marks a field whose [Blank] event is sent at every key.
const TypedAttr = "data-typed"

// On is a part of an element: the event that using it sends. The event is a
// plain value, whose spelling goes into the markup and leads back to it.
type On struct{ Event any }

// Spelled is an event that is too large to spell out, and gives a name that is unique in its region.
type Spelled interface{ Spelling() string }

func (o On) attr() Attr {
	if spelled, ok := o.Event.(Spelled); ok {
		return Attr{EventAttr, spelled.Spelling()}
	}
	return Attr{EventAttr, fmt.Sprintf("%#v", o.Event)}
}

// Input is what the visitor gave along with an event.
type Input struct {
	// Text is the value of the element or of its form's field, and Open the state of a <details>.
	Text string
	Open bool
	// Now is the time of a click, in milliseconds since 1970.
	Now int64
	// Held says that a slider or a drag has not been let go.
	Held bool
	// From and To are where a drag began and where it is, in fractions of the
	// element from its top left. Moved is their difference in pixels.
	From, To, Moved [2]float64
}

// Blank is an event that the browser completes before sending it.
type Blank interface{ Fill(Input) any }

// Button returns a button that sends an event.
func Button(label string, event any, attrs ...Attr) *Node {
	return El("button", A("type", "button"), On{event}, attrs, label)
}

// Form returns a text field with a button that sends a [Blank] event, as Enter in the field does.
func Form(label string, field []Attr, action string, event Blank, attrs ...Attr) *Node {
	return El("form", Class("row"),
		El("label", Class("control"), El("span", label), El("input", Class("text"), A("name", "text"), field)),
		El("button", On{event}, attrs, action))
}

// Find returns the first node at or under n that matches, or nil.
func (n *Node) Find(matches func(*Node) bool) *Node {
	if n == nil || matches(n) {
		return n
	}
	for _, child := range n.Children {
		if found := child.Find(matches); found != nil {
			return found
		}
	}
	return nil
}

// Picker returns a control that opens files. It names no types, since iOS greys out any that it does not know.
func Picker(label string, attrs ...Attr) *Node {
	return El("label", Class("picker"), El("input", A("type", "file"), Flag("multiple", true), attrs), El("span", label))
}
