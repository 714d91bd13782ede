//nolint:unconvert // converting a product keeps Go from fusing it with a sum
package network

import (
	"math"

	"example.com/polylab/internal/kernel"
)

// Loss is a measure of how far outputs are from their targets, as a mean over the samples.
type Loss int

// The losses.
const (
	// Square is the sum over the outputs of (output − target)².
	Square Loss = iota
	// CrossEntropy is −Σ target·log softmax(outputs), where a sample's targets add up to 1.
	// A single output is the logit of one class of two, whose target is 1, against 0 for the other.
	CrossEntropy
)

// MeanLoss returns the loss of some outputs, of which a sample has width.
func MeanLoss[T Float](loss Loss, outputs, targets []T, width int) float64 {
	return lossAndSlope(loss, make([]T, len(outputs)), outputs, targets, width)
}

// lossAndSlope returns the mean loss, and sets slope to its gradient by the outputs.
func lossAndSlope[T Float](loss Loss, slope, outputs, targets []T, width int) float64 {
	if len(targets) != len(outputs) {
		panic("network: there must be a target for each output")
	}
	var sum float64
	factor := T(1)
	switch {
	case loss == Square:
		sum, factor = squares(slope, outputs, targets), 2
	case width == 1:
		sum = logistic(slope, outputs, targets)
	default:
		sum = softmax(slope, outputs, targets, width)
	}
	samples := len(outputs) / width
	kernel.Scale(factor/T(samples), slope)
	return sum / float64(samples)
}

// squares sets miss = outputs − targets, and returns the sum of its squares.
func squares[T Float](miss, outputs, targets []T) (sum float64) {
	for i, output := range outputs {
		miss[i] = output - targets[i]
		sum += float64(float64(miss[i]) * float64(miss[i]))
	}
	return sum
}

// logistic sets miss = sigmoid(outputs) − targets, and returns the summed cross-entropy.
func logistic[T Float](miss, outputs, targets []T) (sum float64) {
	for i, output := range outputs {
		miss[i] = T(math.Abs(float64(output)))
	}
	kernel.Decay(miss)
	logs := logSum{product: 1}
	for i, output := range outputs {
		term, top, total := miss[i], T(0), 1+float64(miss[i])
		if output > 0 {
			term, top = 1, output
		}
		logs.add(total)
		sum += float64(top - T(targets[i]*output))
		miss[i] = T(float64(term)/total) - targets[i]
	}
	return sum + logs.value()
}

// softmax sets miss = softmax(outputs) − targets, and returns the summed cross-entropy.
func softmax[T Float](miss, outputs, targets []T, width int) (sum float64) {
	for i := 0; i < len(outputs); i += width {
		row, top := outputs[i:i+width], outputs[i]
		for _, output := range row {
			if output > top {
				top = output
			}
		}
		for k, output := range row {
			miss[i+k] = top - output
			sum += float64(targets[i+k] * miss[i+k])
		}
	}
	kernel.Decay(miss)
	logs := logSum{product: 1}
	for i := 0; i < len(outputs); i += width {
		row, total := miss[i:i+width], 0.0
		for _, term := range row {
			total += float64(term)
		}
		logs.add(total)
		share := T(1 / total)
		for k, term := range row {
			row[k] = T(term*share) - targets[i+k]
		}
	}
	return sum + logs.value()
}

// logSum adds up the logarithms of numbers from 1 to 1e100 by multiplying them, which is quicker.
type logSum struct{ sum, product float64 }

func (l *logSum) add(x float64) {
	if l.product *= x; l.product > 1e200 {
		l.sum, l.product = l.value(), 1
	}
}

func (l *logSum) value() float64 { return l.sum + math.Log(l.product) }
