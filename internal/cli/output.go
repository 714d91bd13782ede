package cli

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"example.com/polylab/internal/fault"
)

// checkOutput finds out before long work whether a file can be written, and
// that it is not one of the inputs.
func checkOutput(path string, inputs []string) error {
	if old, err := os.Lstat(path); err == nil {
		if !old.Mode().IsRegular() {
			return fault.Errorf("cannot write %s: it is a folder, a symbolic link or a device", path)
		}
		if isInput(path, inputs) {
			return fault.Errorf("cannot write %s: it is also an input", path)
		}
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".polylab-*")
	if err != nil {
		return fault.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	probe.Close()
	return os.Remove(probe.Name())
}

// isInput reports whether a file is one of the inputs, under any name.
func isInput(path string, inputs []string) bool {
	file, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(inputs, func(input string) bool {
		info, err := os.Stat(input)
		if input == "-" {
			info, err = os.Stdin.Stat()
		}
		return err == nil && os.SameFile(file, info)
	})
}
