package embedding

import (
	"math"
	"slices"
	"testing"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// wantGradient compares a gradient with central differences of the loss in each weight.
func wantGradient(t *testing.T, weights, gradient matrix.Dense, loss func() float64) {
	t.Helper()
	const step = 1.0 / 1024
	for i := range weights.Rows {
		for j, w := range weights.Row(i) {
			weights.Row(i)[j] = w + step
			above := loss()
			weights.Row(i)[j] = w - step
			below := loss()
			weights.Row(i)[j] = w
			if got, want := float64(gradient.Row(i)[j]), (above-below)/(2*step); !(math.Abs(got-want) <= 1e-3*(0.1+math.Abs(want))) {
				t.Fatalf("gradient in weight %d,%d is %g, by differences %g", i, j, got, want)
			}
		}
	}
}

// A seenBatch is what a layer's loss is defined on: a row for each input and a column for each example.
type seenBatch struct{ masked, targets *Sparse }

// plainLoss is the loss in the documentation of layer, in float64.
func plainLoss(l *layer, batch seenBatch) (loss float64) {
	masked, width := dense(batch.masked), l.delta.Cols
	code := make([][]float64, batch.masked.Cols)
	for example := range code {
		for j := range width {
			sum := float64(l.bias.weights.Row(0)[j])
			for i := range batch.masked.Rows {
				sum += masked.At(i, example) * float64(l.encoder.weights.Row(i)[j])
			}
			code[example] = append(code[example], math.Tanh(sum))
		}
	}
	for i := range batch.targets.Rows {
		examples, targets := batch.targets.Row(i)
		for k, example := range examples {
			residual := float64(l.decoder.weights.Row(i)[width] - targets[k])
			for j, c := range code[example] {
				residual += c * float64(l.decoder.weights.Row(i)[j])
			}
			loss += residual * residual / 2
		}
	}
	return loss
}

func TestAutoencoderGradients(t *testing.T) {
	m, err := PPMI(t.Context(), planted(30), RestartOptions{Steps: 2, Continue: 0.5, Keep: 6})
	must(t, err)
	examples, random := []int{3, 0, 17, 8}, newRandom(1, 1)
	sparseIn, denseIn := newSparseInput(m), &denseInput{all: kernel.NewMatrix(20, denseBlock+3)}
	fillUniform(denseIn.all, 1, random)
	byInput := func(row func(example int) []float32) *Sparse {
		return collect(denseIn.all.Cols, len(examples), func(add func(row, column int32, value float32)) {
			for example := range examples {
				for i, v := range row(example) {
					add(int32(i), int32(example), v)
				}
			}
		})
	}
	for name, test := range map[string]struct {
		input
		batch func() seenBatch
	}{
		"sparse": {sparseIn, func() seenBatch { return seenBatch{&sparseIn.masked, &sparseIn.targets} }},
		"dense": {denseIn, func() seenBatch {
			return seenBatch{byInput(denseIn.masked.Row), byInput(func(i int) []float32 { return denseIn.all.Row(examples[i]) })}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLayer(test.input, 5, 6, random)
			gradients := map[*parameter]matrix.Dense{}
			for _, p := range []*parameter{l.encoder, l.bias, l.decoder} {
				fillUniform(p.weights, 0.3, random)
				gradients[p] = kernel.NewMatrix(p.weights.Rows, p.weights.Cols)
			}
			l.load(examples, 0.3, random)
			must(t, l.backpropagate(t.Context(), len(examples), func(p *parameter, row int, gradient []float32) {
				kernel.Axpy(1, gradient, gradients[p].Row(row))
			}))
			batch := test.batch()
			for p, gradient := range gradients {
				wantGradient(t, p.weights, gradient, func() float64 { return plainLoss(l, batch) })
			}
		})
	}
}

func TestSparseBatchHasAllEntriesAndSomeZeros(t *testing.T) {
	m, err := PPMI(t.Context(), planted(300), RestartOptions{Steps: 3, Continue: 0.5, Keep: 20})
	must(t, err)
	in := newSparseInput(m)
	in.load([]int{7}, 0.5, newRandom(1, 1))
	if !slices.Equal(dense(&in.targets).RawMatrix().Data, dense(m).RawRowView(7)) {
		t.Error("the targets are not the example")
	}
	if zeros, kept := len(in.targets.Values)-20, len(in.masked.Values); zeros < 15 || zeros > 20 || kept < 5 || kept > 15 {
		t.Errorf("%d zeros sampled and %d inputs unmasked, of 20", zeros, kept)
	}
}

// At a rate of 1, a step of a learner is the gradient of the log-likelihood.
func TestLearnersClimbTheLikelihood(t *testing.T) {
	outputs, labels := []int32{4, 5, 4}, []float32{1, 0, 0}
	sigmoid := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	table := kernel.NewMatrix(6, 19)
	for name, test := range map[string]struct {
		learn  learner
		inputs []int32
		input  func(i, j int) float64 // element j of input vector i
	}{
		"skip-gram": {
			skipGram("", nil, nil, softmax{maxOutputs: 3}, WalkOptions{Window: 1}).newLearner(table), []int32{0, 1},
			func(i, j int) float64 { return float64(table.Row(i)[j]) },
		},
		"hin2vec": {
			gatedLearner(table), []int32{0, 2, 1, 3},
			func(i, j int) float64 { return float64(table.Row(i)[j]) * sigmoid(float64(table.Row(2 + i)[j])) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			fillUniform(table, 0.5, newRandom(1, 1))
			before, change := slices.Clone(table.Data), kernel.NewMatrix(table.Rows, table.Cols)
			test.learn(&step{inputs: test.inputs, outputs: outputs, labels: labels, rate: 1})
			for k, old := range before {
				change.Data[k], table.Data[k] = table.Data[k]-old, old
			}
			wantGradient(t, table, change, func() (likelihood float64) {
				for i := range 2 {
					for k, output := range outputs {
						sum := 0.0
						for j, v := range table.Row(int(output)) {
							sum += test.input(i, j) * float64(v)
						}
						likelihood += math.Log(sigmoid(sum * float64(2*labels[k]-1)))
					}
				}
				return likelihood
			})
		})
	}
}
