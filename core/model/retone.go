package model

// Retone returns a classifier of light ink on black, made from one that learnt
// from other greys: it shows m the pixel x as paper + (ink − paper)·x. Its
// tensors are still those of m.
func Retone(m Classifier, paper, ink float32) Classifier {
	if paper == 0 && ink == 1 {
		return m
	}
	return retoned{m, paper, ink - paper}
}

type retoned struct {
	Classifier
	paper, contrast float32
}

func (r retoned) Scores(pixels []uint8) []float32 {
	shown := make([]uint8, len(pixels))
	for i, p := range pixels {
		shown[i] = uint8(255*r.paper + r.contrast*float32(p) + 0.5)
	}
	return r.Classifier.Scores(shown)
}

func (r retoned) Gradient(x, weights []float32) (scores, gradient []float32) {
	shown := make([]float32, len(x))
	for i, v := range x {
		shown[i] = r.paper + r.contrast*v
	}
	scores, gradient = r.Classifier.Gradient(shown, weights)
	for i := range gradient {
		gradient[i] *= r.contrast
	}
	return scores, gradient
}
