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
	"example.com/polylab/core/input/classname"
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
	if classname.Missing(label) {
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
	parts = slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return p.Set.Labels == nil })
	slices.SortStableFunc(parts, compareContents)
	var labels labeller
	all := 0
	for _, part := range parts {
		all += len(part.Set.Labels)
		for _, label := range part.Set.Labels {
			if name := part.Set.Classes[label]; name != "" {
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
	case len(parts) == 1 && count == parts[0].Set.Len():
		return parts[0].Set, nil
	}
	images := make([]uint8, 0, all*dataset.Pixels)
	for _, part := range parts {
		joined, err := part.appendImages(images)
		if err != nil {
			return dataset.Set{}, err
		}
		// Those with a label move up over those without.
		own := dataset.Set{Images: joined[len(images):]}
		for i, label := range part.Set.Labels {
			if part.Set.Classes[label] != "" {
				images = append(images, own.Image(i)...)
			}
		}
	}
	return labels.apply(images), nil
}

// compareContents orders parts by their images, and then by their labels.
func compareContents(a, b Part) int {
	if order := bytes.Compare(a.first, b.first); order != 0 {
		return order
	}
	x, _ := a.appendImages(nil) // joining them reports a fault
	y, _ := b.appendImages(nil)
	return cmp.Or(bytes.Compare(x, y), bytes.Compare(a.Set.Labels, b.Set.Labels))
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
