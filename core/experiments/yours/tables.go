package yours

import "example.com/polylab/core/lab/table"

// The tables of the results.
var (
	answersTable          = table.Declare("answers", "file", "index", "prediction", "score_*")
	filesTable            = table.Declare("files", "file", "kind", "images", "labelled", "correct", "prediction")
	previewTable          = table.Declare("preview", "file", "index", "prediction", "label")
	formulaTable          = table.Declare("formula", "term", "coefficient")
	fitTable              = table.Declare("fit", "target", "rows", "left_out", "totals", "monomials", "rank", "settled", "train_error", "total_lines", "codes")
	columnsTable          = table.Declare("columns", "column", "role", "key")
	sheetsTable           = table.Declare("sheets", "file", "chosen", "example")
	trainingTable         = table.Declare("training", "model", "classes", "train_images", "test_images", "accuracy", "low", "high", "repeats", "untested_classes")
	classesTable          = table.Declare("classes", "class", "known", "images", "correct", "accuracy")
	confusionTable        = table.Declare("confusion", "label", "prediction", "images")
	heldOutTable          = classesTable.Named("held_out")
	heldOutConfusionTable = confusionTable.Named("held_out_confusion")
)
