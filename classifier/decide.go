package classifier

import "rnago/internal/kernel"

// minBatch is the fewest queries for which filling all of a batch's lanes beats taking them one by one.
const minBatch = 4

// A workspace is the scratch memory of one call to Decide.
type workspace struct {
	row     kernel.Matrix // one query's similarities
	queries kernel.Matrix // a batch, padded to full width
	columns kernel.Matrix // a batch's similarities: a row per position, a column per query
}

// Decide sets out[i][term] to the term's decision value for query i; above 0 speaks for the term.
// It runs on the calling goroutine. A query costs much less in a batch than alone, and its values
// then differ by rounding.
func (b *Bank) Decide(queries, out kernel.Matrix) {
	if queries.Cols != b.Dimensions() || out.Cols != b.Len() || out.Rows != queries.Rows {
		panic("classifier: shapes disagree")
	}
	w, ok := b.scratch.Get().(*workspace)
	if !ok {
		w = &workspace{row: kernel.NewMatrix(1, b.Rows())}
	}
	defer b.scratch.Put(w)

	done := 0
	for queries.Rows-done >= minBatch {
		end := min(done+kernel.SparseLanes, queries.Rows)
		b.decideBatch(w, queries.Slice(done, end), out.Slice(done, end))
		done = end
	}
	for i := done; i < queries.Rows; i++ {
		b.decideOne(w, queries.Slice(i, i+1), out.Row(i))
	}
}

func (b *Bank) decideOne(w *workspace, query kernel.Matrix, out []float32) {
	b.space.similarities(w.row, query)
	for term := range b.machines {
		m := &b.machines[term]
		out[term] = m.bias + kernel.SparseDot(m.supports, m.coefficients, w.row.Data)
	}
}

func (b *Bank) decideBatch(w *workspace, queries, out kernel.Matrix) {
	if w.queries.Rows == 0 {
		w.queries = kernel.NewMatrix(kernel.SparseLanes, b.Dimensions())
		w.columns = kernel.NewMatrix(b.Rows(), kernel.SparseLanes)
	}
	var squares, sums [kernel.SparseLanes]float32
	w.queries.Clear()
	for i := range queries.Rows {
		copy(w.queries.Row(i), queries.Row(i))
		squares[i] = kernel.Dot(queries.Row(i), queries.Row(i))
	}
	kernel.MulNT(w.columns, b.space.vectors, w.queries)
	for position, square := range b.space.squares {
		toExponents(w.columns.Row(position), square, squares[:], b.space.gamma)
	}
	kernel.Exp(w.columns.Data)

	for term := range b.machines {
		m := &b.machines[term]
		kernel.SparseDots(&sums, m.supports, m.coefficients, w.columns)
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
