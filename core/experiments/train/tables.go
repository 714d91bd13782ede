package train

import "example.com/polylab/core/lab/table"

// The tables of the results.
var (
	curveTable        = table.Declare("curve", "batch", "single", "averaged")
	confusionTable    = table.Declare("confusion", "label", "prediction", "images")
	mistakesTable     = table.Declare("mistakes", "image", "label", "prediction", "lead")
	coefficientsTable = table.Declare("coefficients", "class", "row", "column", "pixel", "products", "effect")
	// raceTable takes the name of each kind of model.
	raceTable = table.Declare("race", "seconds", "tested", "accuracy")
)
