package approx

import "example.com/polylab/core/lab/table"

// The tables of the results.
var (
	minimaxTable        = table.Declare("minimax", "degree", "error")
	approximationsTable = table.Declare("approximations", "degree", "peaks", "bounded_error")
	curveTable          = table.Declare("curve", "x", "activation", "polynomial", "difference")
	extremesTable       = table.Declare("extremes", "x", "difference")
	diagonalTable       = table.Declare("diagonal", "x", "network", "twin")
	twinTable           = table.Declare("twin", "degree", "depth", "width", "random_gap", "positive_gap", "bound", "within_bound")
)
