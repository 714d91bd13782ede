//go:build js && wasm

package main

import (
	"log"

	"example.com/polylab/core/cnn"
	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/network"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/core/seeded"
	"example.com/polylab/core/zoo"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// prepare sets up the work of a name. Only some have a size, in images.
func prepare(name string, images int) work {
	switch name {
	case "gemm":
		return gemm[float32]()
	case "gemm64":
		return gemm[float64]()
	case "gram":
		return gram()
	case "cholesky":
		return cholesky()
	case "classify":
		return classify(images)
	case "descend":
		return descend()
	case "dense-small":
		return denseStep([]int{2, 8, 8, 1}, network.Tanh{}, 10)
	case "dense-wide":
		return denseStep([]int{30, 1024, 10}, network.ReLU{}, 300)
	case "recipe":
		return recipe()
	default:
		return train(name, images)
	}
}

func mnist(n int) dataset.Set { return must(dataset.MNIST.Train().Read(n, open)) }

func random[T kernel.Float](seed, rows, cols int) kernel.Matrix[T] {
	m, rng := kernel.New[T](rows, cols), seeded.New(seed)
	for i := range m.Data {
		m.Data[i] = T(rng.NormFloat64())
	}
	return m
}

func tensor[T kernel.Float | uint8](name string, data []T, shape ...int) model.Tensor {
	t := model.Tensor{Name: name, Shape: shape, Data: make([]float32, len(data))}
	for i, v := range data {
		t.Data[i] = float32(v)
	}
	return t
}

func imageTensor(set dataset.Set) model.Tensor {
	t := tensor("images", set.Images, set.Len(), dataset.Side, dataset.Side, 1)
	kernel.Scale(1.0/255, t.Data)
	return t
}

func gemm[T kernel.Float]() work {
	const n = 512
	a, b, c := random[T](1, n, n), random[T](2, n, n), kernel.New[T](n, n)
	run := func() { kernel.Gemm(1, a, b, 0, c) }
	return work{run: run, operations: 2 * n * n * n, tensors: func() []model.Tensor {
		run()
		return []model.Tensor{tensor("a", a.Data, n, n), tensor("b", b.Data, n, n), tensor("product", c.Data, n, n)}
	}}
}

// gram is the Gram matrix of a batch of poly4's terms.
func gram() work {
	const images, terms = 512, 8960
	a, c := random[float32](1, images, terms), kernel.New[float32](images, images)
	return work{run: func() { kernel.GramRounded(a, c) }, operations: images * images * terms}
}

// cholesky factors a matrix of the size of a batch of the paper's recipe.
func cholesky() work {
	const n = 1000
	a := linalg.New(n, n)
	kernel.Gram(1, random[float64](1, n, 2*n), 0, a)
	return work{operations: n * n * n / 3.0, run: func() {
		if _, ok := linalg.NewCholesky(a); !ok {
			log.Fatal("the Cholesky factorization failed")
		}
	}}
}

func classify(n int) work {
	id := zoo.ID{Data: dataset.MNIST.Name, Kind: cnn.Name}
	net, set := must(modelfile.Read(must(open(id.Asset())))).Model, mnist(n)
	return work{run: func() { net.Scores(set.Images) }, tensors: func() []model.Tensor {
		return append(net.Tensors(), imageTensor(set), tensor("scores", net.Scores(set.Images), n, len(set.Classes)))
	}}
}

// descend takes steps on one batch. Peers match the untrained network's scores
// or, if they have batch normalization, the losses of the first three steps.
func descend() work {
	const rate = 0.01
	set := mnist(100)
	trainer := cnn.NewTrainer(set.Classes, 1)
	return work{run: func() { must(trainer.Step(set, rate)) }, tensors: func() []model.Tensor {
		fresh, losses := cnn.NewTrainer(set.Classes, 1), make([]float64, 3)
		net := fresh.Model()
		for i := range losses {
			losses[i] = must(fresh.Step(set, rate))
		}
		return append(net.Tensors(), imageTensor(set), tensor("labels", set.Labels, set.Len()), tensor("rate", []float32{rate}),
			tensor("scores", net.Scores(set.Images), set.Len(), len(set.Classes)), tensor("losses", losses, len(losses)))
	}}
}

// recipe gives peers the first batch's features in both layouts, ready to multiply.
func recipe() work {
	set, r := mnist(dataset.MNIST.Train().Len()), pixelreg.PaperRecipe()
	return work{run: func() { must(r.Train(set, nil)) }, tensors: func() []model.Tensor {
		batch, features := set.Pick(r.Batch(0, set.Len())), pixelreg.Features(r.Filter)
		f := kernel.New[float32](r.Size, len(features))
		for i := range f.Rows {
			for j, feature := range features {
				f.Set(i, j, float32(feature.Of(batch.Image(i))))
			}
		}
		return []model.Tensor{
			tensor("a", f.Data, f.Rows, f.Cols), tensor("b", f.T().Clone().Data, f.Cols, f.Rows),
			tensor("gram", kernel.WindowGram(batch.Images, dataset.Side, r.Filter-1).Data, r.Size, r.Size),
		}
	}}
}
