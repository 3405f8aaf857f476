package classifier

import (
	"context"

	"rnago/internal/kernel"
	"rnago/internal/parallel"
	"rnago/internal/progress"
)

// fillGram computes the kernel between all pairs of positions.
func (s *space) fillGram(ctx context.Context, gram kernel.Matrix) error {
	const blockRows = 256
	stage := progress.Begin(ctx, "Gram matrix", gram.Rows)
	defer stage.End()
	return parallel.Blocks(ctx, gram.Rows, blockRows, func() func(lo, hi int) {
		return func(lo, hi int) {
			s.similarities(gram.Slice(lo, hi), s.vectors.Slice(lo, hi))
			stage.Add(int64(hi - lo))
		}
	})
}

// A sampleGram is the Gram matrix of one sample. It copies a row out of the shared matrix
// when the solver first asks for it, so that the solver's loops run over contiguous memory.
type sampleGram struct {
	shared    kernel.Matrix
	positions []int32
	width     int
	rows      [][]float32 // nil until used
	storage   []float32
	used      int
}

// reset starts on another sample, whose rows are padded to the given width.
func (g *sampleGram) reset(shared kernel.Matrix, positions []int32, width int) {
	g.shared, g.positions, g.width, g.used = shared, positions, width, 0
	g.rows = resize(g.rows, len(positions))
	clear(g.rows)
	g.storage = resize(g.storage, len(positions)*width)
}

func (g *sampleGram) row(i int) []float32 {
	if g.rows[i] == nil {
		row := g.storage[g.used : g.used+g.width]
		g.used += g.width
		gather(row, g.shared.Row(int(g.positions[i])), g.positions)
		clear(row[len(g.positions):])
		g.rows[i] = row
	}
	return g.rows[i]
}

func gather(dst, src []float32, indices []int32) {
	dst = dst[:len(indices)]
	for k, i := range indices {
		dst[k] = src[i]
	}
}

// resize returns a slice of length n with unspecified contents, reusing s if it is large enough.
func resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}
