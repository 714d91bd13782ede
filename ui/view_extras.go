package ui

import (
	"fmt"
	"slices"
	"strings"

	"example.com/polylab/core/experiments/draw"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/zoo"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/pad"
	"example.com/polylab/ui/shelf"
	"example.com/polylab/ui/words"
)

// viewInputs returns the extras that go above a figure's controls.
func (s *State) viewInputs(f figure.Figure, memo html.Memo) *html.Node {
	v := s.catalog.Book.In(pad.Live.Experiment)
	switch {
	case s.readsAloud(f):
		var cards []pad.Card
		for _, id := range draw.Models(s.Link.Values) {
			cards = append(cards, pad.Card{Model: id.String(), Slot: id.String()})
		}
		if name := s.shelf.Chosen(); name != "" {
			cards = append(cards, pad.Card{Model: zoo.Yours, Slot: zoo.Yours, Detail: shelf.Title(v, name)})
		}
		return s.viewDesk(memo, cards, html.If(!s.Link.Values.Hides("data"), pad.Samples(v)))
	case f.Extras&figure.Teach != 0:
		card := pad.Card{Model: zoo.Symbols, Slot: zoo.Yours, Detail: shelf.Title(v, shelf.Symbols)}
		return s.viewDesk(memo, []pad.Card{card}, s.shelf.ViewLabelForm(v))
	case f.Extras&figure.Pad != 0:
		return s.viewDesk(memo, nil, nil)
	case f.Extras&figure.Album != 0:
		return s.viewAlbum()
	case f.Extras&figure.Trial != 0:
		return html.El("picture-trial")
	case f.Extras&figure.Files != 0:
		return viewFiles(v, s.locals[link.LocalFiles])
	}
	return nil
}

// readsAloud reports whether f is the pad's own figure, where the bundled models answer.
func (s *State) readsAloud(f figure.Figure) bool {
	return f.Extras&figure.Pad != 0 && !s.place(pad.Live).Borrowed
}

// padAnswer returns the latest answer about the pad.
func (s *State) padAnswer() shown { return s.jobs[pad.Live.Experiment+"/answers"].shown }

// Ink returns what the pad shows, a test image or else the drawing, with a number that changes when it does.
func (s *State) Ink() (p pad.Pad, image []uint8, version int) {
	answer := s.padAnswer()
	if !draw.FromPad(s.place(pad.Live).Values) && answer.values != nil && !draw.FromPad(answer.values) {
		return pad.Pad{}, answer.result.Blobs["image"], -answer.version
	}
	return s.Pad(), nil, s.Pad().Version
}

func (s *State) viewDesk(memo html.Memo, cards []pad.Card, below *html.Node) *html.Node {
	v, answer := s.catalog.Book.In(pad.Live.Experiment), s.padAnswer()
	drawn := memo.Keep(pad.CanvasID, fmt.Sprint(answer.version, cards, s.chartWidth()), func() []*html.Node {
		return []*html.Node{pad.Seen(v, answer.result), pad.Answers(v, answer.result, cards, s.chartWidth())}
	})
	return s.Pad().Desk(v, s.place(pad.Live), drawn[0], drawn[1], below)
}

func viewFiles(v words.Voice, files []act.File) *html.Node {
	const mostNamed = 4
	var names []string
	var size int64
	for i, f := range files {
		size += f.Size
		if i < mostNamed {
			names = append(names, f.Name)
		} else if i == mostNamed {
			names = append(names, "…")
		}
	}
	note := v.Say("files_private")
	if names != nil {
		note = v.Say("files_open", "count", len(files), "size", words.Megabytes(size), "names", strings.Join(names, ", "))
	}
	return html.El("div", html.Class("drop"), html.Picker(v.Say("files_pick")),
		html.Picker(v.Say("folder_pick"), html.Flag("webkitdirectory", true)),
		html.El("p", v.Say("files_how")), html.El("p", html.Class("note"), note))
}

// viewChosen names "your model" in a figure whose studies use it.
func (s *State) viewChosen(f figure.Figure) *html.Node {
	uses := slices.ContainsFunc(s.planned(f), func(study string) bool { return slices.Contains(s.jobs[s.key(study)].needs, link.LocalModel) })
	if !uses {
		return nil
	}
	return s.shelf.ViewChosen(s.catalog.Book.In())
}

// viewBelongings returns the extras that go under a figure's sentence. Results identifies what the figure shows.
func (s *State) viewBelongings(f figure.Figure, results string, memo html.Memo) *html.Node {
	v, free := s.catalog.Book.In(), !s.Link.Values.Hides("all")
	corrects := s.readsAloud(f) && free
	var drawn bool
	var reads string
	if corrects {
		drawn = len(s.Pad().Drawing) > 0 && draw.FromPad(s.Link.Values) && s.padAnswer().result.Blobs[draw.Earlier] == nil
		reader := zoo.Corrected
		if s.shelf.Chosen() == shelf.Corrected {
			reader = zoo.Yours
		}
		reads = pad.Answer(v, s.padAnswer().result, reader)
	}
	if f.Extras&figure.Kept == 0 || f.Live != nil && s.trainedNetwork(f).Contents == nil {
		results = "" // they change nothing here, and an animation has new ones in each frame
	}
	return memo.One(s.chapter().ID(f.Name)+" belongings", fmt.Sprint(s.shelf.Version(), free, drawn, reads, results), func() *html.Node {
		var nodes []*html.Node
		if corrects {
			nodes = append(nodes, s.shelf.ViewCorrection(v, memo, drawn, reads))
		}
		if f.Extras&figure.Teach != 0 {
			nodes = append(nodes, s.shelf.ViewExamples(v, memo))
		}
		if f.Extras&figure.Kept != 0 {
			nodes = append(nodes, s.viewTrained(f))
		}
		if f.Extras&figure.Models != 0 && free {
			nodes = append(nodes, s.shelf.View(v, func(name string) any { return showKept{name} }))
		}
		return html.El("div", html.Class("belongings"), nodes)
	})
}
