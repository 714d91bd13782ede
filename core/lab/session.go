package lab

import (
	"encoding/json"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
)

// Session answers the questions of a live figure, one at a time, and may keep
// what it likes between them. Its library has those of the figure's needs that have arrived.
type Session func(q Question, lib *Library) (table.Result, error)

// Question is what a live figure asks.
type Question struct {
	Experiment string
	Values     link.Values
	// Studies names those whose tables are wanted.
	Studies []string
	// Input is the figure's own part of the question, such as the ink on the pad.
	Input json.RawMessage
}

// Answer calls the session, and turns a bug's panic into an error.
func (s Session) Answer(q Question, lib *Library) (_ table.Result, err error) {
	defer contain(&err)
	return s(q, lib)
}
