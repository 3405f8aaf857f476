// Package ridge fits least-squares SVMs, that is kernel ridge regressions, for many terms at once.
//
// A C-SVM trains on a sample, and its hinge loss ignores points past the margin. These train on
// every row and estimate a term's local rate, which ranks the top of a frequent term better.
// They use a subset of regressors: each is a weighted sum of the radial kernel at some landmarks.
package ridge

import (
	"math/rand/v2"
	"slices"

	"rnago/internal/numeric/kernel"
)

// Regressions holds one regression per term. Once fitted, it is safe for concurrent use.
type Regressions struct {
	Rows      []int32 // of the training vectors that are landmarks, ascending
	Landmarks kernel.Centers
	Means     []float32     // of the kernel at each landmark, over the training vectors
	Weights   kernel.Panels // by term and landmark
	Offsets   []float32     // by term
}

// New draws at most so many landmarks from the training vectors. The result has no terms yet.
func New(vectors kernel.Matrix, landmarks int, gamma float32, seed uint64) *Regressions {
	r := new(Regressions)
	for _, row := range rand.New(rand.NewPCG(seed, 0)).Perm(vectors.Rows)[:min(landmarks, vectors.Rows)] {
		r.Rows = append(r.Rows, int32(row))
	}
	slices.Sort(r.Rows)
	r.Landmarks = kernel.IntoCenters(kernel.CopyRows(vectors, r.Rows), gamma)
	r.Weights = kernel.IntoPanels(kernel.NewMatrix(0, len(r.Rows)))

	// The landmarks are a fair sample, so their own kernel gives the means.
	r.Means = make([]float32, len(r.Rows))
	among := kernel.NewMatrix(len(r.Rows), len(r.Rows))
	r.similarities(among, r.Landmarks.Matrix())
	for i := range among.Rows {
		kernel.Axpy(1/float32(among.Rows), among.Row(i), r.Means)
	}
	return r
}

// Only returns the regressions of the given terms, which predict as they do here.
func (r *Regressions) Only(terms []int32) *Regressions {
	only := *r
	only.Weights, only.Offsets = r.Weights.Only(terms), make([]float32, len(terms))
	for i, term := range terms {
		only.Offsets[i] = r.Offsets[term]
	}
	return &only
}

// Predict sets rates[i][term] to the term's estimated rate for query i, which may lie outside [0, 1].
// A query gets the same bits alone and in a batch.
func (r *Regressions) Predict(queries, rates kernel.Matrix) {
	similarities, release := kernel.Scratch(queries.Rows, len(r.Rows))
	defer release()
	r.similarities(similarities, queries)
	kernel.MulPanels(rates, similarities, r.Weights)
	for i := range rates.Rows {
		kernel.Axpy(1, r.Offsets, rates.Row(i))
	}
}

// similarities sets out to the kernel between each query and each landmark, less
// its mean. Centring keeps the rounding of stored weights from adding up.
func (r *Regressions) similarities(out, queries kernel.Matrix) {
	r.Landmarks.Similarities(out, queries)
	for i := range out.Rows {
		kernel.Axpy(-1, r.Means, out.Row(i))
	}
}
