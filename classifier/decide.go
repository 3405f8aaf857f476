package classifier

import "rnago/internal/kernel"

// minBatch is the fewest queries for which filling all of a batch's lanes beats taking them one by one.
const minBatch = 3

// A workspace holds the similarities of a batch of queries to all positions.
type workspace struct{ byQuery, byPosition kernel.Matrix }

// Decide sets out[i][term] to the term's decision value for query i; above 0 speaks for the term.
// It runs on the calling goroutine. A query costs much less in a batch than alone, and gets the same bits.
func (b *Bank) Decide(queries, out kernel.Matrix) {
	if queries.Cols != b.Dimensions() || out.Cols != b.Len() || out.Rows != queries.Rows {
		panic("classifier: shapes disagree")
	}
	w, ok := b.scratch.Get().(*workspace)
	if !ok {
		w = &workspace{kernel.NewMatrix(kernel.SparseLanes, b.Rows()), kernel.NewMatrix(b.Rows(), kernel.SparseLanes)}
	}
	defer b.scratch.Put(w)

	for lo := 0; lo < queries.Rows; lo += kernel.SparseLanes {
		hi := min(lo+kernel.SparseLanes, queries.Rows)
		b.space.similarities(w.byQuery.Slice(0, hi-lo), queries.Slice(lo, hi))
		if hi-lo >= minBatch {
			kernel.Transpose(w.byPosition, w.byQuery)
			b.sumBatch(w.byPosition, out.Slice(lo, hi))
			continue
		}
		for i := lo; i < hi; i++ {
			b.sumOne(w.byQuery.Row(i-lo), out.Row(i))
		}
	}
}

func (b *Bank) sumOne(similarities, out []float32) {
	for term := range b.machines {
		m := &b.machines[term]
		out[term] = m.bias + kernel.SparseDot(m.supports, m.coefficients, similarities)
	}
}

func (b *Bank) sumBatch(similarities, out kernel.Matrix) {
	var sums [kernel.SparseLanes]float32
	for term := range b.machines {
		m := &b.machines[term]
		kernel.SparseDots(&sums, m.supports, m.coefficients, similarities)
		for i, sum := range sums[:out.Rows] {
			out.Data[i*out.Stride+term] = m.bias + sum
		}
	}
}

// A Contribution is what one support vector adds to a decision value.
type Contribution struct {
	Row   int32 // among the training vectors
	Value float32
}

// Contributions splits a term's decision value for a query, less its constant, among the support vectors.
func (b *Bank) Contributions(query []float32, term int) []Contribution {
	similarities := kernel.NewMatrix(1, b.Rows())
	b.space.similarities(similarities, kernel.Matrix{Rows: 1, Cols: len(query), Stride: len(query), Data: query})
	contributions := make([]Contribution, 0, len(b.machines[term].supports))
	for row, coefficient := range b.Supports(term) {
		contributions = append(contributions, Contribution{row, coefficient * similarities.Data[b.space.positions[row]]})
	}
	return contributions
}
