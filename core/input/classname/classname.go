// Package classname says which names can stand for a class. The page and the readers of files share it.
package classname

import (
	"slices"
	"strings"
)

// Missing reports whether a label is a way to write that there is none.
func Missing(label string) bool {
	return slices.Contains([]string{"", "n/a", "#n/a", "nan", "null"}, strings.ToLower(label))
}

// divisions are the folders that divide a set in other ways than by class.
var divisions = []string{"train", "training", "test", "testing", "val", "valid", "validation", "image", "images", "img", "imgs"}

// InPath returns the last of some folders, one inside another, that names a class, or "".
func InPath(folders ...string) string {
	for _, folder := range slices.Backward(folders) {
		name := strings.ToLower(folder)
		if strings.Trim(name, ".") != "" && !strings.HasSuffix(name, ".zip") && !slices.Contains(divisions, name) {
			return folder
		}
	}
	return ""
}

// Hidden reports whether a system, and not a person, put a file or a folder there.
func Hidden(name string) bool {
	return strings.HasPrefix(name, ".") && name != "." && name != ".." || strings.HasPrefix(name, "~$") ||
		slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

// FitsFolder reports whether a folder of this name gives its pictures that class.
func FitsFolder(name string) bool {
	return InPath(name) != "" && !Missing(name) && !Hidden(name) && !strings.ContainsAny(name, `/\`)
}
