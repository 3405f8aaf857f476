package classifier

import (
	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// Decide sets out[i][term] to the term's decision value for query i; above 0 is the positive class.
// It runs on the calling goroutine. A query costs much less in a batch than alone, and gets the same bits.
func (o *OneVsRest) Decide(queries, out matrix.Dense) {
	if queries.Cols != o.Dimensions() || out.Cols != o.Len() || out.Rows != queries.Rows {
		panic("classifier: shapes disagree")
	}
	const batch = 4 * kernel.SparseLanes
	similarities, release := kernel.Scratch(min(batch, queries.Rows), o.Rows())
	defer release()
	for first := 0; first < queries.Rows; first += batch {
		n := min(batch, queries.Rows-first)
		o.vectors.Similarities(similarities.Slice(0, n), queries.Slice(first, first+n))
		for lo := 0; lo < n; lo += kernel.SparseLanes {
			hi := min(lo+kernel.SparseLanes, n)
			o.packed.decide(similarities.Slice(lo, hi), out.Slice(first+lo, first+hi))
		}
	}
}

// A Contribution is what one support vector adds to a decision value.
type Contribution struct {
	Row   int32 // among the training vectors
	Value float32
}

// Contributions splits a term's decision value for a query, less the bias, among the support vectors.
func (o *OneVsRest) Contributions(query []float32, term int) []Contribution {
	similarities := kernel.NewMatrix(1, o.Rows())
	o.vectors.Similarities(similarities, matrix.Of(1, len(query), query))
	contributions := make([]Contribution, 0, len(o.machines[term].supports))
	for row, coefficient := range o.Supports(term) {
		contributions = append(contributions, Contribution{row, coefficient * similarities.Data[o.positions[row]]})
	}
	return contributions
}
