package embedding

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/internal/progress"
	"rnago/matrix"
)

// A layer is one denoising autoencoder. For an example x and its masked copy x̃,
//
//	code = tanh(x̃·encoder + bias),   loss = ½ |[code 1]·decoderᵀ - x|²
type layer struct {
	input
	encoder, bias, decoder *parameter
	code, delta            matrix.Dense // a batch's codes with a last column of ones, and the loss's gradient in them
}

// An input holds a layer's examples, and computes the matrix products with the current batch.
type input interface {
	shape() (examples, width int)
	// load makes the examples the current batch. If random is not nil, it corrupts them for training.
	load(examples []int, noise float64, random *rand.Rand)
	// project sets to = x̃·encoder.
	project(ctx context.Context, to matrix.Dense, encoder *parameter) error
	// reconstruct sets delta to the loss's gradient in the code, and updates the decoder.
	reconstruct(ctx context.Context, delta, code matrix.Dense, decoder *parameter, update updater) error
	// updateEncoder updates the encoder, given the loss's gradient in x̃·encoder.
	updateEncoder(ctx context.Context, delta matrix.Dense, encoder *parameter, update updater) error
}

// A parameter is a matrix of weights with Adam's running moments.
type parameter struct{ weights, mean, square matrix.Dense }

func newParameter(rows, cols int) *parameter {
	all := paddedMatrix(3*rows, cols)
	return &parameter{all.Slice(0, rows), all.Slice(rows, 2*rows), all.Slice(2*rows, 3*rows)}
}

// An updater is given each row's gradient as soon as it is known, so that the first layer's is never stored.
// It is called concurrently for different rows.
type updater func(p *parameter, row int, gradient []float32)

func newLayer(in input, width, batch int, random *rand.Rand) *layer {
	_, inputs := in.shape()
	l := &layer{
		input: in, encoder: newParameter(inputs, width), bias: newParameter(1, width), decoder: newParameter(inputs, width+1),
		code: paddedMatrix(batch, width+1), delta: paddedMatrix(batch, width),
	}
	glorot := float32(math.Sqrt(6 / float64(inputs+width)))
	fillUniform(l.encoder.weights, glorot, random)
	for i := range inputs {
		copy(l.decoder.weights.Row(i), l.encoder.weights.Row(i))
	}
	for i := range batch {
		l.code.Row(i)[width] = 1
	}
	return l
}

func (l *layer) train(ctx context.Context, o DNGROptions, random *rand.Rand, stage progress.Stage) error {
	examples, _ := l.shape()
	steps := 0
	for range o.Epochs {
		for batch := range slices.Chunk(random.Perm(examples), o.Batch) {
			steps++
			adam := kernel.NewAdamStep(o.Rate, steps)
			l.load(batch, o.Noise, random)
			err := l.backpropagate(ctx, len(batch), func(p *parameter, row int, gradient []float32) {
				adam.Apply(p.weights.Row(row), p.mean.Row(row), p.square.Row(row), gradient)
			})
			if err != nil {
				return err
			}
			stage.Add(int64(len(batch)))
		}
	}
	return nil
}

// backpropagate hands update the gradient of the current batch's summed loss.
func (l *layer) backpropagate(ctx context.Context, examples int, update updater) error {
	code, delta := l.code.Slice(0, examples), l.delta.Slice(0, examples)
	if err := l.encode(ctx, code.Columns(0, delta.Cols)); err != nil {
		return err
	}
	if err := l.reconstruct(ctx, delta, code, l.decoder, update); err != nil {
		return err
	}
	biasGradient := make([]float32, delta.Cols)
	for i := range examples {
		row := delta.Row(i)
		for j, c := range code.Row(i)[:len(row)] {
			row[j] *= 1 - c*c
		}
		kernel.Axpy(1, row, biasGradient)
	}
	update(l.bias, 0, biasGradient)
	return l.updateEncoder(ctx, delta, l.encoder, update)
}

// encode writes the current batch's codes.
func (l *layer) encode(ctx context.Context, codes matrix.Dense) error {
	if err := l.project(ctx, codes, l.encoder); err != nil {
		return err
	}
	for i := range codes.Rows {
		row := codes.Row(i)
		kernel.Axpy(1, l.bias.weights.Row(0), row)
		kernel.Scale(2, row) // tanh x = 2σ(2x) - 1
		kernel.Sigmoid(row)
		for j, v := range row {
			row[j] = 2*v - 1
		}
	}
	return nil
}

func (l *layer) encodeAll(ctx context.Context) (matrix.Dense, error) {
	examples, _ := l.shape()
	codes, batch := kernel.NewMatrix(examples, l.delta.Cols), make([]int, 0, l.delta.Rows)
	for i := range examples {
		if batch = append(batch, i); len(batch) == cap(batch) || i == examples-1 {
			l.load(batch, 0, nil)
			if err := l.encode(ctx, codes.Slice(batch[0], i+1)); err != nil {
				return matrix.Dense{}, err
			}
			batch = batch[:0]
		}
	}
	return codes, nil
}

// mask returns what to multiply an input by: zero with probability noise, and otherwise what keeps its mean.
func mask(noise float64, random *rand.Rand) float32 {
	if noise > 0 && random.Float64() < noise {
		return 0
	}
	return float32(1 / (1 - noise))
}
