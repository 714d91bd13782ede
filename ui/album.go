package ui

import (
	"path"
	"strconv"
	"strings"

	"example.com/polylab/core/input/classname"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// album is what the state knows of the pictures that the visitor labels. An element keeps and shows
// them (see public/js/album.js), and gives them out as folders named by class, to be read like any others.
type album struct {
	// lesson is its pictures, if they can be learnt and have changed since files were last opened.
	lesson []act.File
	// learnt and taken are the versions of the open files, if they came from it or have gone to it.
	learnt, taken string
	// packing waits for the program that zips it.
	packing []act.File
}

// The album's effects.
type (
	// Pack has [act.UnpackProgram] zip some files, and gives the visitor the zip.
	Pack struct{ Files []act.File }
	// Take adds pictures, each named as in [Labelled], to the album.
	Take struct{ Files []act.File }
)

// Labelled gives the album's pictures, each named CLASS/NAME or else NAME.
type Labelled struct {
	Files []act.File
	// To is "train" or "save", "try" if they are new ones for the visitor's model, or empty if they have only changed.
	To string
}

func (e Labelled) apply(s *State) {
	version := strconv.Itoa(s.nextID())
	var lesson []act.File
	var first, last string
	for i, f := range e.Files {
		e.Files[i].Version = version
		folder, _ := path.Split(f.Name)
		if folder == "" {
			continue
		}
		if class := folder[:len(folder)-1]; !classname.FitsFolder(class) {
			s.album.lesson = nil
			s.do(act.Say("album.misnamed", "name", class).About("album"))
			return
		}
		if first == "" {
			first = folder
		} else if folder != first {
			last = folder
		}
		f.Name, f.Version = "pictures/"+f.Name, version
		lesson = append(lesson, f)
	}
	s.do(act.Notify{Topic: "album"})
	switch {
	case e.To == "try":
		s.locals[link.LocalTrial] = e.Files
	case e.To == "save":
		s.album.packing = e.Files
	case last != "":
		s.album.lesson = lesson
		if e.To == "train" {
			s.press(s.chapter().Figure("training"))
		}
	default:
		s.album.lesson = nil
		if e.To == "train" {
			s.do(act.Tell("album.too_few").About("album"))
		}
	}
}

// press answers a figure's button. The album's own figure first opens its pictures, if they are newer than the files.
func (s *State) press(f figure.Figure) {
	if lesson := s.album.lesson; lesson != nil && f.Extras&figure.Album != 0 {
		s.locals[link.LocalFiles], s.album.lesson, s.album.learnt = lesson, nil, lesson[0].Version
		s.change(afresh(s.Link, link.LocalFiles), nil)
		s.advanceJobs() // or the change of files would take back the leave to run
	}
	s.run(f)
}

// opened reports whether the open files have a version.
func (s *State) opened(version string) bool {
	open := s.locals[link.LocalFiles]
	return len(open) > 0 && open[0].Version == version
}

func isPicture(f act.File) bool {
	return hasSuffix(f, ".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".bmp")
}

// takeOpen adds the open pictures to the album, each to the class that its folder names.
type takeOpen struct{}

func (takeOpen) apply(s *State) {
	var pictures []act.File
	for _, f := range s.locals[link.LocalFiles] {
		if isPicture(f) {
			steps := strings.Split(f.Name, "/")
			f.Name = path.Join(classname.InPath(steps[:len(steps)-1]...), steps[len(steps)-1])
			pictures = append(pictures, f)
			s.album.taken = s.locals[link.LocalFiles][0].Version
		}
	}
	s.do(Take{pictures})
}

// advancePacking starts the program once it has arrived.
func (s *State) advancePacking() {
	if s.album.packing == nil {
		return
	}
	ready, lost := s.fetchOnce(act.UnpackProgram)
	if ready {
		s.do(Pack{s.album.packing})
	} else if lost {
		s.do(act.Say("album.no_saver").About("album"))
	}
	if ready || lost {
		s.album.packing = nil
	}
}

func (s *State) viewAlbum() *html.Node {
	count := 0
	for _, f := range s.locals[link.LocalFiles] {
		if isPicture(f) {
			count++
		}
	}
	needless := count == 0 || s.opened(s.album.learnt) || s.opened(s.album.taken)
	return html.El("div", html.Button(s.say("album.take", "count", count), takeOpen{}, html.Flag("hidden", needless)), html.El("picture-album"))
}
