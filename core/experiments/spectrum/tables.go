package spectrum

import "example.com/polylab/core/lab/table"

// The tables of the results.
var (
	spectrumTable    = table.Declare("spectrum", "degree", "monomials", "lambda_min", "lambda_max", "condition")
	boundsTable      = table.Declare("bounds", "degree", "quantity", "log10_true", "log10_printed", "log10_corrected", "printed_holds", "corrected_holds")
	lawTable         = table.Declare("law", "x", "height", "discrete")
	polynomialsTable = table.Declare("polynomials", "n", "x", "power", "value")
	momentsTable     = table.Declare("moments", "n", "moment", "log10_hankel")
	sigmaTable       = table.Declare("sigma", "row", "column", "monomial", "cosine", "orthonormal", "v", "d")
	shownTable       = table.Declare("shown", "inputs", "degree", "whole")
)
