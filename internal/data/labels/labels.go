// Package labels holds curated terms in the form that methods learn from and are judged by.
package labels

import (
	"cmp"
	"maps"
	"slices"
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

// A Set gives each labelled node its terms and their ancestors, ascending, without the roots.
type Set map[naming.Node][]ontology.Term

// New returns the labels that the annotations imply.
func New(dag *ontology.DAG, annotations []Annotation) Set {
	direct := map[naming.Node][]ontology.Term{}
	for _, a := range annotations {
		direct[a.Node] = append(direct[a.Node], a.Term)
	}
	return FromTerms(dag, direct)
}

// FromTerms propagates each node's terms. A node that has only roots is left out.
func FromTerms(dag *ontology.DAG, direct map[naming.Node][]ontology.Term) Set {
	set := make(Set, len(direct))
	for node, terms := range direct {
		if closed := slices.DeleteFunc(dag.Closure(terms), dag.IsRoot); len(closed) > 0 {
			set[node] = closed
		}
	}
	return set
}

// Nodes returns the labelled nodes, ascending.
func (s Set) Nodes() []naming.Node { return slices.Sorted(maps.Keys(s)) }

// Of returns a node's terms. The caller must not change them.
func (s Set) Of(node naming.Node) []ontology.Term { return s[node] }

// Has reports whether the node carries the term.
func (s Set) Has(node naming.Node, term ontology.Term) bool {
	_, found := slices.BinarySearch(s[node], term)
	return found
}

// Filter returns the labels of the nodes that keep accepts.
func (s Set) Filter(keep func(naming.Node) bool) Set {
	kept := Set{}
	for node, terms := range s {
		if keep(node) {
			kept[node] = terms
		}
	}
	return kept
}

// OfKind returns the labels of the nodes of one kind.
func (s Set) OfKind(kinds []naming.Kind, kind naming.Kind) Set {
	return s.Filter(func(node naming.Node) bool { return kinds[node] == kind })
}

// Split returns the labels of the proteins and those of the RNAs.
func (s Set) Split(kinds []naming.Kind) (proteins, rnas Set) {
	return s.OfKind(kinds, naming.Protein), s.Filter(func(node naming.Node) bool { return kinds[node] != naming.Protein })
}

// InAspect returns the labels of one aspect, and only the nodes that have some.
func (s Set) InAspect(dag *ontology.DAG, aspect ontology.Aspect) Set {
	kept := Set{}
	for node, terms := range s {
		for _, term := range terms {
			if dag.Aspect(term) == aspect {
				kept[node] = append(kept[node], term)
			}
		}
	}
	return kept
}

// Counts returns, for each term of the ontology, how many nodes carry it.
func (s Set) Counts(dag *ontology.DAG) []int32 {
	counts := make([]int32, dag.Len())
	for _, terms := range s {
		for _, term := range terms {
			counts[term]++
		}
	}
	return counts
}

// CarriedBy returns the terms that at least so many nodes carry, ascending.
func (s Set) CarriedBy(dag *ontology.DAG, nodes int) []ontology.Term {
	var terms []ontology.Term
	for term, count := range s.Counts(dag) {
		if int(count) >= nodes {
			terms = append(terms, ontology.Term(term))
		}
	}
	return terms
}

// Positives returns, for each of some ascending terms, the indexes among [Set.Nodes] of those that carry it.
func (s Set) Positives(terms []ontology.Term) [][]int32 {
	rows := make([][]int32, len(terms))
	for row, node := range s.Nodes() {
		for _, term := range s[node] {
			if column, ok := slices.BinarySearch(terms, term); ok {
				rows[column] = append(rows[column], int32(row))
			}
		}
	}
	return rows
}

// MostSpecific returns the node's terms that are no ancestor of another of its terms.
func (s Set) MostSpecific(dag *ontology.DAG, node naming.Node) []ontology.Term {
	implied := map[ontology.Term]bool{}
	for _, term := range s[node] {
		for _, parent := range dag.Parents(term) {
			implied[parent] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(s[node]), func(term ontology.Term) bool { return implied[term] })
}
