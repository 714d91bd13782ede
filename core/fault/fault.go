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
	"regexp"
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

	cause error
}

var (
	verb        = regexp.MustCompile(`%[-+# 0-9.]*[a-zA-Z%]`)
	placeholder = regexp.MustCompile(`\{[1-9]\}`)
)

// Errorf is fmt.Errorf for a message that users see. The format must be a
// string literal that holds the whole wording, with at most one %w: words
// passed as values are not translated.
func Errorf(format string, args ...any) error {
	plain := fmt.Errorf(format, args...)
	e := &Error{Format: format, Text: plain.Error(), cause: errors.Unwrap(plain)}
	for _, v := range verb.FindAllString(format, -1) {
		if v == "%%" || len(e.Args) == len(args) {
			continue
		}
		arg := args[len(e.Args)]
		if err, ok := arg.(error); ok {
			e.Args = append(e.Args, From(err))
		} else {
			e.Args = append(e.Args, &Error{Text: fmt.Sprintf(v, arg)})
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
	return &Error{Text: err.Error(), cause: err}
}

// Error returns the message in English.
func (e *Error) Error() string { return e.Text }

// Unwrap returns the error that was given for %w.
func (e *Error) Unwrap() error { return e.cause }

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
	return placeholder.ReplaceAllStringFunc(wording, func(p string) string {
		if i := int(p[1] - '1'); i < len(e.Args) {
			return e.Args[i].In(translation)
		}
		return p
	})
}

// Numbered rewrites the verbs of a format as {1}, {2}, …
func Numbered(format string) string {
	n := 0
	return verb.ReplaceAllStringFunc(format, func(v string) string {
		if strings.HasSuffix(v, "%") {
			return "%"
		}
		n++
		return "{" + strconv.Itoa(n) + "}"
	})
}
