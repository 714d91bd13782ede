package capacity

import "example.com/polylab/core/lab/table"

// The tables of the results.
var (
	widthsTable  = table.Declare("widths", "width", "weights", "trial", "train_error", "test_error")
	mediansTable = table.Declare("medians", "width", "weights",
		"train_error", "train_low", "train_high", "test_error", "test_low", "test_high")
	curvesTable = table.Declare("curves", "width", "trial", "step", "train_error", "test_error")
	lessonTable = table.Declare("lesson", "samples", "wrong_labels", "test_images")

	memorizeTable = table.Declare("memorize", "labels", "steps", "train_error", "test_error")
	learningTable = table.Declare("learning", "labels", "step", "train_error", "test_error")
	toldTable     = table.Declare("told", "labels", "image", "label", "told", "answer")
	pupilTable    = table.Declare("pupil", "weights", "samples", "chance_error")

	startsTable = table.Declare("starts", "scale", "trial", "train_error", "test_error", "norm")
	scalesTable = table.Declare("scales", "scale", "unfitted",
		"train_error", "train_low", "train_high", "test_error", "test_low", "test_high")
	// mapsTable has SVG paths, for the teacher at scale 0 and for the students of the first trial.
	mapsTable = table.Declare("maps", "scale", "part", "path")

	grokkingTable = table.Declare("grokking", "step", "train_accuracy", "test_accuracy")
	wavesTable    = table.Declare("waves", "step", "purity")
)
