//go:build !js

package modelfile

import "github.com/moby/sys/atomicwriter"

// WriteFile saves a model at path, atomically: if it fails or is interrupted,
// whatever was there stays.
func WriteFile(path string, f File, precision Precision) error {
	data, err := encode(f, precision)
	if err != nil {
		return err
	}
	return atomicwriter.WriteFile(path, data, 0o644)
}
