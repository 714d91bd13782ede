package unpack

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"example.com/polylab/core/input/classname"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/internal/fault"
)

const (
	// maxHeld is the most bytes of archives that are kept in memory: those inside another, or not on a disk.
	maxHeld = 400_000_000
	// maxIndex is the most bytes that a zip's list of members can have.
	maxIndex = 40_000_000
)

// budget counts what one container has given, with those inside it.
type budget struct {
	members        int
	packed         int64
	unpacked, held float64
}

// spend counts an archive's members by the sizes that it declares, to which package zip holds them.
func (b *budget) spend(archive *zip.Reader) error {
	b.members += len(archive.File)
	b.unpacked += declared(archive)
	switch {
	case b.members > maxMembers:
		return errTooMany()
	case b.unpacked > userfile.MaxBytes:
		return fault.Errorf("the file unpacks past the limit of %d MB", int(userfile.MaxBytes/1e6))
	case b.unpacked > userfile.FreeBytes+userfile.MaxRatio*float64(b.packed):
		return fault.Errorf("it unpacks to %.0f MB, past the limit of %d times its size", b.unpacked/1e6, userfile.MaxRatio)
	}
	return nil
}

func declared(archive *zip.Reader) (size float64) {
	for _, member := range archive.File {
		size += float64(member.UncompressedSize64)
	}
	return size
}

func (b *budget) openZip(f userfile.File, nesting int) ([]userfile.File, error) {
	if nesting == maxNesting {
		return nil, fault.Errorf("archives lie one inside another past the limit of %d", maxNesting)
	}
	source, size, err := b.randomAccess(f)
	if err != nil {
		return nil, err
	}
	if nesting == 0 {
		b.packed = size
	}
	index := &rationed{source, maxIndex}
	archive, err := zip.NewReader(index, size)
	switch {
	case index.left < 0:
		return nil, errTooMany()
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, fault.Errorf("the zip archive is damaged or cut short")
	}
	index.left = math.MaxInt64
	if err := b.spend(archive); err != nil {
		return nil, err
	}
	has := func(name string) bool {
		return slices.ContainsFunc(archive.File, func(member *zip.File) bool { return member.Name == name })
	}
	switch {
	case has("xl/workbook.xml"):
		return sheets(f, io.NewSectionReader(source, 0, size), archive)
	case has("[Content_Types].xml"), has("META-INF/manifest.xml"):
		return nil, fault.Errorf("this is a document, but not an .xlsx workbook; save its table as .xlsx or CSV")
	}
	var members []userfile.File
	for _, stored := range archive.File {
		if member, wanted := memberOf(f, stored); wanted {
			members = append(members, b.open(member, nesting+1)...)
		}
	}
	if members == nil {
		return nil, errEmpty()
	}
	return members, nil
}

// memberOf returns a member as a file, unless it is a folder or hidden.
func memberOf(archive userfile.File, stored *zip.File) (f userfile.File, wanted bool) {
	name := strings.ReplaceAll(stored.Name, `\`, "/")
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // the format's own, in which every byte is a letter
	}
	steps := strings.Split(name, "/")
	f = userfile.File{Name: archive.Name + "/" + name, Size: int64(stored.UncompressedSize64), Member: true, Open: stored.Open}
	switch {
	case strings.HasSuffix(name, "/") || !stored.Mode().IsRegular() || slices.ContainsFunc(steps, classname.Hidden):
		return f, false
	case len(steps) > maxFolders+1:
		return failed(f, errTooDeep()), true
	case stored.Flags&1 != 0:
		return failed(f, fault.Errorf("it is locked with a password; unpack the archive first")), true
	}
	return f, true
}

// randomAccess opens a file for as long as its members are in use.
func (b *budget) randomAccess(f userfile.File) (io.ReaderAt, int64, error) {
	stored, err := f.Open()
	if err != nil {
		return nil, 0, err
	}
	head := make([]byte, 2)
	_, _ = io.ReadFull(stored, head) // it has been read before
	if disk, ok := stored.(io.ReaderAt); ok && string(head) == "PK" {
		return disk, f.Size, nil
	}
	defer stored.Close()
	tooLarge := fault.Errorf("the limit for an archive that is read in memory is %d MB; unpack it first", maxHeld/1_000_000)
	room := maxHeld - int64(b.held)
	if f.Size > room {
		return nil, 0, tooLarge
	}
	whole := bytes.NewBuffer(make([]byte, 0, f.Size+bytes.MinRead))
	err = f.Read(func(r *bufio.Reader) error {
		_, err := whole.ReadFrom(io.LimitReader(r, min(room, max(f.Size, userfile.FreeBytes))+1))
		if _, more := r.Peek(1); err == nil && more == nil {
			return tooLarge
		}
		return err
	})
	b.held += float64(whole.Len())
	return bytes.NewReader(whole.Bytes()), int64(whole.Len()), err
}

// rationed fails once some bytes have been read.
type rationed struct {
	source io.ReaderAt
	left   int64
}

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		return 0, errTooMany()
	}
	return r.source.ReadAt(p, offset)
}
