package chapters

import (
	"math"
	"slices"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
)

// studentFailures returns the students that do not fit their samples.
func studentFailures(students *table.Table) *table.Table {
	var rows []int
	for i, outcome := range students.Texts("outcome") {
		if outcome != "fits" {
			rows = append(rows, i)
		}
	}
	return students.Pick(rows)
}

func studentCross(color chart.Color) chart.Style {
	return chart.Style{Color: color, Shape: chart.Cross}
}

// studentUnfit draws each student that does not fit as a pale cross, and their medians as a dashed line.
func studentUnfit(label string, color chart.Color, failed, medians *table.Table) []chart.Series {
	cross := studentCross(color)
	cross.Thin = true
	return []chart.Series{
		trace("", chart.Dots, cross, failed, "samples", "test_error"),
		trace(label, chart.Line, chart.Style{Color: color, Dashed: true}, medians, "samples", "unfit_test_error"),
	}
}

// studentUnfitLegend explains the crosses, once for every colour.
func studentUnfitLegend(c figure.Context) chart.Series {
	return chart.Series{Label: c.Say("failed"), Kind: chart.Dots, Style: studentCross(chart.Muted)}
}

// studentUnfitSentence returns what to add to a sentence about the widest students that do not fit,
// at the most samples where any fails.
func studentUnfitSentence(c figure.Context) string {
	failed := studentFailures(c.Table("students"))
	if failed.Len() == 0 {
		return ""
	}
	width, samples := final(failed, "width"), final(failed, "samples")
	medians := c.Table("medians").Where("width", width)
	row := medians.Where("samples", samples)
	test := final(row, "unfit_test_error")
	sentence := " " + c.Say("unfit", "width", width, "samples", samples, "train", final(row, "unfit_train_error"), "test", test)
	exact := slices.DeleteFunc(slices.Clone(medians.Numbers("median")), math.IsNaN)
	if labelsAreNoisy(c) && len(exact) > 0 && final(row, "fits") == 0 && test < slices.Min(exact) {
		sentence += " " + c.Say("unfit_wins")
	}
	return sentence
}
