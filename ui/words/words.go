// Package words looks up the page's text, and spells its numbers.
package words

import (
	"fmt"
	"strings"

	"example.com/polylab/internal/fault"
)

// Book is all the text of one language that the program shows.
type Book struct {
	// Phrases maps keys, such as "noise.curves.crossing", to text with {named} places.
	Phrases map[string]string
	// Faults translates error messages, by their English format.
	Faults map[string]string
}

// Voice says phrases from a book. It looks a key up under each of its scopes
// in turn, such as "noise.curves", "noise" and "page".
type Voice struct {
	Book   *Book
	Scopes []string
}

// In returns a voice for a figure of a chapter, for a chapter, or with no
// arguments for the page. Each also has the phrases of the wider ones.
func (b *Book) In(path ...string) Voice {
	v := Voice{Book: b}
	for n := len(path); n > 0; n-- {
		v.Scopes = append(v.Scopes, strings.Join(path[:n], "."))
	}
	v.Scopes = append(v.Scopes, "page")
	return v
}

// Missing begins what [Voice.Say] returns for an unknown key, so that tests can find it.
const Missing = "⟦"

// Or returns a phrase, or another text if there is none.
func (v Voice) Or(key, otherwise string) string {
	for _, scope := range v.Scopes {
		if phrase, ok := v.Book.Phrases[scope+"."+key]; ok {
			return phrase
		}
	}
	return otherwise
}

// Say returns a phrase with its places filled from pairs of a name and a
// value. A float64 is spelled by [Number] and an int by [Count].
func (v Voice) Say(key string, pairs ...any) string {
	phrase := v.Or(key, Missing+key+"⟧")
	if len(pairs) == 0 {
		return phrase
	}
	places := make([]string, len(pairs))
	for i, item := range pairs {
		switch x := item.(type) {
		case float64:
			places[i] = Number(x)
		case int:
			places[i] = Count(x)
		default:
			places[i] = fmt.Sprint(x)
		}
		if i%2 == 0 {
			places[i] = "{" + places[i] + "}"
		}
	}
	return strings.NewReplacer(places...).Replace(phrase)
}

// Choice names one value of a parameter, or gives the value itself.
func (v Voice) Choice(param, value string) string {
	return v.Or("choice."+param+"."+value, v.Or("choice."+value, value))
}

// Class names a class of images. A visitor's own classes keep their names.
func (v Voice) Class(name string) string { return v.Or("class."+name, name) }

// Fault returns an error's message.
func (v Voice) Fault(err error) string { return fault.From(err).In(v.Book.Faults) }
