package lab

import (
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/polylab/core/bounds"
	"example.com/polylab/core/link"
	"example.com/polylab/core/table"
)

// ledgerRow is one claim of the paper, with the check that judges it.
type ledgerRow struct {
	// ID names the claim, as in "theorem-3.3". Rows are listed in the order of ledgerRows.
	ID string
	// Claim says in one line what the paper claims, and Measure what the two numbers are.
	Claim, Measure string
	Scale          ledgerScale
	// Link opens the experiment behind the row. If Table is not empty, the
	// study that makes that table is run, and Judge is given its whole result.
	Link, Table string
	// Model, instead of Table, names a bundled model whose test accuracy Judge is given.
	Model string
	Judge func(r table.Result) (ledgerFinding, error)
}

// ledgerScale says what kind of numbers a row has.
type ledgerScale string

const (
	ledgerPlain    ledgerScale = "plain"
	ledgerFraction ledgerScale = "fraction"
	// The samples that a theorem asks for can pass any float64, so a finding has their base-10 logarithm as Paper.
	ledgerSamples ledgerScale = "samples"
)

// spell writes the paper's number to seven digits, or nothing if it gives none.
func (s ledgerScale) spell(paper float64) string {
	switch {
	case math.IsNaN(paper):
		return ""
	case s == ledgerSamples:
		exponent := math.Floor(paper)
		return fmt.Sprintf("%.7ge%+.0f", math.Pow(10, paper-exponent), exponent)
	}
	return fmt.Sprintf("%.7g", paper)
}

// judgeSamples accepts a theorem's number of samples if no more were needed.
func judgeSamples(asked bounds.Size, needed float64) ledgerFinding {
	return ledgerFinding{asked.Log10, needed, ledgerVerdict(math.Log10(needed) <= asked.Log10, false)}
}

// ledgerFinding is the paper's number, ours, and what they come to.
type ledgerFinding struct {
	Paper, Ours float64
	Verdict     string
}

// ledgerVerdict words the outcome of checking a claim as printed and, where we
// have a correction, as corrected.
func ledgerVerdict(asPrinted, asCorrected bool) string {
	switch {
	case asPrinted:
		return "holds"
	case asCorrected:
		return "holds once corrected"
	}
	return "does not reproduce"
}

// ledgerRows lists the claims in the order of the paper.
func ledgerRows() []ledgerRow {
	return slices.Concat(ledgerRegressionRows(), ledgerStudentRows(), ledgerImageRows(), ledgerSpectrumRows())
}

func ledgerExperiment() Experiment {
	ids := []string{"all"}
	for _, row := range ledgerRows() {
		ids = append(ids, row.ID)
	}
	return Experiment{
		Name:    "ledger",
		Summary: "What does the paper say, and what do we measure?",
		Params:  []link.Param{link.Choice("rows", "the claims to check", ids...).List("all", len(ids))},
		Studies: []Study{
			{Name: "checks", Uses: []string{"rows"}, Tables: []string{"ledger"}, Plan: planLedger},
			{Name: "stored", Tables: []string{"stored"}, Plan: planStoredLedger},
		},
	}
}

func newLedgerTable(name string) *table.Table {
	return table.New(name, "id", "claim", "measure", "scale", "paper", "ours", "verdict", "link")
}

// planLedger checks the rows in turn, in one task, since each one's study uses every core.
func planLedger(v link.Values) (Plan, error) {
	wanted := v.Texts("rows")
	rows := slices.DeleteFunc(ledgerRows(), func(row ledgerRow) bool {
		return !slices.Contains(wanted, "all") && !slices.Contains(wanted, row.ID)
	})
	var needs []string
	var plans []Plan
	seconds, runs := 0.0, map[[2]string]bool{}
	for _, row := range rows {
		plan, err := row.plan()
		if err != nil {
			return Plan{}, err
		}
		needs, plans = append(needs, plan.Needs...), append(plans, plan)
		if !runs[row.run()] {
			seconds += plan.Seconds
		}
		runs[row.run()] = true
	}
	slices.Sort(needs)
	run := func(t *Task) (table.Result, error) { return runLedger(t, rows, plans) }
	return Plan{Needs: slices.Compact(needs), Tasks: 1, Seconds: seconds, Run: run}, nil
}

// run names what runs before the row's Judge. Rows may share a run.
func (row ledgerRow) run() [2]string { return [2]string{row.Link, row.Table} }

// plan checks the row's link, and plans what must run before its Judge, which may be nothing.
func (row ledgerRow) plan() (Plan, error) {
	if row.Table != "" {
		return planTable(row.Link, row.Table)
	}
	if _, _, err := Open(row.Link); err != nil || row.Model == "" {
		return Plan{}, err
	}
	return planLedgerAccuracy(row.Model), nil
}

func runLedger(t *Task, rows []ledgerRow, plans []Plan) (table.Result, error) {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	ledger := newLedgerTable("ledger")
	results := map[[2]string]table.Result{}
	for i, row := range rows {
		run := row.run()
		if _, ran := results[run]; !ran {
			result, err := Runner{Library: t.Library, Progress: func(done float64) {
				if t.Progress((float64(i)+done)/float64(len(rows))) != nil {
					stop()
				}
			}}.Run(ctx, plans[i])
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
