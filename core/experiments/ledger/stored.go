package ledger

import (
	_ "embed"
	"encoding/csv"
	"math"
	"strconv"
	"strings"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
)

// storedCSV is the output of `polylab run ledger`, which needs all the data and
// is too slow for a page. A test compares it with a new run.
//
//go:embed ledger.csv
var storedCSV string

func planStored(link.Values) (lab.Plan, error) {
	return lab.Plan{Tasks: 1, Run: func(*lab.Task) (table.Result, error) {
		records, err := csv.NewReader(strings.NewReader(storedCSV)).ReadAll()
		if err != nil {
			return table.Result{}, err
		}
		number := func(cell string) float64 {
			if x, err := strconv.ParseFloat(cell, 64); err == nil {
				return x
			}
			return math.NaN() // an empty cell
		}
		stored := storedTable.New()
		for _, r := range records[1:] {
			stored.Add(r[0], r[1], r[2], r[3], r[4], number(r[5]), r[6], r[7])
		}
		return table.Of(stored), nil
	}}, nil
}
