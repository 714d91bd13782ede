package descent

import "example.com/polylab/core/lab/table"

// The tables of the results.
var (
	sweepTable    = table.Declare("sweep", "features", "rank", "train_accuracy", "test_accuracy", "norm")
	singularTable = table.Declare("singular", "features", "smallest_singular")
	curveTable    = table.Declare("curve", "x", "y", "truth")
	degreesTable  = table.Declare("degrees", "degree", "miss", "stray", "train_error", "test_error")
	pointsTable   = table.Declare("points", "split", "x", "y")
	partsTable    = table.Declare("parts", "degree", "bias", "variance", "noise")
	fitsTable     = table.Declare("fits", "x", "truth", "mean", "fit_*")
	// In ridgelessTable, exact, bias and variance are the formula's.
	ridgelessTable = table.Declare("ridgeless", "features", "measured", "exact", "bias", "variance", "measured_bias", "measured_variance", "standard_error")
	nullspaceTable = table.Declare("nullspace", "null", "norm", "train_accuracy", "test_accuracy")
)
