package model

// Doubt is a reason to be unsure of an answer.
type Doubt int

// The reasons, from none to the gravest.
const (
	Sure     Doubt = iota
	Close          // a model's two highest scores are close
	Disagree       // the models name different classes
)

// The least lead over the runner-up that counts as clear. A regression aims at
// 1 for the true class and 0 for the rest. A network's scores are logarithms of
// odds, and e² is about 7 to 1.
const (
	clearRegressionLead = 0.15
	clearLogitLead      = 2
)

// Answer is one model's scores for one image.
type Answer struct {
	Model  Classifier
	Scores []float32
}

// Unsure says why the answers of one or more models for the same image should
// be doubted, or returns [Sure]. Classes are compared by name.
func Unsure(answers ...Answer) Doubt {
	doubt := Sure
	for _, a := range answers {
		if a.class() != answers[0].class() {
			return Disagree
		}
		if a.close() {
			doubt = Close
		}
	}
	return doubt
}

func (a Answer) class() string { return a.Model.Classes()[Best(a.Scores)] }

func (a Answer) close() bool {
	best := Best(a.Scores)
	lead := a.Scores[best] - a.Scores[Rival(a.Scores, best)]
	if a.Model.Degree() == 0 {
		return lead < clearLogitLead
	}
	return lead < clearRegressionLead
}
