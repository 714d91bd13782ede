package link

import "strings"

// Local assets are what a link cannot carry: the visitor's own things, which
// never leave their device. A study reads one by naming it in its plan's
// needs. On the command line they are flags.
const (
	// LocalModel is the model file that the visitor has chosen among their own.
	// A study adds to those by ending with a blob named LocalModel + "/" + NAME,
	// where NAME is a suggestion: no model is ever replaced.
	LocalModel = "local/model"
	// LocalCorrected and LocalSymbols are the models fitted to the drawings that the visitor has labelled.
	LocalCorrected = "local/corrected"
	LocalSymbols   = "local/symbols"
	// LocalFiles are the files that the visitor last picked, dropped or pasted.
	LocalFiles = "local/files"
	// LocalTrial are the pictures that the visitor last gave their own model to read.
	LocalTrial = "local/trial"
	// LocalTyped has a file for each column whose value the visitor has typed, to be predicted from.
	LocalTyped = "local/typed"
	// LocalDrawing is the image on the pad: 784 bytes.
	LocalDrawing = "local/drawing"
	// LocalNetwork is the network that the visitor last opened, and LocalInputs a table of its inputs.
	LocalNetwork = "local/network"
	LocalInputs  = "local/inputs"
)

// TrainedNetwork begins the name of the blob in which a study gives the file of a network that it has trained.
const TrainedNetwork = "network/"

// IsLocal reports whether an asset, or a result's blob, is the visitor's own.
func IsLocal(asset string) bool { return strings.HasPrefix(asset, "local/") }
