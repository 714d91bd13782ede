//go:build !js

package yours_test

import (
	"fmt"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/model"
	"example.com/polylab/internal/labtest"
)

func TestYoursKeepsTheModelThatItMeasured(t *testing.T) {
	set := labtest.MNIST(t, dataset.Test, 2000).Slice(0, 200)
	var csv []byte
	for i, label := range set.Labels {
		csv = fmt.Append(csv, label)
		for _, pixel := range set.Image(i) {
			csv = fmt.Appendf(csv, ",%d", pixel)
		}
		csv = append(csv, '\n')
	}
	result, err := labtest.TryWith(t, "yours?kind=poly2", "training", map[string][]byte{link.LocalFiles: csv})
	if err != nil {
		t.Fatal(err)
	}
	_, heldOut := imageset.HoldOut(set)
	want := model.Accuracy(labtest.Trained(t, result, "yours-own-poly2"), heldOut)
	if got := result.Table("training").Numbers("accuracy")[0]; got != want || got < 0.5 {
		t.Errorf("the table says %v, and the kept model scores %v on the held-out images", got, want)
	}
}
