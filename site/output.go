package site

import (
	"archive/zip"
	"cmp"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// names lists the files with those that have no fingerprint last, so that a
// page is never written before what it loads.
func (s Site) names() []string {
	return slices.SortedFunc(maps.Keys(s), func(a, b string) int {
		return cmp.Or(strings.Count(b, ".")-strings.Count(a, "."), strings.Compare(a, b))
	})
}

// Write writes the site into a folder. It deletes nothing, so tabs that show an earlier release keep working.
func (s Site) Write(dir string) error {
	for _, name := range s.names() {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, s[name].Contents, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// Zip writes the site as a zip archive.
func (s Site) Zip(w io.Writer) error {
	archive := zip.NewWriter(w)
	for _, name := range s.names() {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(0o644)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(s[name].Contents); err != nil {
			return err
		}
	}
	return archive.Close()
}
