package scoring

import (
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// Impossible is the log-odds of a term of which nothing is known.
const Impossible = -30

// A Head scores one kind of node: it moves a view's log-odds,
// which hold for proteins, to where they hold for that kind.
type Head struct {
	View *View
	// A term's log-odds are Offset + Scale·(the view's), by position among
	// the scorer's terms. A term without an SVM has its Offset.
	Offset, Scale []float32
}

// Unadjusted returns the head that passes on the view's log-odds as they are.
func Unadjusted(view *View, terms *ontology.Subset) *Head {
	head := &Head{View: view, Offset: make([]float32, terms.Len()), Scale: make([]float32, terms.Len())}
	for i, term := range terms.Terms() {
		if _, ok := view.Column(term); ok {
			head.Scale[i] = 1
		} else {
			head.Offset[i] = Impossible
		}
	}
	return head
}

// only returns a head that is right at the given ascending positions, and runs no other term's SVM.
func (h *Head) only(terms *ontology.Subset, positions []int) *Head {
	var columns []int32
	for _, at := range positions {
		if column, ok := h.View.Column(terms.Terms()[at]); ok {
			columns = append(columns, int32(column))
		}
	}
	return &Head{h.View.Only(columns), h.Offset, h.Scale}
}

// LogOdds sets out(i) to the log-odds of terms for row i of queries.
func (h *Head) LogOdds(terms *ontology.Subset, queries kernel.Matrix, out func(i int) []float32) {
	// Few enough queries at a time for their log-odds to stay in the cache.
	byColumn, release := kernel.Scratch(min(queries.Rows, kernel.SparseLanes), len(h.View.Terms))
	defer release()
	for lo := 0; lo < queries.Rows; lo += byColumn.Rows {
		n := min(byColumn.Rows, queries.Rows-lo)
		h.View.LogOdds(queries.Slice(lo, lo+n), byColumn.Slice(0, n))
		for i := range n {
			row, scale, logOdds := out(lo+i), h.Scale, byColumn.Row(i)
			copy(row, h.Offset)
			for column, term := range h.View.Terms {
				at, _ := terms.Index(term)
				row[at] += scale[at] * logOdds[column]
			}
		}
	}
}
