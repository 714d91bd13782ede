package dataset

import (
	"strings"

	"example.com/polylab/internal/fault"
)

// Sources lists the bundled data sets. The first is the default.
var Sources = []*Source{
	MNIST,
	Fashion,
}

// Source declares a bundled data set.
type Source struct {
	// Name, a lower-case word, stands for it in links, commands and the names of files. Title is for English prose.
	Name, Title         string
	Classes             []string
	TrainSize, TestSize Size
	Form                Form
	// Usual is the range of test accuracies that a chart shows at least.
	Usual [2]float64
	// Paper is its row of the paper's Table 1, or nil.
	Paper *Accuracies
}

// Accuracies are those of the paper's two models on some test images.
type Accuracies struct{ Polynomial, CNN float64 }

// Train returns the training images' split.
func (s *Source) Train() Split { return Split{s, "train", s.TrainSize} }

// Test returns the test images' split.
func (s *Source) Test() Split { return Split{s, "test", s.TestSize} }

// Find returns one of [Sources] by name.
func Find(name string) (*Source, error) {
	for _, s := range Sources {
		if s.Name == name {
			return s, nil
		}
	}
	return nil, fault.Errorf("there is no data set %.40q; there are %s", name, strings.Join(Names(), ", "))
}

// Named is [Find] for a name that has been checked, as a link's has. It panics at any other.
func Named(name string) *Source {
	s, err := Find(name)
	if err != nil {
		panic(err)
	}
	return s
}

// Names names the [Sources].
func Names() (names []string) {
	for _, s := range Sources {
		names = append(names, s.Name)
	}
	return names
}

// InPaper lists the sources that the paper reports on.
func InPaper() (sources []*Source) {
	for _, s := range Sources {
		if s.Paper != nil {
			sources = append(sources, s)
		}
	}
	return sources
}

// Largest returns the most training images, and the most test images, that any source has.
func Largest() (train, test int) {
	for _, s := range Sources {
		train, test = max(train, s.TrainSize.Images), max(test, s.TestSize.Images)
	}
	return train, test
}
