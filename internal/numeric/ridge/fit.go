package ridge

import (
	"context"
	"errors"
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
)

// Fit appends a regression for each term; positives[term] lists the rows of vectors that have it.
// With Φ the centred kernel between rows and landmarks and K that among landmarks, it solves
//
//	(ΦᵀΦ + penalty·K + jitter·I) w = Φᵀy.
func (r *Regressions) Fit(ctx context.Context, vectors kernel.Matrix, positives [][]int32, penalty float32) error {
	const blockRows = 256
	n, m := vectors.Rows, len(r.Rows)
	phi, mean := kernel.NewMatrix(n, m), make([]float32, m)
	if err := parallel.Blocks(ctx, n, blockRows, func(lo, hi int) { r.similarities(phi.Slice(lo, hi), vectors.Slice(lo, hi)) }); err != nil {
		return err
	}
	for i := range n {
		kernel.Axpy(1/float32(n), phi.Row(i), mean)
	}
	for i := range n {
		kernel.Axpy(-1, mean, phi.Row(i))
	}

	landmarks := r.Landmarks.Matrix()
	system := kernel.NewMatrix(m, m) // only its lower triangle is right
	err := parallel.Blocks(ctx, m, blockRows, func(lo, hi int) {
		among := kernel.NewMatrix(hi-lo, m)
		r.similarities(among, landmarks.Slice(lo, hi))
		kernel.MulTN(system.Slice(lo, hi).Columns(0, hi), phi.Columns(lo, hi), phi.Columns(0, hi))
		for j := lo; j < hi; j++ {
			kernel.Axpy(penalty, among.Row(j-lo), system.Row(j))
			kernel.Axpy(penalty, r.Means, system.Row(j))
		}
	})
	if err != nil {
		return err
	}
	if system, err = factorize(system); err != nil {
		return err
	}

	weights := kernel.NewMatrix(len(positives), m)
	err = parallel.Blocks(ctx, len(positives), blockRows, func(lo, hi int) {
		for term := lo; term < hi; term++ {
			for _, row := range positives[term] {
				kernel.Axpy(1, phi.Row(int(row)), weights.Row(term))
			}
		}
		halfway := kernel.NewMatrix(hi-lo, m)
		kernel.MulNT(halfway, weights.Slice(lo, hi), system)
		kernel.MulNN(weights.Slice(lo, hi), halfway, system)
	})
	for term, rows := range positives {
		r.Offsets = append(r.Offsets, float32(len(rows))/float32(n)-kernel.Dot(weights.Row(term), mean))
	}
	r.Weights = kernel.IntoPanels(kernel.AsMatrix(len(r.Offsets), m, slices.Concat(r.Weights.Matrix().Data, weights.Data)))
	return err
}

// factorize returns the inverted factor of system + jitter·I. The least jitter keeps the weights small enough for
// 8 bits. Many coinciding vectors make the system singular in 32 bits, and need more.
func factorize(system kernel.Matrix) (kernel.Matrix, error) {
	factor := kernel.NewMatrix(system.Rows, system.Cols)
	for _, jitter := range []float32{0.05, 0.5, 5, 50, 500} {
		copy(factor.Data, system.Data)
		for j := range factor.Rows {
			factor.Row(j)[j] += jitter
		}
		if invertFactor(factor, jitter) {
			return factor, nil
		}
	}
	return kernel.Matrix{}, errors.New("the least-squares SVMs' system cannot be solved")
}
