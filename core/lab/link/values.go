package link

import (
	"slices"
	"strconv"
	"strings"
)

// Values holds checked parameter values by name. Reading one that is not
// there, or as the wrong kind, panics.
type Values map[string]string

// Text returns a choice or a text.
func (v Values) Text(name string) string {
	value, ok := v[name]
	if !ok {
		panic("link: no parameter " + name + " here; is it in the study's Uses?")
	}
	return value
}

// On reports whether a switch is "yes".
func (v Values) On(name string) bool { return v.Text(name) == "yes" }

// Float returns a number.
func (v Values) Float(name string) float64 { return number(v.Text(name)) }

// Int returns a whole number.
func (v Values) Int(name string) int { return int(v.Float(name)) }

// Texts returns a list of choices.
func (v Values) Texts(name string) []string {
	return strings.FieldsFunc(v.Text(name), func(r rune) bool { return r == ',' })
}

// Floats returns a list of numbers.
func (v Values) Floats(name string) []float64 { return numbers[float64](v.Texts(name)) }

// Ints returns a list of whole numbers.
func (v Values) Ints(name string) []int { return numbers[int](v.Texts(name)) }

// Hides reports whether the link hides a parameter's control.
func (v Values) Hides(name string) bool {
	return slices.ContainsFunc(v.Texts("hide"), func(hidden string) bool { return hidden == "all" || hidden == name })
}

// Only returns the values with the given names.
func (v Values) Only(names []string) Values {
	some := Values{}
	for _, name := range names {
		some[name] = v.Text(name)
	}
	return some
}

func number(text string) float64 {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic("link: " + err.Error())
	}
	return x
}

func numbers[T int | float64](items []string) []T {
	list := make([]T, len(items))
	for i, item := range items {
		list[i] = T(number(item))
	}
	return list
}
