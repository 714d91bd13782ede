package ui

// The assets that are programs. The others are data and models.
const (
	LabProgram  = "code/lab"
	WallProgram = "code/wall"
)

// askAbove is the largest download of data, in bytes, that starts without a button.
const askAbove = 5_000_000

// asset is a download that has begun.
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

func (e Fetching) apply(s *State) { s.assets[e.Asset] = asset{fraction: e.Fraction} }

// Fetched ends a download, with the browser's handle on the contents or else
// the trouble: "network", "missing", "damaged" or "unsupported".
type Fetched struct {
	Asset    string
	Contents any
	Trouble  string
}

func (e Fetched) apply(s *State) {
	s.assets[e.Asset] = asset{fraction: 1, contents: e.Contents, trouble: e.Trouble}
}

// Asset returns the browser's handle on an asset, or nil if it has not arrived.
func (s *State) Asset(name string) any { return s.assets[name].contents }

// fetch starts the downloads that have not begun, and reports whether all have arrived.
func (s *State) fetch(names ...string) bool {
	arrived := true
	for _, name := range names {
		if _, begun := s.assets[name]; !begun {
			s.assets[name] = asset{}
			s.do(Fetch{Asset: name})
		}
		arrived = arrived && s.Asset(name) != nil
	}
	return arrived
}

// refetch starts again every download that failed.
func (s *State) refetch() {
	for name, a := range s.assets {
		if a.trouble != "" {
			s.assets[name] = asset{}
			s.do(Fetch{Asset: name, Fresh: true})
		}
	}
}

// download is the state of some assets together, in bytes.
type download struct {
	total, arrived, unasked int64
	trouble                 string
}

func (s *State) download(names []string) (d download) {
	seen := map[string]bool{}
	for _, name := range names {
		if seen[name] {
			continue
		}
		seen[name] = true
		a, begun := s.assets[name]
		size := s.catalog.Assets[name].Size
		d.total += size
		d.arrived += int64(a.fraction * float64(size))
		if !begun {
			d.unasked += size
		}
		if a.trouble != "" {
			d.trouble = a.trouble
		}
	}
	return d
}

func (s *State) bundled(name string) []File {
	return []File{{Name: name, Version: "bundled", Contents: s.Asset(name)}}
}
