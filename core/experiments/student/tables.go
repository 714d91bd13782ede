package student

import "example.com/polylab/core/lab/table"

// The tables of the results.
var (
	errorsTable       = table.Declare("errors", studentsTable.Columns[:5]...)
	studentsTable     = table.Declare("students", "width", "samples", "trial", "train_error", "test_error", "outcome", "steps", "restarts", "norm")
	mediansTable      = table.Declare("medians", "width", "samples", "trials", "fits", "median", "low", "high", "unfit_train_error", "unfit_test_error")
	widthsTable       = table.Declare("widths", "width", "weights", "monomials", "samples_needed", "samples_too_few", "last_test_error", "support")
	framesTable       = table.Declare("frames", "step", "weights", "monomials", "samples", "train_error", "test_error", "outcome", "support")
	mapsTable         = table.Declare("maps", "step", "x1", "x2", "teacher", "first", "second")
	pointsTable       = table.Declare("points", "x1", "x2", "label")
	coefficientsTable = table.Declare("coefficients", "step", "term", "teacher", "first", "second")
	adversariesTable  = table.Declare("adversaries", "samples", "trial", "train_error", "test_error", "outcome")
	adversaryTable    = table.Declare("adversary", "samples", "monomials", "trials", "fits", "train_error", "test_error", "support")
	positivesTable    = table.Declare("positives", "width", "samples", "trial", "train_error", "test_error", "outcome", "norm", "bound", "cancelling_norm")
	normsTable        = table.Declare("norms", "width", "trials", "fits", "median", "low", "high", "bound", "cancelling")
	learningTable     = table.Declare("learning", "samples", "width", "trials", "fits", "median", "low", "high", "unfit_train_error", "unfit_test_error")
)
