package yours

import (
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/progress"
)

// scoredPart is a file with a model's scores for its images, of which it keeps only a sample.
type scoredPart struct {
	imageset.Part
	scores []float32
	sample sample
}

// sample holds every step-th image of those that it has seen.
type sample struct {
	images     [][]uint8
	step, seen int
}

// add copies what it keeps of images that are only lent.
func (s *sample) add(images []uint8, lent bool) {
	const most = 6 * previews
	s.step = max(s.step, 1)
	for image := range slices.Chunk(images, dataset.Pixels) {
		if s.seen%s.step == 0 {
			if lent {
				image = slices.Clone(image)
			}
			s.images = append(s.images, image)
		}
		if s.seen++; len(s.images) > most {
			for k := 0; k < len(s.images); k += 2 {
				s.images[k/2] = s.images[k]
			}
			s.images, s.step = s.images[:(len(s.images)+1)/2], 2*s.step
		}
	}
}

// near returns the last image that it holds up to the i-th, with its index.
func (s sample) near(i int) (int, []uint8) { return i - i%s.step, s.images[i/s.step] }

// scorer scores files one at a time, and a set's images as they are read, so that no set is ever held.
type scorer struct {
	saved modelfile.File
	// report hears how far the files have come, and pulse is told nothing new but may give a stop.
	report, pulse progress.Func
	scored        []scoredPart
	next          scoredPart
	err           error
}

func newScorer(saved modelfile.File, report progress.Func) *scorer {
	var done float64
	return &scorer{
		saved:  saved,
		report: func(fraction float64) error { done = fraction; return report.Tell(done) },
		pulse:  func(float64) error { return report.Tell(done) },
	}
}

func (s *scorer) score(images []uint8, tones dataset.Tones) {
	if s.err != nil {
		return
	}
	var scores []float32
	scores, s.err = assets.Score(s.saved.For(tones), dataset.Set{Images: images}, s.pulse)
	s.next.scores = append(s.next.scores, scores...)
}

// add ends a file, and scores those of its images that were not streamed.
func (s *scorer) add(part imageset.Part) {
	if part.Err == nil && part.Set.Len() > 0 {
		images := part.Seen(s.saved.Form()).Images
		s.score(images, part.Tones)
		s.next.sample.add(images, false)
	}
	s.next.Part = part
	s.scored, s.next = append(s.scored, s.next), scoredPart{}
}

func (s *scorer) read(files []userfile.File, options imageset.Options) (parts []imageset.Part, err error) {
	options.Stream = func(images []uint8, tones dataset.Tones) {
		s.score(images, tones)
		s.next.sample.add(images, true)
	}
	parts, s.scored = slices.Grow(parts, len(files)), slices.Grow(s.scored, len(files))
	for part := range imageset.Read(files, options) {
		if s.add(part); s.err != nil {
			return nil, s.err
		}
		parts = append(parts, part)
	}
	// A stop fails every file, and that must not be remembered.
	return parts, s.report.Tell(1)
}

// scoreFiles scores the visitor's files, or else the example. Pictures are slow to read, and are kept for the next model.
func scoreFiles(t *lab.Task, saved modelfile.File, options imageset.Options) ([]scoredPart, error) {
	options.Greys = saved.Origin.Greys
	s := newScorer(saved, t.Progress)
	read := func() ([]imageset.Part, error) {
		files, err := files(t.Library, s.report)
		if err != nil {
			return nil, err
		}
		return s.read(files, options)
	}
	parts, err := rememberParts(t.Library, options, read)
	streamed := func(p imageset.Part) bool { return p.Len() > p.Set.Len() }
	switch {
	case err != nil || len(s.scored) > 0:
		return s.scored, err
	case slices.ContainsFunc(parts, streamed):
		_, err = read()
		return s.scored, err
	case len(parts) == 0:
		parts = append(parts, example(options))
	}
	for k, part := range parts {
		if err := s.report(float64(k) / float64(len(parts))); err != nil {
			return nil, err
		}
		s.add(part)
	}
	return s.scored, s.err
}
