package labels

import (
	"cmp"
	"strings"
	"time"

	"rnago/internal/data/naming"
	"rnago/ontology"
)

// Evidence is a GO evidence code, such as IDA.
type Evidence string

// An Annotation is a curator's statement that a node has a term.
type Annotation struct {
	Node      naming.Node
	Term      ontology.Term
	Evidence  Evidence
	Reference string    // such as PMID:123; several are joined by |
	Date      time.Time // zero if the source gives none
}

// FirstNode returns the annotated node.
func (a Annotation) FirstNode() naming.Node { return a.Node }

// Compare orders annotations by node, term, evidence code and reference.
func (a Annotation) Compare(b Annotation) int {
	if a.Node != b.Node || a.Term != b.Term {
		return cmp.Or(cmp.Compare(a.Node, b.Node), cmp.Compare(a.Term, b.Term))
	}
	return cmp.Or(cmp.Compare(a.Evidence, b.Evidence), strings.Compare(a.Reference, b.Reference))
}

// Fold keeps the earliest known date of a statement.
func (a Annotation) Fold(b Annotation) Annotation {
	if a.Date.IsZero() || !b.Date.IsZero() && b.Date.Before(a.Date) {
		return b
	}
	return a
}
