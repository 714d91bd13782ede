package student

import "example.com/polylab/core/network"

// These estimates count operations, each at about the nanoseconds that it takes on one native core.

// predictSeconds estimates the time to draw a network and to run some samples through it.
func (s setting) predictSeconds(width, samples int) float64 {
	n, neurons, weights := float64(samples), float64(width*s.depth), float64(s.shape(width).Parameters())
	return 1e-9 * (15*weights + n*(4*neurons+0.1*weights))
}

// trialSeconds estimates the time to draw a teacher and to label its samples.
func (s setting) trialSeconds(samples int) float64 {
	return s.predictSeconds(s.teacherWidth, samples+testPoints)
}

// trainSeconds estimates the time of a student that uses every step, as one that never fits does.
func (s setting) trainSeconds(tr trainer, width, samples int) float64 {
	n, neurons, weights := float64(samples), float64(width*s.depth), float64(s.shape(width).Parameters())
	step := 4000 + 3*weights + n*(14*neurons+0.3*weights)
	if !tr.descend {
		// Levenberg–Marquardt also forms JJᵀ, factors it, and tries the step.
		step = 8000 + 1.3*step + n*n*(15+0.07*neurons+n/30)
	}
	if tr.norms == network.Unit {
		step *= 1.5
	}
	return 1e-9 * step * float64(tr.steps)
}

func (c cliff) seconds() (total float64) {
	for _, width := range c.widths {
		total += c.trialSeconds(c.sizes[len(c.sizes)-1])
		for _, n := range c.sizes {
			total += c.trainSeconds(c.trainer, width, n) + c.predictSeconds(width, testPoints)
		}
	}
	return total * float64(c.trials)
}

func (p pair) seconds() float64 {
	const cells = mapSide * mapSide
	frames := 1.0
	for step := 0; step < p.trainer.steps; step = nextFrame(step) {
		frames++
	}
	frame := 2*p.predictSeconds(p.width, cells+testPoints) + p.pause.Seconds()
	return p.trialSeconds(p.points+cells) + 2*p.trainSeconds(p.trainer, p.width, p.points+1) + frames*frame
}

// seconds estimates the time of one trial.
func (a adversary) seconds() float64 {
	total := a.trialSeconds(a.sizes[len(a.sizes)-1])
	for _, n := range a.sizes {
		leastSquares := 0.15e-9 * float64(n) * float64(a.width) * float64(min(n, a.width))
		total += leastSquares + a.predictSeconds(a.width, 2*n+testPoints)
	}
	return total
}
