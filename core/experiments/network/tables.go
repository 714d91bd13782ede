package network

import "example.com/polylab/core/lab/table"

// The tables of the results.
var (
	curvesTable  = table.Declare("curves", "step", "train_loss", "test_loss", "train_accuracy", "test_accuracy")
	summaryTable = table.Declare("summary", "step", "ended", "diverged", "weights", "monomials", "own_degree", "classes", "train_points", "test_points",
		"error", "agreement", "direct_error", "direct_accuracy")
	// In weightsTable, layers and neurons count from 1, and a bias comes from 0.
	weightsTable = table.Declare("weights", "index", "layer", "from", "to", "weight")
	// mapsTable holds the pictures, as SVG paths in a square of side 1000.
	mapsTable    = table.Declare("maps", "map", "part", "class", "path")
	leadingTable = table.Declare("leading", "output", "term", "coefficient")
	columnsTable = table.Declare("columns", "column", "key", "role")
	classesTable = table.Declare("classes", "class")
	frameTables  = []table.Shape{curvesTable, summaryTable, weightsTable, mapsTable, leadingTable, columnsTable, classesTable}

	twinTable    = table.Declare("twin", "degree", "monomials", "error", "agreement")
	formulaTable = leadingTable.Named("formula")
	twinTables   = []table.Shape{twinTable, formulaTable}

	widthsTable    = table.Declare("widths", "width", "weights", "degree", "monomials", "error", "agreement")
	expansionTable = table.Declare("expansion", "term", "first", "second", "coefficient")
)
