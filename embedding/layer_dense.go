package embedding

import (
	"context"
	"math/rand/v2"

	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/matrix"
)

// denseBlock is how many rows or columns of a weight matrix a core takes at a time.
const denseBlock = 128

// A denseInput feeds a layer with the codes of the layer below.
type denseInput struct {
	all              matrix.Dense
	batch            []int
	masked, residual matrix.Dense
	gradient         matrix.Dense
}

func (d *denseInput) shape() (examples, width int) { return d.all.Rows, d.all.Cols }

func (d *denseInput) load(examples []int, noise float64, random *rand.Rand) {
	if d.batch = examples; d.masked.Rows != len(examples) {
		d.masked, d.residual = paddedMatrix(len(examples), d.all.Cols), paddedMatrix(len(examples), d.all.Cols)
	}
	for i, example := range examples {
		row := d.masked.Row(i)
		for j, v := range d.all.Row(example) {
			row[j] = v * mask(noise, random)
		}
	}
}

func (d *denseInput) project(ctx context.Context, to matrix.Dense, encoder *parameter) error {
	return multiply(ctx, to, d.masked, encoder.weights)
}

func (d *denseInput) reconstruct(ctx context.Context, delta, code matrix.Dense, decoder *parameter, update updater) error {
	err := parallel.Blocks(ctx, d.all.Cols, denseBlock, func(lo, hi int) {
		residual := d.residual.Columns(lo, hi)
		kernel.MulNT(residual, code, decoder.weights.Slice(lo, hi))
		for i, example := range d.batch {
			kernel.Axpy(-1, d.all.Row(example)[lo:hi], residual.Row(i))
		}
	})
	if err != nil {
		return err
	}
	if err := multiply(ctx, delta, d.residual, decoder.weights); err != nil {
		return err
	}
	return d.updateByProduct(ctx, decoder, d.residual, code, update)
}

func (d *denseInput) updateEncoder(ctx context.Context, delta matrix.Dense, encoder *parameter, update updater) error {
	return d.updateByProduct(ctx, encoder, d.masked, delta, update)
}

// multiply sets c to the leading columns of a·b.
func multiply(ctx context.Context, c, a, b matrix.Dense) error {
	return parallel.Blocks(ctx, c.Cols, denseBlock, func(lo, hi int) { kernel.MulNN(c.Columns(lo, hi), a, b.Columns(lo, hi)) })
}

// updateByProduct updates p with the gradient aᵀ·b.
func (d *denseInput) updateByProduct(ctx context.Context, p *parameter, a, b matrix.Dense, update updater) error {
	if d.gradient.Cols < b.Cols {
		d.gradient = paddedMatrix(a.Cols, b.Cols)
	}
	gradient := d.gradient.Columns(0, b.Cols)
	return parallel.Blocks(ctx, a.Cols, denseBlock, func(lo, hi int) {
		kernel.MulTN(gradient.Slice(lo, hi), a.Columns(lo, hi), b)
		for row := lo; row < hi; row++ {
			update(p, row, gradient.Row(row))
		}
	})
}
