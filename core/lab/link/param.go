// Package link declares the parameters of experiments, and reads and writes
// the links, such as noise?data=fashion&kind=patch, that give them values.
//
// A [Spec] lists an experiment's parameters, each made by a function such as
// [Int] or [Choice]. [Parse] checks a link against the specs, and [Values]
// gives each parameter in its type.
package link

import (
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/internal/fault"
)

// Kind is the type of a parameter's value.
type Kind string

// The kinds of parameter.
const (
	KindInt    Kind = "int"
	KindFloat  Kind = "float"
	KindChoice Kind = "choice"
	KindText   Kind = "text"
)

// maxText is the longest value, in bytes, that a link may give, unless it carries a whole lesson.
const (
	maxText   = 2000
	maxLesson = 140_000
)

// Param declares one parameter. Controls, validation and the reference all derive from it.
type Param struct {
	Name    string
	Help    string
	Kind    Kind
	Default string
	// Min and Max bound a number.
	Min, Max float64 `json:",omitzero"`
	// Choices are the values of a choice, or suggestions for a text.
	Choices []string `json:",omitzero"`
	// Most, if not 0, makes the value a comma-separated list of up to that many items.
	Most int `json:",omitzero"`
	// Repeats says that an item may stand in the list more than once.
	Repeats bool `json:",omitzero"`
	// Stops are the positions of a number's slider. A link may give any value in range.
	Stops []float64 `json:",omitzero"`
	// Parents names the parameters, or local assets, that give this one's value its meaning.
	Parents []string `json:",omitzero"`
	// longest, if not 0, stands in for maxText.
	longest int
}

// Int declares a whole number in [low, high].
func Int(name, help string, initial, low, high int) Param {
	return Param{Name: name, Help: help, Kind: KindInt, Default: strconv.Itoa(initial), Min: float64(low), Max: float64(high)}
}

// Float declares a real number in [low, high].
func Float(name, help string, initial, low, high float64) Param {
	return Param{Name: name, Help: help, Kind: KindFloat, Default: Number(initial), Min: low, Max: high}
}

// Choice declares one of some lower-case words. The first is the default.
func Choice(name, help string, choices ...string) Param {
	return Param{Name: name, Help: help, Kind: KindChoice, Default: choices[0], Choices: choices}
}

// Switch declares a choice of "no" and "yes", which [Values.On] reads.
func Switch(name, help string) Param { return Choice(name, help, "no", "yes") }

// Text declares a value that the experiment parses itself, such as a law.
// The first suggestion is the default.
func Text(name, help string, suggestions ...string) Param {
	return Param{Name: name, Help: help, Kind: KindText, Default: suggestions[0], Choices: suggestions}
}

// Seed declares the parameter that every random experiment takes.
func Seed() Param { return Int("seed", "seed of every random choice", 1, 0, 1<<31-1) }

// List makes p a list of up to most items, with a new default. It may be
// empty only if that default is.
func (p Param) List(initial string, most int) Param {
	p.Default, p.Most = initial, most
	return p
}

// Sequence is like [Param.List], for items that may repeat.
func (p Param) Sequence(initial string, most int) Param {
	p.Repeats = true
	return p.List(initial, most)
}

// At sets the positions of p's slider, for a range that spans decades.
func (p Param) At(stops ...float64) Param {
	p.Stops = stops
	return p
}

// Within says that p's value means nothing once one of some other parameters has changed.
func (p Param) Within(parents ...string) Param {
	p.Parents = parents
	return p
}

// Number spells x as a link or a table does: in the shortest form that is exact.
func Number(x float64) string {
	if x > -1e15 && x < 1e15 && x == float64(int64(x)) {
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// Check returns the standard spelling of a value, or an error that names it and its range.
func (p Param) Check(value string) (string, error) {
	value = strings.TrimSpace(value)
	if limit := max(p.longest, maxText); len(value) > limit {
		return "", fault.Errorf("%s is %d characters long; the limit is %d", p.Name, len(value), limit)
	}
	if p.Most == 0 {
		return p.checkItem(value)
	}
	if value == "" && p.Default == "" {
		return "", nil
	}
	var items []string
	for item := range strings.SplitSeq(value, ",") {
		item, err := p.checkItem(strings.TrimSpace(item))
		if err != nil {
			return "", err
		}
		if p.Kind == KindFloat || p.Repeats || !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	if len(items) > p.Most {
		return "", fault.Errorf("%s lists %d values; the limit is %d", p.Name, len(items), p.Most)
	}
	return strings.Join(items, ","), nil
}

func (p Param) checkItem(item string) (string, error) {
	switch p.Kind {
	case KindText:
		return item, nil
	case KindChoice:
		if lower := strings.ToLower(item); slices.Contains(p.Choices, lower) {
			return lower, nil
		}
		return "", fault.Errorf("%s cannot be %q; it must be one of %s", p.Name, item, strings.Join(p.Choices, ", "))
	}
	x, err := strconv.ParseFloat(item, 64)
	inRange := err == nil && x >= p.Min && x <= p.Max
	switch {
	case p.Kind == KindInt && (!inRange || x != float64(int64(x))):
		return "", fault.Errorf("%s cannot be %q; it must be a whole number from %s to %s", p.Name, item, Number(p.Min), Number(p.Max))
	case !inRange:
		return "", fault.Errorf("%s cannot be %q; it must be a number from %s to %s", p.Name, item, Number(p.Min), Number(p.Max))
	}
	return Number(x), nil
}

// Range says in English which values p takes, for the reference and the command line's help.
func (p Param) Range() string {
	values := Number(p.Min) + " to " + Number(p.Max)
	switch {
	case p.Kind == KindChoice:
		values = strings.Join(p.Choices, ", ")
	case p.Kind == KindText && len(p.Choices) > 1:
		values = "such as " + strings.Join(p.Choices, " or ")
	case p.Kind == KindText:
		values = "text"
	}
	if p.Most > 0 {
		return "a list of " + values
	}
	return values
}
