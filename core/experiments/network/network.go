// Package network trains a small network on points in a square, and finds the polynomial that it has become.
package network

import (
	"slices"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/experiments/params"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
)

// Experiment returns the chapter's computation.
func Experiment() lab.Experiment {
	var patterns, features []string
	for _, p := range sandbox.Patterns {
		patterns = append(patterns, p.Name)
	}
	for _, f := range sandbox.Features {
		features = append(features, f.Name)
	}
	run := slices.Concat(sandbox.Founding, sandbox.Tunable, []string{"history", "steps", "degree"})
	return lab.Experiment{
		Name:    "network",
		Summary: "What is a network, and where is its polynomial?",
		Params: []link.Param{
			link.Choice("data", "a pattern of two classes, a surface to regress, the painted points, or your own table", append(patterns, sandbox.Painted, sandbox.Table)...),
			link.Text("points", "the painted points, three characters to each", ""),
			link.Text("columns", "the table's two inputs; by default its first two columns of numbers", "").Sequence("", 2).Within(link.LocalFiles),
			link.Text("target", "the table's column to predict; by default its last", "").Within(link.LocalFiles),
			link.Float("noise", "deviation by which a pattern's points, or a surface's heights, are moved", 0.02, 0, 0.5).At(0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5),
			link.Int("samples", "training points of a pattern", 400, 2, mostPoints).At(10, 20, 50, 100, 200, 400, 1000, 2000),
			link.Choice("features", "the network's inputs", features...).List("x1,x2", len(features)),
			link.Int("layers", "neurons in each hidden layer; 0 alone for none", 8, 0, sandbox.MostWidth).Sequence("8,8", sandbox.MostLayers),
			params.Activation("tanh", "poly:0,1", "poly:0,0,1", "poly:0,1,0.5"),
			link.Choice("loss", "what training lowers; regression always uses squares", "square", "cross-entropy"),
			link.Choice("optimizer", "AdamW, plain gradient descent, or that with a momentum of 0.9", "adam", "sgd", "momentum"),
			link.Float("rate", "learning rate", 0.02, 0, 10).At(0.0001, 0.001, 0.003, 0.01, 0.02, 0.03, 0.1, 0.3, 1, 3, 10),
			link.Int("batch", "points drawn for each step; all of them if there are no more", 100, 1, mostPoints).At(1, 2, 5, 10, 30, 100, 400, 2000),
			link.Choice("penalty", "a penalty on the weights' sizes or on their squares", "none", "l1", "l2"),
			link.Float("strength", "the penalty's factor", 0.001, 0, 10).At(0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 1),
			link.Text("history", "changes on the way, as STEP:WEIGHT:VALUE, or STEP:NAME:VALUE for what a setting was until then", "").Sequence("", 200),
			link.Int("steps", "training steps", 2000, 0, sandbox.MostSteps).At(0, 10, 30, 100, 300, 1000, 2000, 5000, 10000),
			link.Int("degree", "degree of the twin", 18, 1, sandbox.MostDegree),
			link.Choice("show", "whether the maps show the test points, and only the class", "test", "sharp").List("", 2),
			link.Float("weights", "the opening figure's w₁₁, w₁₂, b₁, a₁, w₂₁, w₂₂, b₂, a₂", 0, -3, 3).List("1,0.5,0.2,1,-0.5,1,0.3,-1", len(sandbox.Pair{})),
			link.Int("stage", "how far the opening figure has multiplied out", 1, 1, 4),
			link.Int("own_degree", "degree of the twin of your own network", 4, 1, sandbox.MostDegree),
			ownActivation(),
			link.Int("own_output", "which of its outputs is drawn", 1, 1, 100).Within(link.LocalNetwork),
			link.Seed(),
		},
		Studies: []lab.Study{
			{Name: "training", Uses: run, Tables: frameTables, Plan: planRun(frameTables)},
			{Name: "twin", Uses: run, Tables: twinTables, Plan: planRun(twinTables)},
			{Name: "widths", Uses: []string{"data", "points", "columns", "target", "noise", "samples", "seed"}, Tables: []table.Shape{widthsTable}, Plan: planWidths},
			{Name: "expansion", Uses: []string{"weights"}, Tables: []table.Shape{expansionTable}, Plan: planExpansion},
			{Name: "own", Uses: []string{"own_degree", "own_activation", "own_output"}, Tables: ownTables, Plan: planOwn},
		},
		Session: newSession,
	}
}
