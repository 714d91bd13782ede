package collapse

import "example.com/polylab/core/lab/table"

// The tables of the results.
var (
	widthsTable       = table.Declare("widths", "width", "weights", "test_accuracy", "gap")
	stepsTable        = table.Declare("steps", "width", "step", "train_loss", "gap", "diverged")
	tolsTable         = table.Declare("tols", "monomials", "coefficients", "train_loss", "test_accuracy")
	coefficientsTable = table.Declare("coefficients", "width", "class", "term", "network", "tols")
	samplesTable      = table.Declare("samples", "samples", "monomials", "network_error", "tols_error", "gap", "diverged")
	cnnTable          = table.Declare("cnn", "degree", "accuracy", "agreement")
	twinsTable        = table.Declare("twins", "degree", "twin_degree", "images", "cnn_accuracy", "strayed", "overflowed")
	bendTable         = table.Declare("bend", "z", "relu", "polynomial")
	readingsTable     = table.Declare("readings", "image", "label", "cnn", "twin", "strayed")
	scoresTable       = table.Declare("scores", "class", "cnn", "twin")
	degreeTable       = table.Declare("degree", "bend_degree", "twin_degree")
)
