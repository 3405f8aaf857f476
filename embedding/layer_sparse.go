package embedding

import (
	"context"
	"math"
	"math/rand/v2"

	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/matrix"
)

// shards is how many partial sums a batch has. It is fixed so that rounding does not depend on the number of cores.
const shards = 8

// inputNorm is the norm that each example is scaled to. With a much larger one, Adam's first steps saturate tanh.
const inputNorm = 12

// A sparseInput feeds the first layer. An example's loss covers its non-zeros and as many random draws among
// its other columns, so a batch costs in proportion to its entries. Weights that it does not touch are not updated.
//
// It works column by column, which reads each row of weights from memory once.
type sparseInput struct {
	all             *Sparse
	masked, targets Sparse // the batch, transposed: a row for each column of all
	entries         []entry
	taken           []bool // by column: the example at hand has it
	partial         [shards]matrix.Dense
}

type entry struct {
	column, example int32
	masked, target  float32
}

func newSparseInput(m *Sparse) *sparseInput { return &sparseInput{all: m, taken: make([]bool, m.Cols)} }

func (s *sparseInput) shape() (examples, width int) { return s.all.Rows, s.all.Cols }

func (s *sparseInput) load(examples []int, noise float64, random *rand.Rand) {
	s.entries = s.entries[:0]
	for i, example := range examples {
		columns, values := s.all.Row(example)
		first, scale := len(s.entries), float32(inputNorm/math.Sqrt(float64(kernel.Dot(values, values))+1e-12))
		for k, column := range columns {
			s.entries, s.taken[column] = append(s.entries, entry{column, int32(i), scale * values[k] * mask(noise, random), values[k]}), true
		}
		for k := 0; random != nil && k < len(columns); k++ {
			if column := random.IntN(s.all.Cols); !s.taken[column] {
				s.entries, s.taken[column] = append(s.entries, entry{column: int32(column), example: int32(i)}), true
			}
		}
		for _, e := range s.entries[first:] {
			s.taken[e.column] = false
		}
	}
	s.masked.refill(s.all.Cols, len(examples), func(add func(row, column int32, value float32)) {
		for _, e := range s.entries {
			if e.masked != 0 {
				add(e.column, e.example, e.masked)
			}
		}
	})
	s.targets.refill(s.all.Cols, len(examples), func(add func(row, column int32, value float32)) {
		for _, e := range s.entries {
			add(e.column, e.example, e.target)
		}
	})
}

func (s *sparseInput) project(ctx context.Context, to matrix.Dense, encoder *parameter) error {
	return s.sumShards(ctx, to, func(sum matrix.Dense, lo, hi int) {
		for column := lo; column < hi; column++ {
			examples, values := s.masked.Row(column)
			kernel.Scatter(kernel.Pick(sum, examples), values, encoder.weights.Row(column))
		}
	})
}

func (s *sparseInput) reconstruct(ctx context.Context, delta, code matrix.Dense, decoder *parameter, update updater) error {
	return s.sumShards(ctx, delta, func(sum matrix.Dense, lo, hi int) {
		residuals, gradient, only := kernel.NewMatrix(1, code.Rows), make([]float32, code.Cols), make([]int32, 1)
		for column := lo; column < hi; column++ {
			examples, targets := s.targets.Row(column)
			if len(examples) == 0 {
				continue
			}
			only[0] = int32(column)
			codes, residual := kernel.Pick(code, examples), residuals.Columns(0, len(examples))
			kernel.Dots(residual, kernel.Pick(decoder.weights, only), codes)
			kernel.Axpy(-1, targets, residual.Data)
			kernel.Scatter(kernel.Pick(sum, examples), residual.Data, decoder.weights.Row(column)[:sum.Cols])
			kernel.Gather(gradient, residual.Data, codes)
			update(decoder, column, gradient)
		}
	})
}

func (s *sparseInput) updateEncoder(ctx context.Context, delta matrix.Dense, encoder *parameter, update updater) error {
	return parallel.BlockWorkers(ctx, s.all.Cols, 256, func() func(lo, hi int) {
		gradient := make([]float32, delta.Cols)
		return func(lo, hi int) {
			for column := lo; column < hi; column++ {
				if examples, values := s.masked.Row(column); len(examples) > 0 {
					kernel.Gather(gradient, values, kernel.Pick(delta, examples))
					update(encoder, column, gradient)
				}
			}
		}
	})
}

// sumShards has add put each range of columns into a zero matrix of its own, and sets total to their sum.
func (s *sparseInput) sumShards(ctx context.Context, total matrix.Dense, add func(sum matrix.Dense, lo, hi int)) error {
	err := parallel.For(ctx, shards, func(i int) {
		if s.partial[i].Rows < total.Rows {
			s.partial[i] = paddedMatrix(total.Rows, total.Cols)
		}
		clear(s.partial[i].Data)
		add(s.partial[i], s.all.Cols*i/shards, s.all.Cols*(i+1)/shards)
	})
	if err != nil {
		return err
	}
	return parallel.For(ctx, total.Rows, func(row int) {
		clear(total.Row(row))
		for _, partial := range s.partial {
			kernel.Axpy(1, partial.Row(row), total.Row(row))
		}
	})
}
