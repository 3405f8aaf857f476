package scoring

import (
	"rnago/internal/kernel"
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

// LogOdds sets out(i) to the log-odds of terms for row i of queries.
func (h *Head) LogOdds(terms *ontology.Subset, queries kernel.Matrix, out func(i int) []float32) {
	byColumn := h.View.LogOdds(queries)
	for i := range queries.Rows {
		row := out(i)
		copy(row, h.Offset)
		for column, logOdds := range byColumn.Row(i) {
			at, _ := terms.Index(h.View.Terms[column])
			row[at] += h.Scale[at] * logOdds
		}
	}
}
