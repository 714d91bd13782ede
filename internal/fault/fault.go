// Package fault makes errors that can be shown in another language.
//
// An error from [Errorf] reads like one from fmt.Errorf, but keeps its format
// apart from its values, so that the page can look the format up in a
// translation. Every error that bad input can cause is made here; a caller's
// bug is a panic.
package fault

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Error is a message whose wording can be replaced. It survives JSON.
type Error struct {
	// Format is the English wording, with fmt verbs. It is empty in a plain value.
	Format string `json:"format,omitempty"`
	// Args holds one value, or nested error, for each verb.
	Args []*Error `json:"args,omitempty"`
	// Text is the message, or the value, as fmt prints it.
	Text string `json:"text"`

	// Cause is the error that this one wraps, as far as JSON can carry it.
	Cause *Error `json:"cause,omitempty"`

	cause error
}

// Errorf is fmt.Errorf for a message that users see. The format must be a
// string literal that holds the whole wording, with at most one %w: words
// passed as values are not translated.
func Errorf(format string, args ...any) error {
	plain := fmt.Errorf(format, args...)
	e := &Error{Format: format, Text: plain.Error(), cause: errors.Unwrap(plain), Cause: From(errors.Unwrap(plain))}
	_, verbs := parse(format)
	for i, arg := range args[:min(len(args), len(verbs))] {
		if err, ok := arg.(error); ok {
			e.Args = append(e.Args, From(err))
		} else {
			e.Args = append(e.Args, &Error{Text: fmt.Sprintf(verbs[i], arg)})
		}
	}
	return e
}

// From returns err as an *Error, or nil for nil. An error from elsewhere
// keeps its own words in every language.
func From(err error) *Error {
	if err == nil {
		return nil
	}
	var e *Error
	if errors.As(err, &e) && e.Text == err.Error() {
		return e
	}
	return &Error{Text: err.Error(), cause: err, Cause: From(errors.Unwrap(err))}
}

// Error returns the message in English.
func (e *Error) Error() string { return e.Text }

// Unwrap returns the error that was given for %w.
func (e *Error) Unwrap() error {
	if e.cause == nil && e.Cause != nil {
		return e.Cause
	}
	return e.cause
}

// Is makes a copy that has been through JSON the same error as its original.
// That is either one of ours with no values, or a plain one such as [context.Canceled].
func (e *Error) Is(target error) bool {
	if ours, ok := target.(*Error); ok && ours.Format != "" {
		return ours.Args == nil && e.Format == ours.Format
	}
	return e.Format == "" && e.cause == nil && e.Text == target.Error()
}

// In returns the message in the wording that translation gives for its
// format, where {1}, {2}, … stand for the values. Without one it is English.
func (e *Error) In(translation map[string]string) string {
	wording, ok := translation[e.Format]
	if !ok {
		if e.Format == "" {
			return e.Text
		}
		wording = Numbered(e.Format)
	}
	var places []string
	for i, arg := range e.Args {
		places = append(places, place(i), arg.In(translation))
	}
	return strings.NewReplacer(places...).Replace(wording)
}

// Numbered rewrites the verbs of a format as {1}, {2}, …
func Numbered(format string) string {
	numbered, _ := parse(format)
	return numbered
}

func place(i int) string { return "{" + strconv.Itoa(i+1) + "}" }

// parse does without package regexp, which would add a twentieth to the page's first download.
func parse(format string) (numbered string, verbs []string) {
	for {
		text, rest, _ := strings.Cut(format, "%")
		end := len(rest) - len(strings.TrimLeft(rest, "+-# 0123456789."))
		switch numbered += text; {
		case end == len(rest):
			return numbered, verbs
		case rest[end] == '%':
			numbered += "%"
		default:
			numbered, verbs = numbered+place(len(verbs)), append(verbs, "%"+rest[:end+1])
		}
		format = rest[end+1:]
	}
}
