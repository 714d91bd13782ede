package cnn

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/seeded"
)

// blobs returns n noisy images, in which class c has a bright square at a place of its own.
func blobs(rng *rand.Rand, n, classes int) dataset.Set {
	set := dataset.Set{Images: make([]uint8, n*dataset.Pixels)}
	for c := range classes {
		set.Classes = append(set.Classes, strconv.Itoa(c))
	}
	for i := range n {
		c, image := i%classes, set.Image(i)
		set.Labels = append(set.Labels, uint8(c))
		for p := range image {
			image[p] = uint8(rng.IntN(100))
			if p/dataset.Side/7*4+p%dataset.Side/7 == c%16 {
				image[p] += 150
			}
		}
	}
	return set
}

// definition computes the scores from the tensors, in float64, with no tricks.
func definition(tensors []model.Tensor, image []uint8) []float64 {
	var x []float64
	for _, p := range image {
		x = append(x, float64(p)/255)
	}
	for layer, side := range []int{28, 14} {
		w, b := tensors[2*layer], tensors[2*layer+1].Data
		in, out := w.Shape[2], w.Shape[3]
		y := make([]float64, side*side/4*out)
		for at := range side * side * out {
			i, j, k := at/out/side, at/out%side, at%out
			z := float64(b[k])
			for tap := range 25 * in {
				u, v, c := i+tap/in/5-2, j+tap/in%5-2, tap%in
				if 0 <= u && u < side && 0 <= v && v < side {
					z += x[(u*side+v)*in+c] * float64(w.Data[tap*out+k])
				}
			}
			pooled := &y[(i/2*side/2+j/2)*out+k]
			*pooled = max(*pooled, z)
		}
		x = y
	}
	for layer := 2; layer < 4; layer++ {
		w, b := tensors[2*layer].Data, tensors[2*layer+1].Data
		y := make([]float64, len(b))
		for j := range y {
			y[j] = float64(b[j])
			for k, v := range x {
				y[j] += max(0, v) * float64(w[k*len(b)+j])
			}
		}
		x = y
	}
	return x
}

func mustTrain(t *testing.T, set dataset.Set, options Options) *Model {
	t.Helper()
	m, err := Train(set, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestScoresFollowTheDefinition(t *testing.T) {
	set := blobs(seeded.New(1), 3, 3)
	m := mustTrain(t, set, Options{Epochs: 5})
	scores := m.Scores(set.Images)
	for i := range set.Len() {
		for c, want := range definition(m.Tensors(), set.Image(i)) {
			if got := float64(scores[3*i+c]); math.Abs(got-want) > 1e-4 {
				t.Errorf("image %d, class %d: got %v, want %v", i, c, got, want)
			}
		}
	}
}

// Each array is moved along its own gradient, and along that gradient with a
// random half of it cleared, far enough to change the loss by about 0.001.
func TestBackpropagationMatchesFiniteDifferences(t *testing.T) {
	rng := seeded.New(2)
	batch := blobs(rng, 7, 3)
	trainer := NewTrainer(batch.Classes, 1)
	if _, err := trainer.Step(batch, 0.01); err != nil {
		t.Fatal(err)
	}
	at, _ := trainer.forward(batch)
	trainer.backward(at)
	for i, p := range trainer.parameters {
		for _, keep := range []float64{1, 0.5} {
			direction, square := zeros(len(p.value)), 0.0
			for j, g := range p.gradient {
				if j == 0 || rng.Float64() < keep {
					direction[j] = g
					square += float64(g * g)
				}
			}
			h := min(1e-3/square, 1e-2/math.Sqrt(square))
			start := append([]float32(nil), p.value...)
			lossAt := func(h float64) float64 {
				defer copy(p.value, start)
				for j, d := range direction {
					p.value[j] += float32(h) * d
				}
				_, loss := trainer.forward(batch)
				return loss
			}
			if slope := (lossAt(h) - lossAt(-h)) / (2 * h); !(math.Abs(slope/square-1) < 0.02) {
				t.Errorf("parameter %d: slope %v, but the gradient gives %v", i, slope, square)
			}
		}
	}
}

func TestFoldingKeepsTheScores(t *testing.T) {
	batch := blobs(seeded.New(3), 4, 2)
	trainer := NewTrainer(batch.Classes, 1)
	for _, n := range trainer.norms {
		n.logGamma.value[1], n.beta.value[2] = 0.5, -0.3
	}
	at, _ := trainer.forward(batch)
	for i, got := range trainer.Model().Scores(batch.Images) {
		if want := at.scores.Data[i]; math.Abs(float64(got-want)) > 1e-4 {
			t.Errorf("score %d: got %v, want %v", i, got, want)
		}
	}
}

func TestLearnsFromAHandful(t *testing.T) {
	rng := seeded.New(4)
	m := mustTrain(t, blobs(rng, 3, 3), Options{Seed: 1})
	if accuracy := model.Accuracy(m, blobs(rng, 30, 3)); accuracy < 1 {
		t.Errorf("accuracy %v", accuracy)
	}
}

func TestOnlyTheSeedMatters(t *testing.T) {
	set := blobs(seeded.New(5), 23, dataset.MaxClasses)
	on := func(cores, seed int) []model.Tensor {
		if runtime.GOARCH != "wasm" {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		}
		return mustTrain(t, set, Options{Seed: seed, Epochs: 2}).Tensors()
	}
	first := on(1, 1)
	if !reflect.DeepEqual(first, on(4, 1)) {
		t.Error("the weights depend on the number of cores")
	}
	if reflect.DeepEqual(first, on(1, 2)) {
		t.Error("the weights do not depend on the seed")
	}
}

func TestBlankImagesGiveFiniteScores(t *testing.T) {
	set := blobs(seeded.New(6), 2, 2)
	drawn := append([]uint8(nil), set.Image(0)...)
	clear(set.Images)
	for _, s := range mustTrain(t, set, Options{Epochs: 20}).Scores(drawn) {
		if s-s != 0 {
			t.Errorf("score %v", s)
		}
	}
}

func TestDivergenceIsAnError(t *testing.T) {
	batch := blobs(seeded.New(7), 2, 2)
	trainer := NewTrainer(batch.Classes, 1)
	for range 10 {
		if _, err := trainer.Step(batch, 1e20); err != nil {
			return
		}
	}
	t.Error("no error")
}

func TestWatcherSeesModelsAndStopsTheRun(t *testing.T) {
	set, stop := blobs(seeded.New(8), 2, 2), errors.New("stop")
	var seen []model.Classifier
	var first []float32
	_, err := Train(set, Options{Epochs: 8}, func(done float64, current func() model.Classifier) error {
		seen = append(seen, current())
		if first == nil {
			first = seen[0].Scores(set.Images)
		}
		if done >= 0.5 {
			return stop
		}
		return nil
	})
	if !errors.Is(err, stop) || len(seen) != 4 {
		t.Fatalf("%v after %d steps", err, len(seen))
	}
	if !reflect.DeepEqual(first, seen[0].Scores(set.Images)) || reflect.DeepEqual(first, seen[3].Scores(set.Images)) {
		t.Error("a model should be a copy of the network at its step")
	}
}

func TestTrainRefuses(t *testing.T) {
	unlabelled := blobs(seeded.New(9), 2, 2)
	unlabelled.Labels = nil
	for want, set := range map[string]dataset.Set{
		"labels":      unlabelled,
		"with labels": {Images: unlabelled.Images, Labels: []uint8{0}, Classes: unlabelled.Classes},
		"256 classes": blobs(seeded.New(9), 2, dataset.MaxClasses+1),
		"images":      {Classes: unlabelled.Classes},
		"2 classes":   blobs(seeded.New(9), 2, 1),
	} {
		if _, err := Train(set, Options{}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFeatureMapsArePlanes(t *testing.T) {
	net := newNetwork(2)
	net.stages[0].weight[12*channels1+3] = 1 // channel 3 copies the image
	image := make([]uint8, dataset.Pixels)
	image[4*dataset.Side+10] = 255
	maps := newModel([]string{"a", "b"}, net).FeatureMaps(image)
	want := zeros(channels1 * 14 * 14)
	want[(3*14+2)*14+5] = 1
	if !reflect.DeepEqual(maps[0].Data, want) || !reflect.DeepEqual(maps[1].Shape, []int{32, 7, 7}) {
		t.Error("the maps are not indexed by channel, row and column")
	}
}

func BenchmarkScores(b *testing.B) {
	set := blobs(seeded.New(1), 100, 10)
	m := NewTrainer(set.Classes, 1).Model()
	for b.Loop() {
		m.Scores(set.Images)
	}
}

func BenchmarkGradient(b *testing.B) {
	set := blobs(seeded.New(1), 1, 10)
	m, x := NewTrainer(set.Classes, 1).Model(), dataset.Unit(set.Images)
	for b.Loop() {
		m.Gradient(x, x[:10])
	}
}

// BenchmarkEpoch shows how time and memory grow with the number of images.
func BenchmarkEpoch(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		set := blobs(seeded.New(1), n, 10)
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Train(set, Options{Epochs: 1}, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
