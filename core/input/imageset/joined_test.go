package imageset_test

import (
	"encoding/binary"
	"reflect"
	"slices"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/input/userfile"
)

func TestJoinedSetsAreHeldOnceAndComeOutTheSame(t *testing.T) {
	drawn := dataset.Handwritten(60)
	idx := func(contents []byte, shape ...int) []byte {
		header := []byte{0, 0, 8, byte(len(shape))}
		for _, n := range shape {
			header = binary.BigEndian.AppendUint32(header, uint32(n))
		}
		return append(header, contents...)
	}
	var files []userfile.File
	// Two of them begin with the same image.
	for name, set := range map[string]dataset.Set{"a": drawn.Slice(0, 30), "b": drawn.Slice(30, 60), "c": drawn.Slice(0, 10)} {
		files = append(files, userfile.InMemory(name+"-images", idx(set.Images, set.Len(), dataset.Side, dataset.Side)),
			userfile.InMemory(name+"-labels", idx(set.Labels, set.Len())))
	}
	want, err := imageset.Labelled(slices.Collect(imageset.Read(files, imageset.Options{Transpose: true})))
	if err != nil || want.Len() != 70 {
		t.Fatalf("got %d images and %v", want.Len(), err)
	}
	slices.Reverse(files)
	parts := slices.Collect(imageset.Read(files, imageset.Options{Transpose: true, Joined: true}))
	for _, part := range parts {
		if part.Set.Images != nil {
			t.Errorf("%s holds its images", part.File.Name)
		}
	}
	if got, err := imageset.Labelled(parts); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the joined set differs, with error %v", err)
	}
}
