// Package chapters holds the view of each experiment.
package chapters

import "example.com/polylab/ui/figure"

// All returns the chapters, in the order of their experiments.
func All() []figure.Chapter {
	return []figure.Chapter{
		drawChapter(),

		networkChapter(),
		trainChapter(),
		noiseChapter(),

		descentChapter(),
		capacityChapter(),
		studentChapter(),
		collapseChapter(),

		approxChapter(),
		tolsChapter(),
		spectrumChapter(),

		ledgerChapter(),

		yoursChapter(),
	}
}
