package dataset

// TrainingSet is what a bundled model learns from: the training images of a
// source, alone or with more. The model is tested on the source's test images.
type TrainingSet struct {
	Name   string
	Source *Source
	Form   Form
}

// WithPen is MNIST with synthetic drawings, which [PenSet] adds.
var WithPen = TrainingSet{"pen", MNIST, Pen}

// TrainingSets lists [WithPen], which suits the pad best, and then each of [Sources] alone.
func TrainingSets() []TrainingSet {
	sets := []TrainingSet{WithPen}
	for _, s := range Sources {
		sets = append(sets, TrainingSet{s.Name, s, s.Form})
	}
	return sets
}

// FindTrainingSet returns one of [TrainingSets] by name, and whether there is one.
func FindTrainingSet(name string) (TrainingSet, bool) {
	for _, t := range TrainingSets() {
		if t.Name == name {
			return t, true
		}
	}
	return TrainingSet{}, false
}

// From makes the set from its source's training images.
func (t TrainingSet) From(images Set, seed int) Set {
	if t == WithPen {
		return PenSet(images, seed)
	}
	return images
}
