package ui

import (
	"slices"
	"strconv"
	"time"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/lesson"
	"example.com/polylab/ui/pad"
	"example.com/polylab/ui/shelf"
)

// Opened says that the visitor picked, dropped or pasted files. Models and
// saved work go to the shelf, a network to its figure, and the others to the chapter that reads them.
type Opened struct {
	Files []act.File
	// ForShelf says that they come from a picker of models or networks, so that none is data for a chapter.
	ForShelf bool
	// Stray says that they are text from the clipboard, which only a figure for files wants.
	Stray bool
}

func (e Opened) apply(s *State) {
	var data, work, networks []act.File
	for _, f := range e.Files {
		f.Version = strconv.Itoa(s.nextID())
		switch {
		case s.isLesson(f, len(e.Files) == 1):
			s.do(lesson.Read{File: f.Name, Source: f.Contents})
		case isNetwork(f):
			networks = append(networks, f)
		case shelf.Wants(f.Name) || e.ForShelf && (!isTable(f) || !s.showsOwnNetwork()):
			work = append(work, f)
		default:
			data = append(data, f)
		}
	}
	if len(e.Files) == 2 && len(work) == 1 && len(data) == 1 && isTable(data[0]) {
		s.do(shelf.Inspect{File: work[0], Alone: true, Table: data[0]})
		return
	}
	for _, f := range work {
		s.do(shelf.Inspect{File: f, Alone: len(work) == 1})
	}
	switch {
	case networks != nil:
		s.showNetwork(networks[0], slices.Concat(networks[1:], data))
	case e.ForShelf && data != nil:
		s.locals[link.LocalInputs] = data[:1]
	default:
		s.openAny(data, e.Stray)
	}
}

// Inspected gives what the pad's worker found in a file. A network, unless it is one of several to be kept, is shown.
type Inspected struct{ Opened shelf.Opened }

func (e Inspected) apply(s *State) {
	o := e.Opened
	var table []act.File
	if o.Table.Name != "" {
		table = append(table, o.Table)
	}
	if o.Err == nil && (o.Foreign || o.Alone && len(o.Network) > 0) {
		s.showNetwork(o.File, table)
	} else {
		s.openData(table, false)
	}
	s.do(o)
}

// openData gives files to the figure in view that takes them, or else to the chapter "yours".
func (s *State) openData(data []act.File, stray bool) {
	shown := s.chapter().Shown(s.Link.Values)
	taker := slices.IndexFunc(shown, func(f figure.Figure) bool { return f.Extras&figure.Files != 0 || f.Opens != "" })
	wanted := taker >= 0
	if data == nil || !wanted && (stray || s.Link.Values.Text("view") != "page") {
		return
	}
	s.locals[link.LocalFiles], s.album.lesson = data, nil
	delete(s.locals, link.LocalTyped)
	l, _ := link.Parse("yours", s.catalog.Specs)
	if wanted {
		l, _ = s.Link.Apply(shown[taker].Opens)
	}
	s.change(afresh(l, link.LocalFiles), nil)
}

func (s *State) hold(h act.Hold) {
	others := slices.DeleteFunc(slices.Clone(s.locals[h.Asset]), func(f act.File) bool { return f.Name == h.Name })
	s.locals[h.Asset] = append(others, act.File{Name: h.Name, Version: h.Name + "=" + h.Text, Size: int64(len(h.Text)), Contents: []byte(h.Text)})
}

// afresh forgets what a link says of an asset's earlier files, such as a column's name, which means nothing for new ones.
func afresh(l link.Link, asset string) link.Link {
	for _, p := range l.Spec.Params {
		if slices.Contains(p.Parents, asset) {
			l, _ = l.With(p.Name, p.Default)
		}
	}
	return l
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
