// Package ledger checks each of the paper's claims.
package ledger

import (
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/polylab/core/bounds"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/progress"
)

// claim is one claim of the paper, with the check that judges it.
type claim struct {
	// ID names the claim, as in "theorem-3.3". Rows are listed in the order of claims.
	ID string
	// Claim says in one line what the paper claims, and Measure what the two numbers are.
	Claim, Measure string
	Scale          scale
	// Link opens the experiment behind the row. If Table is not empty, the
	// study that makes that table is run, and Judge is given its whole result.
	Link, Table string
	// Model, instead of Table, names a bundled model whose test accuracy Judge is given.
	Model string
	Judge func(r table.Result) (finding, error)
}

// scale says what kind of numbers a row has.
type scale string

const (
	plain    scale = "plain"
	fraction scale = "fraction"
	// The samples that a theorem asks for can pass any float64, so a finding has their base-10 logarithm as Paper.
	samples scale = "samples"
)

// spell writes the paper's number to seven digits, or nothing if it gives none.
func (s scale) spell(paper float64) string {
	switch {
	case math.IsNaN(paper):
		return ""
	case s == samples:
		exponent := math.Floor(paper)
		return fmt.Sprintf("%.7ge%+.0f", math.Pow(10, paper-exponent), exponent)
	}
	return fmt.Sprintf("%.7g", paper)
}

// judgeSamples accepts a theorem's number of samples if no more were needed.
func judgeSamples(asked bounds.Size, needed float64) finding {
	return finding{asked.Log10, needed, verdict(math.Log10(needed) <= asked.Log10, false)}
}

// finding is the paper's number, ours, and what they come to.
type finding struct {
	Paper, Ours float64
	Verdict     string
}

// verdict words the outcome of checking a claim as printed and, where we
// have a correction, as corrected.
func verdict(asPrinted, asCorrected bool) string {
	switch {
	case asPrinted:
		return "holds"
	case asCorrected:
		return "holds once corrected"
	}
	return "does not reproduce"
}

// claims lists the claims in the order of the paper.
func claims() []claim {
	return slices.Concat(regressionClaims(), studentClaims(), imageRows(), spectrumClaims())
}

// Experiment returns the ledger, which checks the paper by running others of a catalogue.
func Experiment(all func() lab.Catalog) lab.Experiment {
	ids := []string{"all"}
	for _, row := range claims() {
		ids = append(ids, row.ID)
	}
	return lab.Experiment{
		Name:    "ledger",
		Summary: "What does the paper say, and what do we measure?",
		Params:  []link.Param{link.Choice("rows", "the claims to check", ids...).List("all", len(ids))},
		Studies: []lab.Study{
			{Name: "checks", Uses: []string{"rows"}, Tables: []table.Shape{ledgerTable}, Plan: func(v link.Values) (lab.Plan, error) { return planChecks(v, all()) }},
			{Name: "stored", Tables: []table.Shape{storedTable}, Plan: planStored},
		},
	}
}

var ledgerTable = table.Declare("ledger", "id", "claim", "measure", "scale", "paper", "ours", "verdict", "link")

var storedTable = ledgerTable.Named("stored")

// planChecks checks the rows in turn, in one task, since each one's study uses every core.
func planChecks(v link.Values, all lab.Catalog) (lab.Plan, error) {
	wanted := v.Texts("rows")
	rows := slices.DeleteFunc(claims(), func(row claim) bool {
		return !slices.Contains(wanted, "all") && !slices.Contains(wanted, row.ID)
	})
	var needs []string
	var plans []lab.Plan
	seconds, runs := 0.0, map[[2]string]bool{}
	for _, row := range rows {
		plan, err := row.plan(all)
		if err != nil {
			return lab.Plan{}, err
		}
		needs, plans = append(needs, plan.Needs...), append(plans, plan)
		if !runs[row.run()] {
			seconds += plan.Seconds
		}
		runs[row.run()] = true
	}
	slices.Sort(needs)
	run := func(t *lab.Task) (table.Result, error) { return check(t, rows, plans) }
	return lab.Plan{Needs: slices.Compact(needs), Tasks: 1, Seconds: seconds, Run: run}, nil
}

// run names what runs before the row's Judge. Rows may share a run.
func (row claim) run() [2]string { return [2]string{row.Link, row.Table} }

// plan checks the row's link, and plans what must run before its Judge, which may be nothing.
func (row claim) plan(all lab.Catalog) (lab.Plan, error) {
	if row.Table != "" {
		return all.PlanTable(row.Link, row.Table)
	}
	if _, _, err := all.Open(row.Link); err != nil || row.Model == "" {
		return lab.Plan{}, err
	}
	return planAccuracy(row.Model), nil
}

func check(t *lab.Task, rows []claim, plans []lab.Plan) (table.Result, error) {
	ledger := ledgerTable.New()
	results := map[[2]string]table.Result{}
	for i, row := range rows {
		run := row.run()
		if _, ran := results[run]; !ran {
			stage := progress.Func(t.Progress).Stage(float64(i)/float64(len(rows)), float64(i+1)/float64(len(rows)))
			result, err := lab.Runner{Library: t.Library, Progress: stage}.Run(context.Background(), plans[i])
			if err != nil {
				return table.Result{}, err
			}
			results[run] = result
		}
		found, err := row.Judge(results[run])
		if err != nil {
			return table.Result{}, err
		}
		ledger.Add(row.ID, row.Claim, row.Measure, string(row.Scale), row.Scale.spell(found.Paper), found.Ours, found.Verdict, row.Link)
	}
	return table.Of(ledger), nil
}
