//go:build !js

package chapters

import (
	"regexp"
	"strings"
	"testing"

	"example.com/polylab/ui/words"
)

// phrase is one of those that a text is made of.
type phrase struct {
	key    string
	places map[string]string
	// name says that it fills a place of another phrase and is no sentence, as a model's name does.
	name bool
}

// A marked text has ⟪key‖…⟫ around each phrase, and ⟨place‖…⟩ around what fills each place.
var (
	placePattern = regexp.MustCompile(`\{(\w+)\}`)
	markPattern  = regexp.MustCompile(`[⟪⟨][^‖]*‖|[⟫⟩]|[^⟪⟨⟫⟩]+`)
)

// markedBook returns a book whose texts [readPhrases] can take apart.
func markedBook(book *words.Book) *words.Book {
	marked := &words.Book{Phrases: map[string]string{}, Faults: book.Faults}
	for key, text := range book.Phrases {
		marked.Phrases[key] = "⟪" + key + "‖" + placePattern.ReplaceAllString(text, "⟨${1}‖{${1}}⟩") + "⟫"
	}
	return marked
}

// readPhrases lists the phrases of a marked text, in the order in which they end.
func readPhrases(marked string) (phrases []phrase) {
	type span struct {
		label, text string
		places      map[string]string
	}
	open := []span{{}}
	for _, token := range markPattern.FindAllString(marked, -1) {
		last := open[len(open)-1]
		if label, opens := strings.CutSuffix(token, "‖"); opens {
			open = append(open, span{label: strings.TrimLeft(label, "⟪⟨"), places: map[string]string{}})
			continue
		}
		switch token {
		case "⟫":
			open, token = open[:len(open)-1], last.text
			phrases = append(phrases, phrase{last.label, last.places, len(open) > 1 && !strings.HasSuffix(last.text, ".")})
		case "⟩":
			open, token = open[:len(open)-1], last.text
			open[len(open)-1].places[last.label] = last.text
		}
		open[len(open)-1].text += token
	}
	return phrases
}

func TestPhrasesAreReadBackFromAMarkedText(t *testing.T) {
	voice := markedBook(&words.Book{Phrases: map[string]string{"page.lead": "{who} leads by {n}.", "page.cnn": "CNN"}}).In()
	got := readPhrases(voice.Say("lead", "who", voice.Say("cnn"), "n", 2))
	if len(got) != 2 || !got[0].name || got[1].name || got[1].key != "page.lead" ||
		got[1].places["who"] != "CNN" || got[1].places["n"] != "2" {
		t.Errorf("got %v", got)
	}
}
