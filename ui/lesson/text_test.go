package lesson

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

const clean = `# Counting
Answer in full.

## Maps
Link: student?figure=maps
Question: Which looks like the teacher?
And why?
Notes: The second.

## Cliff
Link: student?figure=cliff&dim=3
`

func TestAFileAsPeopleTypeItReadsLikeACleanOne(t *testing.T) {
	want := Lesson{Slide{Title: "Counting", Question: "Answer in full."}, []Slide{
		{Title: "Maps", Link: "student?figure=maps", Question: "Which looks like the teacher?\nAnd why?", Notes: "The second."},
		{Title: "Cliff", Link: "student?figure=cliff&dim=3"},
	}}
	for _, change := range [][]string{
		nil,
		{"\n", "\r\n"},
		{"\n", " \r"},
		{"Link: ", "- **Link:** ", "Notes:", "**notes**:"},
		{"Link", "Enlace", "Question", "PREGUNTA", "Notes", "Respuesta"},
		{"Link: ", "https://example.org/lab/#", "Question: ", ""},
		{"student?figure=maps", "[the maps](https://example.org/#student?view=present&figure=maps&slide=3&lesson=short)"},
		{"Link", "1. Link", "Question", "•\tQuestion", "Notes", "+ Answers"},
		{"Link: ", "### Link\n\n", "Question: ", "### Question: ", "Notes: ", "### Solución\n"},
		{"student?figure=maps", "“student?figure=maps”"},
		{"## ", "### "},
		{"## ", "##"},
	} {
		if got, err := Parse(strings.NewReplacer(change...).Replace(clean)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("with %q: got %+v, %v", change, got, err)
		}
	}
	if want.Text() != clean {
		t.Errorf("it is written as\n%s", want.Text())
	}
}

func TestAnyWordsSurviveTheFile(t *testing.T) {
	pieces := []string{"\n", "\n", " ", "# ", "## ", "Link: ", "Notes:", "**Question**: ", `\`, "a?b=c", "#draw", "<b>", "ñ", "word"}
	random := rand.New(rand.NewPCG(1, 2))
	say := func() (text string) {
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text + "."
	}
	tidy := func(s Slide) []string { return strings.Fields(s.Question + " | " + s.Notes + " | " + s.Link) }
	for range 2000 {
		l := Lesson{Slide{Question: say(), Notes: say()}, []Slide{{Link: "draw", Question: say(), Notes: say()}}}
		got, err := Parse(l.Text())
		if err != nil || len(got.Slides) != 1 || !reflect.DeepEqual(tidy(got.Cover), tidy(l.Cover)) || !reflect.DeepEqual(tidy(got.Slides[0]), tidy(l.Slides[0])) {
			t.Fatalf("%q came back as %+v, %v", l.Text(), got, err)
		}
	}
}

func TestWhatIsNoLessonIsRefusedWithItsCause(t *testing.T) {
	file := Read{File: "a.txt"}
	for cause, got := range map[string]Got{
		"no slide":            {Text: "# Shopping\nmilk"},
		"at most 100 slides":  {Text: strings.Repeat("## A\nLink: draw\n", MostSlides+1)},
		"limit of 100 kB":     {Text: clean, Size: MostBytes + 1},
		"damaged":             {Failed: true},
		"line 2 is not UTF-8": {Read: file, Text: strings.Replace(clean, "full", "espa\ufffdol", 1)},
	} {
		if _, err := got.lesson(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	if l, err := Parse(strings.Repeat("## A\nLink: draw\n", MostSlides)); err != nil || len(l.Slides) != MostSlides {
		t.Errorf("a lesson at the limit has %d slides: %v", len(l.Slides), err)
	}
}
