// Package chapters holds the view of each experiment.
package chapters

import "example.com/polylab/ui/figure"

// All returns the chapters, in the order of their experiments: the main path, and then the appendix.
func All() []figure.Chapter {
	all := []figure.Chapter{
		drawChapter(),
		networkChapter(),
		studentChapter(),
		collapseChapter(),
		descentChapter(),
		capacityChapter(),
		trainChapter(),
		noiseChapter(),
		yoursChapter(),
	}
	for _, c := range []figure.Chapter{approxChapter(), tolsChapter(), spectrumChapter(), ledgerChapter()} {
		c.Appendix = true
		all = append(all, c)
	}
	return all
}
