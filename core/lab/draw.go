package lab

func drawExperiment() Experiment {
	return Experiment{Name: "draw", Summary: "What do the models make of one image?"}
}
