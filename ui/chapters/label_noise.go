package chapters

import (
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
)

// These serve the chapters in which a teacher's labels can have noise.

func labelsAreNoisy(c figure.Context) bool { return c.Values.Float("noise") > 0 }

// noiseVariance returns the error of the noisy labels themselves, over the variance of the teacher's.
func noiseVariance(c figure.Context) float64 {
	return c.Values.Float("noise") * c.Values.Float("noise")
}

// noiseFloor returns a level at the noise's variance, unless that is lost in rounding.
func noiseFloor(c figure.Context) []chart.Mark {
	if noiseVariance(c) < 1e-30 {
		return nil
	}
	return []chart.Mark{{At: noiseVariance(c), Label: c.Say("floor"), Color: chart.Muted}}
}

// noiseCaveat returns what to add to a sentence if the labels have noise.
func noiseCaveat(c figure.Context) string {
	if !labelsAreNoisy(c) {
		return ""
	}
	return " " + c.Say("noisy", "floor", noiseVariance(c))
}
