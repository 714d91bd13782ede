package imageset

import (
	"fmt"
	"slices"
	"strings"

	"example.com/polylab/internal/lazy"
)

// sources returns the names of the files that gave labelled images, in order and without their folders.
func sources(parts []Part) (names []string) {
	for _, part := range parts {
		if part.Set.Labels != nil {
			names = append(names, part.source())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Source names the files that gave labelled images: up to three in full, and
// more as "a.csv, b.csv +4".
func Source(parts []Part) string {
	names := sources(parts)
	if len(names) > 3 {
		return fmt.Sprintf("%s +%d", strings.Join(names[:2], ", "), len(names)-2)
	}
	return strings.Join(names, ", ")
}

var extension = lazy.Regexp(`(?i)(\.(csv|tsv|txt|dat|data|jsonl?|ndjson|zip|npy|idx3?(-ubyte)?))?(\.gz)?$`)

// Stem is a word for those files, of which there is at least one: the first
// name without its extension, and "+2" if there are two more.
func Stem(parts []Part) string {
	names := sources(parts)
	stem := extension().ReplaceAllString(names[0], "")
	if len(names) > 1 {
		return fmt.Sprintf("%s+%d", stem, len(names)-1)
	}
	return stem
}
