package draw

import "example.com/polylab/core/lab/table"

// The tables of the results.
var (
	scoresTable  = table.Declare("scores", "model", "class", "score")
	answersTable = table.Declare("answers", "model", "prediction")
	verdictTable = table.Declare("verdict", "doubt", "truth")
	sumsTable    = table.Declare("sums", "model", "class", "rival", "score", "blank", "sum")
	partsTable   = table.Declare("parts", "model", "x", "y", "part")
	pairsTable   = table.Declare("pairs", "x1", "y1", "x2", "y2", "part")
	fitsTable    = table.Declare("fits", "curve", "x", "y")
	pointsTable  = table.Declare("points", "x", "y")
	countsTable  = table.Declare("counts", "weights", "images")
	mapsTable    = table.Declare("maps", "stage", "channel", "x", "y", "activation")
)
