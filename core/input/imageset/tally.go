package imageset

import (
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
)

// Tally is a confusion matrix between a user's labels, which can be anything,
// and a model's classes.
type Tally struct {
	// Rows starts with one row for each of the model's classes. Rows for labels
	// that the model does not know follow.
	Rows    []TallyRow
	classes []string
}

// TallyRow counts the answers given to the images with one label.
type TallyRow struct {
	Label           string
	Answers         []int // by the model's class
	Images, Correct int
}

// NewTally returns an empty tally for a model's classes.
func NewTally(classes []string) *Tally {
	t := &Tally{classes: classes}
	for _, class := range classes {
		t.Rows = append(t.Rows, TallyRow{Label: class, Answers: make([]int, len(classes))})
	}
	return t
}

// Add counts the labelled images of a set, given the model's scores for the
// set. It returns how many of them were right, and how many there were.
func (t *Tally) Add(set dataset.Set, scores []float32) (correct, images int) {
	rows, n := Match(set.Classes, t.classes), len(t.classes)
	for i, label := range set.Labels {
		name := set.Classes[label]
		if name == "" {
			continue
		}
		if rows[label] < 0 {
			rows[label] = t.unknown(name)
		}
		row, answer := &t.Rows[rows[label]], model.Best(scores[i*n:(i+1)*n])
		row.Answers[answer]++
		row.Images, images = row.Images+1, images+1
		if answer == rows[label] {
			row.Correct, correct = row.Correct+1, correct+1
		}
	}
	return correct, images
}

// unknown returns the row of a label that the model does not have.
func (t *Tally) unknown(label string) int {
	if i := slices.IndexFunc(t.Rows, func(row TallyRow) bool { return row.Label == label }); i >= 0 {
		return i
	}
	t.Rows = append(t.Rows, TallyRow{Label: label, Answers: make([]int, len(t.classes))})
	return len(t.Rows) - 1
}

// Untested names the model's classes of which there was no image.
func (t *Tally) Untested() (classes []string) {
	for _, row := range t.Rows {
		if row.Images == 0 {
			classes = append(classes, row.Label)
		}
	}
	return classes
}

// Total sums the rows.
func (t *Tally) Total() (correct, images int) {
	for _, row := range t.Rows {
		correct, images = correct+row.Correct, images+row.Images
	}
	return correct, images
}
