package imageset

import (
	"bytes"
	"cmp"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/seeded"
)

// heldOutOneIn is the number of a class's different images for each that is held out.
const heldOutOneIn = 5

// HoldOut shuffles a labelled set, and keeps a fifth of each class's different
// images, rounded down, out of training. An image that is repeated is on one
// side only, once for each label that it has.
//
// It takes no seed, so that whoever has the same files can test any model on
// images that it has not seen.
func HoldOut(set dataset.Set) (train, heldOut dataset.Set) {
	kept, out := split(set)
	return set.Pick(kept), set.Pick(out)
}

// HoldOutInPlace is [HoldOut] without a second copy of the images. It reorders those of set, which is then of no use.
func HoldOutInPlace(set dataset.Set) (train, heldOut dataset.Set) {
	kept, out := split(set)
	// at[i] is where image i now is, and holds[k] the image that is now at k.
	at, holds := indices(set), indices(set)
	var spare [dataset.Pixels]uint8
	for k, i := range slices.Concat(kept, out) {
		from := at[i]
		copy(spare[:], set.Image(k))
		copy(set.Image(k), set.Image(from))
		copy(set.Image(from), spare[:])
		set.Labels[k], set.Labels[from] = set.Labels[from], set.Labels[k]
		at[holds[k]], holds[from] = from, holds[k]
	}
	part := func(from, to int) dataset.Set {
		images := set.Images[from*dataset.Pixels : to*dataset.Pixels]
		return dataset.Set{Images: slices.Clip(images), Labels: slices.Clip(set.Labels[from:to]), Classes: set.Classes}
	}
	return part(0, len(kept)), part(len(kept), len(kept)+len(out))
}

func split(set dataset.Set) (kept, out []int) {
	order := seeded.New(0).Perm(set.Len())
	first, repeat := findRepeats(set, order)

	// Every fifth copy in a class is picked. An image's claim to be held out is
	// strongest if all its copies are, so a few repeats change the split little.
	copies, picked := make([]int, set.Len()), make([]int, set.Len())
	seen, different := make([]int, len(set.Classes)), make([]int, len(set.Classes))
	var images []int
	for _, i := range order {
		class := set.Labels[i]
		copies[first[i]]++
		if seen[class]++; seen[class]%heldOutOneIn == 0 {
			picked[first[i]]++
		}
		if first[i] == i {
			images = append(images, i)
			different[class]++
		}
	}
	slices.SortStableFunc(images, func(a, b int) int { return cmp.Compare(picked[b]*copies[a], picked[a]*copies[b]) })
	held := make([]bool, set.Len())
	for _, i := range images {
		if class := set.Labels[i]; different[class] >= heldOutOneIn {
			held[i] = true
			different[class] -= heldOutOneIn
		}
	}

	for _, i := range order {
		switch {
		case repeat[i]:
		case held[first[i]]:
			out = append(out, i)
		default:
			kept = append(kept, i)
		}
	}
	return kept, out
}

// Unseen returns the images of a labelled test set that are not in the
// training set, without repeats.
func Unseen(test, train dataset.Set) dataset.Set {
	known, order := byPixels(train, indices(train)), indices(test)
	_, repeat := findRepeats(test, order)
	return test.Pick(slices.DeleteFunc(order, func(i int) bool {
		_, seen := slices.BinarySearchFunc(known, test.Image(i), func(k int, image []uint8) int {
			return bytes.Compare(train.Image(k), image)
		})
		return seen || repeat[i]
	}))
}

// findRepeats returns, for each image, its first copy in some order, and
// whether an earlier copy has its label too.
func findRepeats(set dataset.Set, order []int) (first []int, repeat []bool) {
	first, repeat = make([]int, set.Len()), make([]bool, set.Len())
	var labels [dataset.MaxClasses]bool
	leader := -1
	for _, i := range byPixels(set, order) {
		if leader < 0 || !bytes.Equal(set.Image(i), set.Image(leader)) {
			leader = i
			clear(labels[:])
		}
		first[i], repeat[i] = leader, labels[set.Labels[i]]
		labels[set.Labels[i]] = true
	}
	return first, repeat
}

// byPixels sorts indices by their images, and keeps the order of equal ones.
func byPixels(set dataset.Set, order []int) []int {
	places := indices(set)
	slices.SortFunc(places, func(a, b int) int {
		return cmp.Or(bytes.Compare(set.Image(order[a]), set.Image(order[b])), cmp.Compare(a, b))
	})
	for k, place := range places {
		places[k] = order[place]
	}
	return places
}

func indices(set dataset.Set) []int {
	all := make([]int, set.Len())
	for i := range all {
		all[i] = i
	}
	return all
}
