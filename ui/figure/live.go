package figure

import (
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
)

// Live is a conversation with a warm worker, for figures that must follow the
// visitor's hand. Nothing is planned or cancelled: one question is out at a
// time, and the latest state is asked next. Figures of any chapter may share one.
type Live struct {
	// Experiment names the experiment whose session answers, and Studies those of its studies that the answers stand for.
	Experiment string
	Studies    []string
	// Program is the asset that holds the session, or empty if the page's own program does.
	Program string
	// Start is the state before any event.
	Start State
}

// State is what a live figure keeps between events. It is a value: an event gives a new one.
type State interface {
	// Update returns the state after one of its events, and what it asks of the page (see package act).
	Update(e Event, at Place) (State, []any)
	// Needs names the assets that its questions use, in the order in which to fetch them.
	Needs(at Place) []string
	// Question says what to ask about this state.
	Question(at Place) Question
	// Look changes whenever a figure drawn from this state and the same answer would.
	Look() string
}

// Runner is a [State] that can run ahead of its chapter's link, and so has a say in it.
type Runner interface {
	// Amend returns the state after a control's change, and a query to apply on top of the new values.
	Amend(at Place, next link.Values) (State, string)
	// Ahead returns the query that would stop it where it is, or "" if it is not past its link.
	Ahead(at Place) string
	// Arrive returns the state in which a link is opened.
	Arrive() State
}

// Event is an event of the [Live] whose experiment it names.
type Event interface{ Experiment() string }

// Place is where a live figure finds itself.
type Place struct {
	// Values are the link's, or the experiment's defaults if Borrowed says that another chapter shows the figure.
	Values   link.Values
	Borrowed bool
	// Has reports whether an asset is at hand.
	Has func(asset string) bool
	// Answer is the latest, and Fresh says that it is for these values and assets.
	Answer table.Result
	Fresh  bool
	// Calm says that the visitor wants little motion.
	Calm bool
}

// Question is what a live figure asks of its session, along with the values and those of its needs that are at hand.
type Question struct {
	// Studies names those that are to be answered. With none, the question waits.
	Studies []string
	// Input is the rest of it, which is sent as JSON. Version changes whenever Input does.
	Input   any
	Version string
	// Empty says that there is nothing to ask about, so that earlier answers go.
	Empty bool
	// Idle says that it is only for show, while the figure waits for the visitor.
	Idle bool
	// More says that another question is sure to follow.
	More bool
	// Frame says that it is one of an animation: it is asked again after each answer, as soon as that is being drawn.
	Frame bool
}
