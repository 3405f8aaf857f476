// Package ridge fits least-squares SVMs, that is kernel ridge regressions, for many terms at once.
//
// A C-SVM sees a sample and stops caring about a point once it is past the margin. These see
// every row and estimate a term's local rate, which is what a broad term's top scores need.
// They use a subset of regressors: each is a weighted sum of the radial kernel at some landmarks.
package ridge

import (
	"math/rand/v2"
	"slices"

	"rnago/internal/kernel"
)

// Regressions holds one regression per term. Once fitted, it is safe for concurrent use.
type Regressions struct {
	Rows      []int32       // of the training vectors that are landmarks, ascending
	Gamma     float32       // of the kernel exp(-γ|x-y|²)
	Means     []float32     // of the kernel at each landmark, over the training vectors
	Weights   kernel.Matrix // by term and landmark
	Offsets   []float32     // by term
	landmarks kernel.Matrix
	lengths   []float32 // of the landmarks, squared
}

// New draws at most so many landmarks from the training vectors. The result has no terms yet.
func New(vectors kernel.Matrix, landmarks int, gamma float32, seed uint64) *Regressions {
	r := &Regressions{Gamma: gamma}
	for _, row := range rand.New(rand.NewPCG(seed, 0)).Perm(vectors.Rows)[:min(landmarks, vectors.Rows)] {
		r.Rows = append(r.Rows, int32(row))
	}
	slices.Sort(r.Rows)
	r.SetLandmarks(vectors.Cols, func(row int32) []float32 { return vectors.Row(int(row)) })
	r.Weights = kernel.NewMatrix(0, len(r.Rows))

	// The landmarks are a fair sample, so their own kernel gives the means.
	r.Means = make([]float32, len(r.Rows))
	among := kernel.NewMatrix(len(r.Rows), len(r.Rows))
	r.similarities(among, r.landmarks)
	for i := range among.Rows {
		kernel.Axpy(1/float32(among.Rows), among.Row(i), r.Means)
	}
	return r
}

// SetLandmarks looks up the vectors of Rows. It completes regressions that were stored.
func (r *Regressions) SetLandmarks(dimensions int, vector func(row int32) []float32) {
	r.landmarks, r.lengths = kernel.NewMatrix(len(r.Rows), dimensions), make([]float32, len(r.Rows))
	for j, row := range r.Rows {
		copy(r.landmarks.Row(j), vector(row))
		r.lengths[j] = kernel.Dot(r.landmarks.Row(j), r.landmarks.Row(j))
	}
}

// Predict returns each query's estimated rates, by term. They may lie outside [0, 1].
// A query gets the same bits alone and in a batch.
func (r *Regressions) Predict(queries kernel.Matrix) kernel.Matrix {
	rates := kernel.NewMatrix(queries.Rows, len(r.Offsets))
	scratch := kernel.NewMatrix(min(queries.Rows, kernel.SmallBatch), len(r.Rows))
	for lo := 0; lo < queries.Rows; lo += kernel.SmallBatch {
		hi := min(lo+kernel.SmallBatch, queries.Rows)
		similarities := scratch.Slice(0, hi-lo)
		r.similarities(similarities, queries.Slice(lo, hi))
		kernel.MulNT(rates.Slice(lo, hi), similarities, r.Weights)
	}
	for i := range rates.Rows {
		kernel.Axpy(1, r.Offsets, rates.Row(i))
	}
	return rates
}

// similarities sets out to the kernel between each query and each landmark, less
// its mean. Centring keeps the rounding of stored weights from adding up.
func (r *Regressions) similarities(out, queries kernel.Matrix) {
	kernel.MulNT(out, queries, r.landmarks)
	for i := range queries.Rows {
		row, length := out.Row(i), kernel.Dot(queries.Row(i), queries.Row(i))
		for j, product := range row {
			row[j] = -r.Gamma * max(0, length+r.lengths[j]-2*product)
		}
		kernel.Exp(row)
		kernel.Axpy(-1, r.Means, row)
	}
}
