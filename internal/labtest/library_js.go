package labtest

import "example.com/polylab/core/lab"

// Library returns an empty library: the data is embedded in native programs only,
// so tests that need it are tagged !js.
func Library() *lab.Library { return lab.NewLibrary(nil) }
