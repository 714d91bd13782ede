// Package unpack turns containers into files that the other readers take: a
// folder or a zip into its members, NumPy arrays into IDX, and a workbook into
// a CSV file for each sheet. A member is called after its container, as in
// pets.zip/cats/1.png. That name is only shown, and never used as a path.
package unpack

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"example.com/polylab/core/input/userfile"
	"example.com/polylab/internal/fault"
)

// Limits on one container, with all that is inside it.
const (
	maxMembers = 200_000
	maxNesting = 3  // of archives
	maxFolders = 32 // one inside another
)

// Files replaces each container by what it holds, and keeps the other files.
// What is wrong with a container or a member shows when that is read.
func Files(files []userfile.File) []userfile.File {
	var members []userfile.File
	for _, f := range files {
		members = append(members, new(budget).open(f, 0)...)
	}
	return convertArrays(members)
}

// open returns the members of a zip, the sheets of a workbook, or else the file itself.
func (b *budget) open(f userfile.File, nesting int) []userfile.File {
	if !startsWith(f, "PK\x03\x04", "PK\x05\x06") {
		return []userfile.File{f}
	}
	members, err := b.openZip(f, nesting)
	if err != nil {
		return []userfile.File{failed(f, err)}
	}
	return members
}

func startsWith(f userfile.File, magics ...string) (found bool) {
	_ = f.Read(func(r *bufio.Reader) error { // its reader reports a file that cannot be read
		head, _ := r.Peek(8)
		found = slices.ContainsFunc(magics, func(magic string) bool { return strings.HasPrefix(string(head), magic) })
		return nil
	})
	return found
}

// failed returns f as a file that gives an error when it is read.
func failed(f userfile.File, err error) userfile.File {
	f.Size, f.Open = 0, func() (io.ReadCloser, error) { return nil, err }
	return f
}

// survive, when deferred, makes an error of a library's panic over a damaged file.
func survive(err *error) {
	if recover() != nil {
		*err = fault.Errorf("the file is damaged")
	}
}

func errTooMany() error {
	return fault.Errorf("it holds more files than the limit of %d", maxMembers)
}

func errTooDeep() error {
	return fault.Errorf("it lies in more folders than the limit of %d", maxFolders)
}

func errEmpty() error { return fault.Errorf("it holds no files but hidden ones") }
