package imageset

import (
	"cmp"
	"sort"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/picture"
	"example.com/polylab/core/seeded"
)

// sampleSize is the number of images by which a file is judged.
const sampleSize = 500

// sampler draws evenly from a whole file, which may be sorted by class or be
// several files joined.
type sampler struct {
	draw func() float64
	rate float64
}

func newSampler(images int) sampler {
	return sampler{seeded.New(0).Float64, sampleSize / float64(max(images, 1))}
}

// takes reports whether the next image is in the sample.
func (s sampler) takes() bool { return s.draw() < s.rate }

// inking says how to make a file's 28×28 images light ink on black. With
// NoPaper they stay as they are.
type inking struct {
	polarity picture.Polarity
	tones    dataset.Tones
}

// greyBoard is the darkest background of light ink that does not count as black.
const greyBoard = 32

// findInking lets a sample of images vote, so that one which fills its frame
// goes the way of the others. Photographs have no paper, and stay as they are.
func findInking(sample dataset.Set) inking {
	if sample.Len() == 0 {
		return inking{}
	}
	votes := map[picture.Polarity][]picture.Paper{}
	for i := range sample.Len() {
		if paper := picture.FindPaper(sample.Image(i)); paper.Darkest < paper.Lightest {
			votes[paper.Polarity] = append(votes[paper.Polarity], paper)
		}
	}
	var sum float64
	for _, p := range sample.Images {
		sum += float64(p)
	}
	k := inking{tones: dataset.Tones{Ink: 1, Mean: float32(sum / 255 / float64(len(sample.Images)))}}
	dark, light, unclear := votes[picture.DarkInk], votes[picture.LightInk], len(votes[picture.NoPaper])
	level := func(p picture.Paper) int { return p.Level }
	switch {
	case len(dark) > unclear && 4*len(dark) > len(light):
		k.polarity, k.tones.Paper = picture.DarkInk, median(dark, level)
		k.tones.Ink = median(dark, func(p picture.Paper) int { return p.Darkest })
	case len(light) > unclear && median(light, level) >= greyBoard/255.0:
		k.polarity, k.tones.Paper = picture.LightInk, median(light, level)
		k.tones.Ink = median(light, func(p picture.Paper) int { return p.Lightest })
	}
	return k
}

// median returns the typical value of some grey, from 0 to 1.
func median(papers []picture.Paper, grey func(picture.Paper) int) float32 {
	sort.Slice(papers, func(i, j int) bool { return grey(papers[i]) < grey(papers[j]) })
	return float32(grey(papers[len(papers)/2])) / 255
}

// apply changes an image in place. Each has its own paper and strength of ink,
// so it comes out the same in whichever file it is found.
func (k inking) apply(image []uint8) {
	if k.polarity == picture.NoPaper {
		return
	}
	paper := picture.FindPaper(image)
	paper.Lift(image, cmp.Or(paper.Polarity, k.polarity))
}
