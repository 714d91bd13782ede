package network

import (
	"iter"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/polylab/internal/linalg"
)

// Fit is a student at some point of its training.
type Fit struct {
	Network
	// Steps counts the updates so far.
	Steps int
	// Error is the loss on the training data. It is always finite.
	Error float64
	// Diverged says that the next step, or the start, overflowed.
	Diverged bool
}

// Training yields a student before its first step and after each one, until
// it can go no further. It never changes a network that it has yielded.
type Training = iter.Seq[Fit]

// Train follows a training until the loss is at most goal. If it gets stuck
// first, Train asks start for a new one, until so many steps are spent in all.
// It returns the best fit, and how many times it started again. Divergence
// ends it at once, since a new start would meet the same fate; so does a start
// that returns nil. If the first does, the fit has no network and a huge error.
func Train(start func() Training, goal float64, steps int) (best Fit, restarts int) {
	best.Error = overflow
	for ; ; restarts++ {
		training := start()
		if training == nil {
			return best, restarts
		}
		var fit Fit
		for fit = range training {
			if fit.Error <= goal || fit.Steps >= steps {
				break
			}
		}
		if restarts == 0 || fit.Error < best.Error {
			best = fit
		}
		if steps -= max(fit.Steps, patience); steps <= 0 || best.Error <= goal || fit.Diverged {
			return best, restarts
		}
	}
}

// patience is the number of steps in which [LevenbergMarquardt] must halve the loss.
const patience = 20

// LevenbergMarquardt trains by damped Gauss–Newton steps in their dual form,
//
//	−Jᵀ(JJᵀ + μI)⁻¹r,
//
// where r holds the residuals, so that it solves one equation for each sample
// however many weights there are. The damping μ falls after a step that lowers
// the loss; a step that does not is tried again with more. Training ends when
// twenty steps fail to halve the loss. With [Unit] norms the student must start
// at them, as a [Teacher] does.
func LevenbergMarquardt(student Network, data Data, norms Norms) Training {
	data = student.trainingData(data)
	norms.check(student)
	return func(yield func(Fit) bool) {
		fit, mu, j := begin(student, data), 0.01, new(jacobian)
		var losses []float64
		for moved := true; moved && yield(fit) && !fit.Diverged; {
			losses = append(losses, fit.Error)
			if fit.Steps >= patience && fit.Error > losses[fit.Steps-patience]/2 {
				return
			}
			fit, mu, moved = dampedStep(fit, j, data, norms, mu)
		}
	}
}

// dampedStep raises μ until a step lowers the loss, and returns the next fit
// with the μ to try from there.
func dampedStep(fit Fit, j *jacobian, data Data, norms Norms, mu float64) (_ Fit, nextMu float64, moved bool) {
	const tries = 30
	residual := j.linearize(fit.Network, data)
	gram := norms.gram(fit.Network, j)
	for range tries {
		if v, ok := solveDamped(gram, mu, residual); ok {
			next := norms.step(fit.Network, j, v)
			if loss := next.Loss(data); loss < fit.Error {
				return Fit{Network: next, Steps: fit.Steps + 1, Error: loss}, mu / 5, true
			}
		}
		mu *= 4
	}
	return fit, mu, false
}

// solveDamped returns (gram + μI)⁻¹r, unless rounding leaves that matrix indefinite.
func solveDamped(gram *mat.Dense, mu float64, r []float64) (v []float64, ok bool) {
	damped := view(gram).Clone()
	for i := range r {
		damped.Set(i, i, damped.At(i, i)+mu)
	}
	cholesky, ok := linalg.NewCholesky(damped)
	if ok {
		v = slices.Clone(r)
		cholesky.Solve(linalg.Column(v))
	}
	return v, ok
}

// GradientDescent trains by steps of −(rate/λ)·Jᵀr, a fixed multiple of the
// gradient. λ is the trace of JJᵀ at the start, which is at least its largest
// eigenvalue, so that a rate means the same at any width: while J changes
// little, any rate below 2 is stable. With [Unit] norms the student must start
// at them.
func GradientDescent(student Network, data Data, norms Norms, rate float64) Training {
	data = student.trainingData(data)
	norms.check(student)
	if !(rate > 0) {
		panic("network: the rate must be positive")
	}
	return func(yield func(Fit) bool) {
		fit, j := begin(student, data), new(jacobian)
		residual := j.linearize(fit.Network, data)
		trace := norms.gram(student, j).Trace()
		for yield(fit) && !fit.Diverged && trace > 0 {
			floats.Scale(rate/trace, residual)
			next := norms.step(fit.Network, j, residual)
			residual = j.linearize(next, data)
			if loss := meanSquare(residual); loss < overflow {
				fit = Fit{Network: next, Steps: fit.Steps + 1, Error: loss}
			} else {
				fit.Diverged = true
			}
		}
	}
}

// overflow is the loss beyond which training counts as diverged.
const overflow = 1e100

func begin(student Network, data Data) Fit {
	if loss := student.Loss(data); loss < overflow {
		return Fit{Network: student, Error: loss}
	}
	return Fit{Network: student, Error: overflow, Diverged: true}
}
