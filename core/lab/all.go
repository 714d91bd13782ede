package lab

// All returns the experiments in the order of their chapters.
func All() []Experiment {
	return []Experiment{
		drawExperiment(),

		trainExperiment(),
		noiseExperiment(),

		descentExperiment(),
		studentExperiment(),

		approxExperiment(),
		tolsExperiment(),
		spectrumExperiment(),

		ledgerExperiment(),

		yoursExperiment(),
	}
}
