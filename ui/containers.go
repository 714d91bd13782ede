package ui

import (
	"slices"
	"strconv"

	"example.com/polylab/ui/act"
)

// Unpack has [act.UnpackProgram] open the containers among some files, in place of any earlier ones: [Unpacked].
type Unpack struct {
	ID    int
	Files []act.File
}

// Unpacked gives the files with their containers opened, and what could not be read.
type Unpacked struct {
	ID     int
	Files  []act.File
	Faults []error
}

// unpacking is the latest files with a container among them, until they are opened.
type unpacking struct {
	Unpack
	begun bool
}

const unpackTopic = "unpacking"

func isContainer(f act.File) bool {
	return hasSuffix(f, ".zip", ".npy", ".npy.gz", ".npz", ".xlsx", ".xlsm", ".ods")
}

// openAny is openData for files that may be containers.
func (s *State) openAny(data []act.File, stray bool) {
	if data == nil {
		return
	}
	s.unpacking = unpacking{}
	if !slices.ContainsFunc(data, isContainer) {
		s.do(act.Notify{Topic: unpackTopic})
		s.openData(data, stray)
		return
	}
	s.unpacking.Unpack = Unpack{s.nextID(), data}
	s.do(act.Say("unpacking", "name", data[slices.IndexFunc(data, isContainer)].Name).About(unpackTopic))
}

// advanceUnpacking starts the program once it has arrived.
func (s *State) advanceUnpacking() {
	if s.unpacking.Files == nil || s.unpacking.begun {
		return
	}
	ready, lost := s.fetchOnce(act.UnpackProgram)
	if ready {
		s.unpacking.begun = true
		s.do(s.unpacking.Unpack)
	} else if lost {
		s.unpacking = unpacking{}
		s.do(act.Say("unpack_missing").About(unpackTopic))
	}
}

func (e Unpacked) apply(s *State) {
	if e.ID != s.unpacking.ID {
		return
	}
	s.unpacking = unpacking{}
	files, version := slices.Clone(e.Files), strconv.Itoa(s.nextID())
	for i := range files {
		files[i].Version = version
	}
	if len(files) > 0 {
		s.openData(files, false)
	}
	switch len(e.Faults) {
	case 0:
		s.do(act.Notify{Topic: unpackTopic})
	case 1:
		s.do(act.Say("unpack_fault", "fault", e.Faults[0]).About(unpackTopic))
	default:
		s.do(act.Say("unpack_faults", "count", len(e.Faults), "fault", e.Faults[0]).About(unpackTopic))
	}
}
