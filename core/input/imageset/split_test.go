package imageset

import (
	"bytes"
	"slices"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/seeded"
)

// numbered returns images that hold their numbers, with those numbers modulo 3 as labels.
func numbered(numbers ...int) dataset.Set {
	set := dataset.Set{Images: make([]uint8, len(numbers)*dataset.Pixels), Classes: []string{"a", "b", "c"}}
	for i, n := range numbers {
		copy(set.Image(i), []uint8{uint8(n / 256), uint8(n)})
		set.Labels = append(set.Labels, uint8(n%3))
	}
	return set
}

func numbersOf(set dataset.Set) (numbers []int) {
	for i := range set.Len() {
		numbers = append(numbers, 256*int(set.Image(i)[0])+int(set.Image(i)[1]))
	}
	return numbers
}

// everyFifth is the split on which saved models depend.
func everyFifth(set dataset.Set) (kept, out []int) {
	var seen [3]int
	numbers := numbersOf(set)
	for _, i := range seeded.New(0).Perm(set.Len()) {
		if seen[set.Labels[i]]++; seen[set.Labels[i]]%5 == 0 {
			out = append(out, numbers[i])
		} else {
			kept = append(kept, numbers[i])
		}
	}
	return kept, out
}

func shared(a, b []int) int {
	return len(slices.DeleteFunc(slices.Clone(a), func(n int) bool { return !slices.Contains(b, n) }))
}

func TestTheSplitOfSavedModelsStays(t *testing.T) {
	numbers := seeded.New(1).Perm(503)
	kept, out := everyFifth(numbered(numbers...))
	train, heldOut := HoldOut(numbered(numbers...))
	if !slices.Equal(numbersOf(train), kept) || !slices.Equal(numbersOf(heldOut), out) {
		t.Error("without repeats, the split has changed")
	}
	set := numbered(append(numbers, 1, 2, 3, 4)...)
	kept, _ = everyFifth(set)
	if _, heldOut = HoldOut(set); shared(numbersOf(heldOut), kept) > 4 {
		t.Error("four repeats have dealt the whole set again")
	}
}

func TestNoImageIsOnBothSides(t *testing.T) {
	for seed := range 20 {
		random := seeded.New(seed)
		set := numbered(slices.Repeat(random.Perm(60), 1+seed)...)
		if seed%2 == 1 { // the same image under several labels
			for i := range set.Labels {
				set.Labels[i] = uint8(random.IntN(3))
			}
		}
		train, heldOut := HoldOut(set)
		different := len(slices.Compact(slices.Sorted(slices.Values(numbersOf(heldOut)))))
		if shared(numbersOf(train), numbersOf(heldOut)) > 0 || different < 10 || different > 12 {
			t.Errorf("seed %d: %v are held out from %v", seed, numbersOf(heldOut), numbersOf(train))
		}
		if seed%2 == 0 && (train.Len() != 48 || heldOut.Len() != 12) {
			t.Errorf("seed %d: %d and %d images", seed, train.Len(), heldOut.Len())
		}
	}
	if got := numbersOf(Unseen(numbered(9, 1, 7, 9, 300), numbered(300, 2, 1))); !slices.Equal(got, []int{9, 7}) {
		t.Errorf("unseen: %v", got)
	}
}

func TestFilesOfDarkInkJoinInTheOrderOfTheirStoredPixels(t *testing.T) {
	dark := retoned(dataset.Handwritten(2), 255, 0, 0)
	parts := []Part{readText(csvOf(dark.Slice(0, 1))), readText(csvOf(dark.Slice(1, 2)))}
	want := []string{"0", "1"}
	if bytes.Compare(dark.Image(0), dark.Image(1)) > 0 {
		slices.Reverse(want)
	}
	if set, err := Labelled(parts); err != nil || !slices.Equal(labelsOf(set), want) {
		t.Errorf("%v, %v", labelsOf(set), err)
	}
}

func TestNamesOfSources(t *testing.T) {
	for want, names := range map[[2]string][]string{
		{"shapes.monday.csv.gz", "shapes.monday"}: {"old/shapes.monday.csv.gz", "shapes.monday.csv.gz"},
		{"shapes.monday", "shapes.monday"}:        {"shapes.monday"},
		{"a.csv, b.jsonl", "a+1"}:                 {"b.jsonl", "a.csv"},
		{"a, b +2", "a+3"}:                        {"a", "b", "c", "d"},
	} {
		parts := []Part{{File: userfile.File{Name: "0-unlabelled.png"}}}
		for _, name := range names {
			parts = append(parts, Part{File: userfile.File{Name: name}, Set: numbered(1)})
		}
		if got := [2]string{Source(parts), Stem(parts)}; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
