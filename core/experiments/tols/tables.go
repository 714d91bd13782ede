package tols

import "example.com/polylab/core/lab/table"

// The tables of the results.
var (
	degreesTable      = table.Declare("degrees", "degree", "monomials", "rank", "train_error", "test_error")
	rankRoundedTable  = table.Declare("rank_rounded", "degree")
	samplesTable      = table.Declare("samples", "degree", "monomials", "samples", "test_error", "low", "high")
	coefficientsTable = table.Declare("coefficients", "term", "true", "recovered", "short")
	recoveryTable     = table.Declare("recovery", "activation", "samples", "rank", "largest_miss", "test_error")
	teachersTable     = table.Declare("teachers", "teacher", "weights", "degree", "test_error", "low", "high", "unscaled_error", "unscaled_low", "unscaled_high")
	cubeTable         = table.Declare("cube", "samples", "monomials", "full_rank", "low", "high")
	offCubeTable      = table.Declare("off_cube", "samples", "rank", "corner_error", "inside_error")
	sizesTable        = table.Declare("sizes", "epsilon", "degree", "log10_count", "log10_printed", "log10_corrected")
)
