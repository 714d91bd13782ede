package link

import "strings"

// Local assets are what a link cannot carry: the visitor's own things, which
// never leave their device. A study reads one by naming it in its plan's
// needs, and replaces one by ending with a blob of that name. On the command
// line they are flags.
const (
	// LocalModel is a model file: the one that the visitor last trained or opened.
	LocalModel = "local/model"
	// LocalFiles are the files that the visitor last picked, dropped or pasted.
	LocalFiles = "local/files"
	// LocalDrawing is the image on the pad: 784 bytes.
	LocalDrawing = "local/drawing"
	// LocalExamples are the drawings that the visitor has labelled, as a strokes file.
	LocalExamples = "local/examples"
)

// IsLocal reports whether an asset, or a result's blob, is the visitor's own.
func IsLocal(asset string) bool { return strings.HasPrefix(asset, "local/") }
