//go:build !js

package yours_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/internal/labtest"
	"example.com/polylab/public"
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

func TestAStreamedSetIsScoredAndPreviewedAsAWholeOne(t *testing.T) {
	set := labtest.MNIST(t, dataset.Test, 2000).Slice(0, 1300)
	var idx []byte
	for _, n := range []int{0x803, set.Len(), dataset.Side, dataset.Side} {
		idx = binary.BigEndian.AppendUint32(idx, uint32(n))
	}
	result, err := labtest.TryWith(t, "yours?model=mnist-poly2", "answers", map[string][]byte{link.LocalFiles: append(idx, set.Images...)})
	if err != nil {
		t.Fatal(err)
	}
	file, err := public.Open("models/mnist-poly2")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	saved, err := modelfile.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for scores := range slices.Chunk(saved.Model.Scores(set.Images), 10) {
		want = append(want, fmt.Sprint(model.Best(scores)))
	}
	if !slices.Equal(result.Table("answers").Texts("prediction"), want) {
		t.Error("the answers are not the model's")
	}
	shown := result.Table("preview").Numbers("index")
	if len(shown) != 42 || shown[41] < 1200 {
		t.Fatalf("the preview has images %v", shown)
	}
	for k, i := range shown {
		if !bytes.Equal(result.Blobs["preview"][k*dataset.Pixels:][:dataset.Pixels], set.Image(int(i))) {
			t.Errorf("the preview of image %v shows another", i)
		}
	}
}
