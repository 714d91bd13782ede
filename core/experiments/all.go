// Package experiments lists the chapters' computations, each of which is a
// package below it. docs/experiments.md shows how to add one.
package experiments

import (
	"example.com/polylab/core/experiments/approx"
	"example.com/polylab/core/experiments/capacity"
	"example.com/polylab/core/experiments/collapse"
	"example.com/polylab/core/experiments/descent"
	"example.com/polylab/core/experiments/draw"
	"example.com/polylab/core/experiments/ledger"
	"example.com/polylab/core/experiments/network"
	"example.com/polylab/core/experiments/noise"
	"example.com/polylab/core/experiments/spectrum"
	"example.com/polylab/core/experiments/student"
	"example.com/polylab/core/experiments/tols"
	"example.com/polylab/core/experiments/train"
	"example.com/polylab/core/experiments/yours"
	"example.com/polylab/core/lab"
)

// All returns the experiments in the order of their chapters.
func All() lab.Catalog {
	return lab.Catalog{
		draw.Experiment(),
		network.Experiment(),
		student.Experiment(),
		collapse.Experiment(),
		descent.Experiment(),
		capacity.Experiment(),
		train.Experiment(),
		noise.Experiment(),
		yours.Experiment(),
		approx.Experiment(),
		tols.Experiment(),
		spectrum.Experiment(),
		ledger.Experiment(All),
	}
}
