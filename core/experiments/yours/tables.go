package yours

import "example.com/polylab/core/lab/table"

// The tables of the results.
var (
	answersTable          = table.Declare("answers", "file", "index", "prediction", "score_*")
	filesTable            = table.Declare("files", "file", "kind", "images", "labelled", "correct", "prediction")
	previewTable          = table.Declare("preview", "file", "index", "prediction", "label")
	formulaTable          = table.Declare("formula", "term", "coefficient")
	fitTable              = table.Declare("fit", "target", "rows", "left_out", "totals", "monomials", "rank", "settled", "train_error", "total_lines", "codes")
	columnsTable          = table.Declare("columns", "column", "role", "key", "type", "place")
	linesTable            = table.Declare("lines", "line", "text")
	cellsTable            = table.Declare("cells", "line", "text")
	codeTable             = table.Declare("code", "form", "text")
	axesTable             = table.Declare("axes", "column", "low", "high", "origin")
	curveTable            = table.Declare("curve", "series", "name", "dots", "x", "y")
	surfaceTable          = table.Declare("surface", "series", "name", "dots", "path")
	fitClassesTable       = table.Declare("fit_classes", "class")
	fitConfusionTable     = confusionTable.Named("fit_confusion")
	forecastTable         = table.Declare("forecast", "line", "actual", "predicted", "outside", "unknown")
	typedTable            = table.Declare("typed", "column", "value", "levels", "low", "high", "origin")
	typedAnswerTable      = table.Declare("typed_answer", "target", "predicted", "outside", "unknown")
	sheetsTable           = table.Declare("sheets", "file", "chosen", "example")
	trainingTable         = table.Declare("training", "model", "classes", "train_images", "test_images", "accuracy", "low", "high", "repeats", "untested_classes")
	classesTable          = table.Declare("classes", "class", "known", "images", "correct", "accuracy")
	confusionTable        = table.Declare("confusion", "label", "prediction", "images")
	heldOutTable          = classesTable.Named("held_out")
	heldOutConfusionTable = confusionTable.Named("held_out_confusion")
)
