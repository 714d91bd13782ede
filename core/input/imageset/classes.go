package imageset

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/internal/fault"
)

// maxClassBytes is the length of the longest name of a class.
const maxClassBytes = 100

// labeller collects labels by name.
type labeller struct {
	labels  []uint8
	classes []string
	index   map[string]uint8 // by spelling, and by classKey
}

// classKey is the same for names of one class. Case tells only single letters apart.
func classKey(name string) string {
	if utf8.RuneCountInString(name) == 1 {
		return name
	}
	return strings.ToLower(name)
}

// className spells 7, 7.0 and 7e0 alike, and gives "" for no label.
func className(label string) string {
	label = strings.TrimSpace(label)
	if n, ok := sheet.Whole(label); ok {
		return strconv.Itoa(n)
	}
	if slices.Contains([]string{"n/a", "#n/a", "nan", "null"}, strings.ToLower(label)) {
		return ""
	}
	return label
}

func (l *labeller) add(label string) error {
	class, known := l.index[label]
	if !known {
		name := strings.Clone(className(label))
		if class, known = l.index[classKey(name)]; !known {
			switch {
			case len(l.classes) == dataset.MaxClasses:
				return fault.Errorf("the label %q makes more classes than the limit of %d", sheet.Brief(name), dataset.MaxClasses)
			case len(name) > maxClassBytes:
				return fault.Errorf("the label %q is longer than the limit of %d bytes", sheet.Brief(name), maxClassBytes)
			case l.index == nil:
				l.index = map[string]uint8{}
			}
			class, l.classes = uint8(len(l.classes)), append(l.classes, name)
			l.index[classKey(name)] = class
		}
		l.index[strings.Clone(label)] = class
	}
	l.labels = append(l.labels, class)
	return nil
}

// apply returns the images with their labels, and the classes in order:
// numbers by value, then words.
func (l *labeller) apply(images []uint8) dataset.Set {
	if !slices.ContainsFunc(l.classes, func(name string) bool { return name != "" }) {
		return dataset.Set{Images: images}
	}
	value := func(name string) int {
		if n, err := strconv.Atoi(name); err == nil {
			return n
		}
		return math.MaxInt
	}
	classes := slices.SortedFunc(slices.Values(l.classes), func(a, b string) int {
		return cmp.Or(cmp.Compare(value(a), value(b)), cmp.Compare(a, b))
	})
	var place [dataset.MaxClasses]uint8
	for old, name := range l.classes {
		place[old] = uint8(slices.Index(classes, name))
	}
	for i, old := range l.labels {
		l.labels[i] = place[old]
	}
	return dataset.Set{Images: images, Labels: l.labels, Classes: classes}
}

// Labelled joins the images that have a label into one set to train on. The
// order in which the files are given changes nothing, so neither does it change
// which images [HoldOut] keeps out of training.
func Labelled(parts []Part) (dataset.Set, error) {
	parts = slices.SortedStableFunc(slices.Values(parts), func(a, b Part) int {
		return cmp.Or(bytes.Compare(a.first, b.first), bytes.Compare(a.Set.Images, b.Set.Images), bytes.Compare(a.Set.Labels, b.Set.Labels))
	})
	var sets []dataset.Set
	for _, part := range parts {
		if part.Set.Labels != nil {
			sets = append(sets, part.Set)
		}
	}
	var labels labeller
	for _, set := range sets {
		for _, label := range set.Labels {
			if name := set.Classes[label]; name != "" {
				if err := labels.add(name); err != nil {
					return dataset.Set{}, err
				}
			}
		}
	}
	switch count := len(labels.labels); {
	case count == 0:
		return dataset.Set{}, fault.Errorf("training needs images with labels: a folder for each class, a label column, a file of labels, or strokes with labels")
	case count > dataset.MaxImages:
		return dataset.Set{}, fault.Errorf("the files have %d images, and the limit is %d", count, dataset.MaxImages)
	case len(sets) == 1 && count == sets[0].Len():
		return sets[0], nil
	}
	images := make([]uint8, 0, len(labels.labels)*dataset.Pixels)
	for _, set := range sets {
		for i, label := range set.Labels {
			if set.Classes[label] != "" {
				images = append(images, set.Image(i)...)
			}
		}
	}
	return labels.apply(images), nil
}

// Match returns, for each class of a file, its index among a model's classes,
// or −1. Classes match by name. If the model's are all words and the file's all
// numbers, as with Fashion-MNIST, the numbers count the model's classes from 0.
func Match(file, model []string) []int {
	numbered := func(name string) bool { _, err := strconv.Atoi(name); return err == nil }
	byPlace := !slices.ContainsFunc(model, numbered) &&
		!slices.ContainsFunc(file, func(name string) bool { return name != "" && !numbered(name) })
	matches := make([]int, len(file))
	for i, name := range file {
		matches[i] = slices.IndexFunc(model, func(class string) bool { return classKey(class) == classKey(name) })
		if n, err := strconv.Atoi(name); byPlace && err == nil && n >= 0 && n < len(model) {
			matches[i] = n
		}
	}
	return matches
}
