package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"example.com/polylab/core/experiments"
	"example.com/polylab/internal/fault"
)

const (
	linkFile = "link.txt"
	// listFile names the run's files, one to a line. Everything else in the folder is the user's.
	listFile = ".polylab-files"
)

// folder holds the files of one run. It replaces and deletes none: an earlier run moves to a subfolder.
type folder struct {
	*console
	path   string
	inputs []string
}

// prepare makes the folder if need be, and checks before the work that files of these names can go in it.
func (f folder) prepare(names []string) error {
	if err := os.MkdirAll(f.path, 0o755); err != nil {
		return fault.Errorf("cannot make the folder %s: %w", f.path, errors.Unwrap(err))
	}
	held, err := f.held()
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := checkOutput(f.join(name), f.inputs); err != nil {
			return err
		}
		if f.isUsers(name, held) {
			return fault.Errorf("cannot write %s: it is there already, and is not from an earlier run; move it or choose another folder", f.join(name))
		}
	}
	return nil
}

func (f folder) join(name string) string { return filepath.Join(f.path, name) }

func (f folder) isUsers(name string, held map[string][]byte) bool {
	_, listed := held[name]
	_, err := os.Lstat(f.join(name))
	return err == nil && !listed
}

// listed names the files of the run that is in the folder. If the list is not there, its link tells.
func (f folder) listed() []string {
	list, err := os.ReadFile(f.join(listFile))
	if err == nil {
		return strings.Split(string(list), "\n")
	}
	text, _ := os.ReadFile(f.join(linkFile))
	for _, e := range experiments.All() {
		name, _, _ := strings.Cut(strings.TrimSpace(string(text)), "?")
		if name == e.Name {
			return fileNames(e)
		}
	}
	return nil
}

// held reads the run that is in the folder. A file of it that is now an input has become the user's.
func (f folder) held() (map[string][]byte, error) {
	entries, err := os.ReadDir(f.path)
	if err != nil {
		return nil, err
	}
	held, listed := map[string][]byte{}, f.listed()
	for _, entry := range entries {
		name := entry.Name()
		if !slices.Contains(listed, name) || !entry.Type().IsRegular() || isInput(f.join(name), f.inputs) {
			continue
		}
		held[name], err = os.ReadFile(f.join(name))
		if err != nil {
			return nil, err
		}
	}
	return held, nil
}

// save makes the folder hold a run's files so far, which are all of them if whole.
// An earlier run stays in place for as long as the two agree.
func (f folder) save(files map[string][]byte, whole bool) error {
	defer holdInterrupts()()
	held, err := f.held()
	if err != nil {
		return err
	}
	files = f.besideUsers(files, held)
	if !whole && includes(held, files) {
		return nil
	}
	if !includes(files, held) {
		if err := f.setAside(held); err != nil {
			return err
		}
		clear(held)
	}
	names := linkFirst(files)
	if err := atomicwriter.WriteFile(f.join(listFile), []byte(strings.Join(names, "\n")+"\n"), 0o644); err != nil {
		return err
	}
	var faults []error
	for _, name := range names {
		if _, ok := held[name]; !ok {
			faults = append(faults, atomicwriter.WriteFile(f.join(name), files[name], 0o644))
		}
	}
	return errors.Join(faults...)
}

// besideUsers numbers any file whose name one of the user's has. A model's name is known only once it is trained.
func (f folder) besideUsers(files, held map[string][]byte) map[string][]byte {
	placed := map[string][]byte{}
	for name, data := range files {
		free, extension := name, filepath.Ext(name)
		for n := 2; f.isUsers(free, held); n++ {
			free = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, extension), n, extension)
		}
		if free != name && !bytes.Equal(held[free], data) {
			f.say("%s is yours, so the new one is %s", f.join(name), free)
		}
		placed[free] = data
	}
	return placed
}

// setAside moves a run into a new subfolder, its link last.
func (f folder) setAside(run map[string][]byte) error {
	aside, err := "", fs.ErrExist
	for n := 1; errors.Is(err, fs.ErrExist); n++ {
		aside = f.join(fmt.Sprint("earlier-", n))
		err = os.Mkdir(aside, 0o755)
	}
	if err != nil {
		return err
	}
	for _, name := range slices.Backward(linkFirst(run)) {
		if err := os.Rename(f.join(name), filepath.Join(aside, name)); err != nil {
			return err
		}
	}
	f.say("moved the earlier run to %s", aside)
	return nil
}

// linkFirst orders a run's names so that no file is ever in a folder without its link.
func linkFirst(run map[string][]byte) []string {
	names := slices.Sorted(maps.Keys(run))
	if i := slices.Index(names, linkFile); i > 0 {
		names[0], names[i] = names[i], names[0]
	}
	return names
}

// includes reports whether each file of part is in all, with the same contents.
func includes(all, part map[string][]byte) bool {
	for name, data := range part {
		if other, ok := all[name]; !ok || !bytes.Equal(data, other) {
			return false
		}
	}
	return true
}
