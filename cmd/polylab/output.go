package main

import (
	"errors"
	"os"
	"path/filepath"

	"example.com/polylab/core/fault"
)

// checkOutput finds out before long work whether a file can be written, and
// that it is not one of the inputs.
func checkOutput(path string, inputs []string) error {
	if old, err := os.Lstat(path); err == nil {
		if !old.Mode().IsRegular() {
			return fault.Errorf("cannot write %s: it is a folder, a symbolic link or a device", path)
		}
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(old, info) {
				return fault.Errorf("cannot write %s: it is also an input", path)
			}
		}
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".polylab-*")
	if err != nil {
		return fault.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	probe.Close()
	return os.Remove(probe.Name())
}
