package classifier

import (
	"context"

	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/internal/progress"
	"rnago/matrix"
)

// computeGram sets gram to the kernel between all pairs of positions.
func (s *dataset) computeGram(ctx context.Context, gram matrix.Dense, gamma float32) error {
	const blockRows = 384
	n := gram.Rows
	stage := progress.Begin(ctx, "Gram matrix", n)
	defer stage.End()
	return parallel.Blocks(ctx, n, blockRows, func(lo, hi int) {
		s.fillGram(gram, gamma, lo, hi)
		stage.Add(int64(hi - lo))
	})
}

// fillGram computes rows [lo, hi) from the diagonal on, and their mirror image.
func (s *dataset) fillGram(gram matrix.Dense, gamma float32, lo, hi int) {
	block := gram.Slice(lo, hi).Columns(lo, gram.Cols)
	kernel.MulNT(block, s.vectors.Slice(lo, hi), s.vectors.Slice(lo, gram.Cols))
	for i, square := range s.squares[lo:hi] {
		kernel.Radial(block.Row(i), s.squares[lo:], square, gamma)
	}
	mirror(gram, lo, hi)
}

// pickGram copies the Gram matrix of a sample out of the shared one, so that the solver's
// loops run over contiguous memory. Columns of out beyond the sample are padding.
//
// Reading the shared matrix is the main cost of training, so it reads only the upper triangle.
// With the positives first, most of that lies in the negatives' columns, which are neighbours.
func pickGram(out, shared matrix.Dense, positions []int32) {
	const blockRows = 16
	n := len(positions)
	for lo := 0; lo < n; lo += blockRows {
		hi := min(lo+blockRows, n)
		for i := lo; i < hi; i++ {
			from, to := shared.Row(int(positions[i])), out.Row(i)[lo:]
			for k, position := range positions[lo:] {
				to[k] = from[position]
			}
			clear(to[n-lo:])
		}
		mirror(out, lo, hi)
	}
}

// mirror completes columns [lo, hi) of a symmetric matrix, below the diagonal, from the same rows.
func mirror(m matrix.Dense, lo, hi int) {
	if hi < m.Rows {
		kernel.Transpose(m.Slice(hi, m.Rows).Columns(lo, hi), m.Slice(lo, hi).Columns(hi, m.Rows))
	}
}
