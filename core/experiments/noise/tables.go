package noise

import (
	"slices"

	"example.com/polylab/core/lab/table"
)

// The tables of the results.
var (
	curvesTable        = table.Declare("curves", "model", "level", "accuracy", "low", "high")
	crossingTable      = table.Declare("crossing", "kind", "leader", "chaser", "verdict", "level", "low", "high")
	paperTable         = table.Declare("paper", append(slices.Clone(curvesTable.Columns), "kind")...)
	paperCrossingTable = crossingTable.Named("paper_crossing")
	seedsTable         = curvesTable.Named("seeds")
	seedsCrossingTable = crossingTable.Named("seeds_crossing")
	noisyTable         = curvesTable.Named("noisy")
	noisyCrossingTable = crossingTable.Named("noisy_crossing")
	sampleTable        = table.Declare("sample", "images", "target")
	tilesTable         = table.Declare("tiles", "model", "tile", "label", "prediction", "right", "target")
	scoresTable        = table.Declare("scores", "model", "tile", "class", "score")
	coveredTable       = tilesTable.Named("covered")
	coveredScoresTable = scoresTable.Named("covered_scores")
	pairsTable         = table.Declare("pairs", "model", "rival", "wins", "losses", "p_value")
	drawingTable       = table.Declare("drawing", "model", "level", "prediction")
)
