package dataset

// MNIST is the handwritten digits. Its numbers of shards are odd because it
// alternates between two populations of writers.
var MNIST = &Source{
	Name: "mnist", Title: "MNIST",
	Classes:   []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"},
	TrainSize: Size{Images: 60000, Shards: 15},
	TestSize:  Size{Images: 10000, Shards: 5},
	Form:      Symbol,
	Usual:     [2]float64{0.85, 1},
	Paper:     &Accuracies{Polynomial: 0.9594, CNN: 0.9903},
}

// Fashion is Fashion-MNIST, photographs of clothes that stand in for MNIST's digits.
var Fashion = &Source{
	Name: "fashion", Title: "Fashion-MNIST",
	Classes:   []string{"t-shirt", "trouser", "pullover", "dress", "coat", "sandal", "shirt", "sneaker", "bag", "ankle-boot"},
	TrainSize: Size{Images: 60000, Shards: 15},
	TestSize:  Size{Images: 10000, Shards: 5},
	Form:      Whole,
	Usual:     [2]float64{0.65, 0.95},
	Paper:     &Accuracies{Polynomial: 0.8711, CNN: 0.9080},
}

// The two splits of MNIST. To public.Images they stand for those of any data set.
var (
	Train = MNIST.Train()
	Test  = MNIST.Test()
)
