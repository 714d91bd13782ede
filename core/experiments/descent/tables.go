package descent

import "example.com/polylab/core/lab/table"

// The tables of the results.
var (
	sweepTable     = table.Declare("sweep", "features", "rank", "train_accuracy", "test_accuracy")
	curveTable     = table.Declare("curve", "x", "y")
	degreesTable   = table.Declare("degrees", "degree", "miss", "stray")
	nullspaceTable = table.Declare("nullspace", "null", "norm", "train_accuracy", "test_accuracy")
)
