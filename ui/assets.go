package ui

import (
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
)

// askAbove is the largest download of data, in bytes, that starts without a button.
const askAbove = 5_000_000

// assets are the site's files, and the downloads of them that have begun.
type assets struct {
	listed map[string]AssetFile
	begun  map[string]asset
}

type asset struct {
	fraction float64
	// contents is the browser's handle on it, once it has arrived.
	contents any
	// trouble is the phrase that says why it failed.
	trouble string
}

// Fetching says what fraction of an asset has arrived.
type Fetching struct {
	Asset    string
	Fraction float64
}

func (e Fetching) apply(s *State) { s.assets.begun[e.Asset] = asset{fraction: e.Fraction} }

// Fetched ends a download, with the browser's handle on the contents or else
// the trouble: "network", "missing", "damaged" or "unsupported".
type Fetched struct {
	Asset    string
	Contents any
	Trouble  string
}

func (e Fetched) apply(s *State) {
	s.assets.begun[e.Asset] = asset{fraction: 1, contents: e.Contents, trouble: e.Trouble}
}

// Asset returns the browser's handle on an asset, or nil if it has not arrived.
func (s *State) Asset(name string) any { return s.assets.begun[name].contents }

// fetch starts the downloads that have not begun, and reports whether all have arrived.
func (s *State) fetch(names ...string) bool {
	arrived := true
	for _, name := range bundled(names) {
		if _, begun := s.assets.begun[name]; !begun {
			s.assets.begun[name] = asset{}
			s.do(Fetch{Asset: name})
		}
		arrived = arrived && s.Asset(name) != nil
	}
	return arrived
}

// fetchOnce reports whether an asset has arrived, or is lost. The next call then asks for it again.
func (s *State) fetchOnce(name string) (ready, lost bool) {
	ready, lost = s.fetch(name), s.assets.begun[name].trouble != ""
	if lost {
		delete(s.assets.begun, name)
	}
	return ready, lost
}

// refetch starts again every download that failed.
func (a assets) refetch() (fetches []any) {
	for name, download := range a.begun {
		if download.trouble != "" {
			a.begun[name] = asset{}
			fetches = append(fetches, Fetch{Asset: name, Fresh: true})
		}
	}
	return fetches
}

// download is the state of some assets together, in bytes.
type download struct {
	total, arrived, unasked int64
	// pending says that one of them is not at hand, and trouble why one failed.
	pending bool
	trouble string
}

func (a assets) download(names []string) (d download) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(bundled(names)))) {
		download, begun := a.begun[name]
		size := a.listed[name].Size
		d.total += size
		d.arrived += int64(download.fraction * float64(size))
		d.pending = d.pending || download.contents == nil
		if !begun {
			d.unasked += size
		}
		if download.trouble != "" {
			d.trouble = download.trouble
		}
	}
	return d
}

func bundled(names []string) []string { return slices.DeleteFunc(slices.Clone(names), link.IsLocal) }

// files returns the files of those among some assets that are at hand. A local one always is, even with no files.
func (s *State) files(names ...string) act.Files {
	files := act.Files{}
	for _, name := range names {
		if link.IsLocal(name) {
			files[name] = slices.Concat(s.locals[name], s.shelf.Files(name))
		} else if contents := s.Asset(name); contents != nil {
			files[name] = []act.File{{Name: name, Version: "bundled", Contents: contents}}
		}
	}
	return files
}

// versions identifies the files of some assets that are at hand.
func (s *State) versions(names []string) string {
	var versions strings.Builder
	files := s.files(names...)
	for _, name := range names {
		for i, f := range files[name] {
			// The thousands of members of a zip have one version.
			if i == 0 || f.Version != files[name][i-1].Version {
				versions.WriteString(name + " " + f.Version + " ")
			}
		}
	}
	return versions.String()
}
