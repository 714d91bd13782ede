package ui

import (
	"slices"
	"strconv"
	"time"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/pad"
	"example.com/polylab/ui/shelf"
)

// Opened says that the visitor picked, dropped or pasted files. Models and
// saved work go to the shelf, and the others to the chapter that reads them.
type Opened struct {
	Files []act.File
	// ForShelf says that they come from the shelf's own picker, so that their names do not matter.
	ForShelf bool
	// Stray says that they are text from the clipboard, which only a figure for files wants.
	Stray bool
}

func (e Opened) apply(s *State) {
	var data, work []act.File
	for _, f := range e.Files {
		f.Version = strconv.Itoa(s.nextID())
		if e.ForShelf || shelf.Wants(f.Name) {
			work = append(work, f)
		} else {
			data = append(data, f)
		}
	}
	for _, f := range work {
		s.do(shelf.Inspect{File: f, Alone: len(work) == 1})
	}
	shown := s.chapter().Shown(s.Link.Values)
	taker := slices.IndexFunc(shown, func(f figure.Figure) bool { return f.Extras&figure.Files != 0 || f.Opens != "" })
	wanted := taker >= 0
	if data == nil || !wanted && (e.Stray || s.Link.Values.Text("view") != "page") {
		return
	}
	s.locals[link.LocalFiles] = data
	l, _ := link.Parse("yours", s.catalog.Specs)
	if wanted {
		l, _ = s.Link.Apply(shown[taker].Opens)
	}
	// What was said about earlier files, such as a column's name, means nothing for these.
	for _, p := range l.Spec.Params {
		if slices.Contains(p.Parents, link.LocalFiles) {
			l, _ = l.With(p.Name, p.Default)
		}
	}
	s.change(l, nil)
}

// Pad returns the pad, wherever the visitor is.
func (s *State) Pad() pad.Pad { return s.conversation(pad.Live).state.(pad.Pad) }

// example gives a label the drawing on the pad. A symbol's pad is then cleared for the next.
func (s *State) example(l shelf.Label) shelf.Learn {
	learn := shelf.Learn{Lesson: l.Lesson, Label: l.Label, Drawing: s.Pad().Drawing, At: time.UnixMilli(l.Now)}
	if l.Lesson == shelf.Symbols {
		learn.Then = pad.Clear{}
	}
	return learn
}

// advanceShelf hands the shelf's next chore to the pad's worker, once what it needs has arrived.
func (s *State) advanceShelf() {
	chore, waiting := s.shelf.Chore()
	if waiting && s.fetch(chore.Needs...) {
		s.do(shelf.Began{Chore: chore}, Chore{chore.Work, s.files(chore.Needs...)})
	}
}

// modelIn names the visitor's chosen model, if it is among some files.
func modelIn(files act.Files) string {
	if chosen := files[link.LocalModel]; len(chosen) > 0 {
		return chosen[0].Name
	}
	return ""
}
