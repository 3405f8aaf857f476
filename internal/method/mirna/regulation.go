package mirna

import (
	"slices"

	"rnago/internal/method/scoring"
	"rnago/ontology"
)

// regulation follows the ontology's regulates links, which annotations do not propagate over.
type regulation struct {
	dag *ontology.DAG
	// regulators lists the links into each term; Target is the regulating term.
	regulators map[ontology.Term][]ontology.Regulation
}

func newRegulation(dag *ontology.DAG) regulation {
	r := regulation{dag, map[ontology.Term][]ontology.Regulation{}}
	for term := range ontology.Term(dag.Len()) {
		for _, link := range dag.Regulates(term) {
			r.regulators[link.Target] = append(r.regulators[link.Target], ontology.Regulation{Target: term, Sign: link.Sign})
		}
	}
	return r
}

// related returns the terms about the same process as term: the process
// itself and its regulation in either direction.
func (r regulation) related(term ontology.Term) []ontology.Term {
	related := []ontology.Term{term}
	for _, link := range r.dag.Regulates(term) {
		related = append(related, link.Target)
	}
	for _, process := range related {
		for _, link := range r.regulators[process] {
			related = append(related, link.Target)
		}
	}
	return sortedSet(related)
}

// relatedColumns returns, for each term, the space's columns of its related terms.
// If none of those has an SVM, it takes its parents' columns.
func (r regulation) relatedColumns(space *scoring.FeatureSpace) [][]int32 {
	columns := make([][]int32, r.dag.Len())
	for term := range ontology.Term(r.dag.Len()) {
		for _, related := range r.related(term) {
			if column, ok := space.Column(related); ok {
				columns[term] = append(columns[term], int32(column))
			}
		}
		if columns[term] == nil {
			for _, parent := range r.dag.Parents(term) {
				columns[term] = append(columns[term], columns[parent]...)
			}
			columns[term] = sortedSet(columns[term])
		}
	}
	return columns
}

// silenced returns what follows from silencing a protein that has the given terms:
// less of each process that it takes part in or drives, more of each that it holds back.
func (r regulation) silenced(terms []ontology.Term) []ontology.Term {
	var effects []ontology.Term
	regulate := func(process ontology.Term, sign ontology.Sign) {
		for _, link := range r.regulators[process] {
			if link.Sign == sign {
				effects = append(effects, link.Target)
			}
		}
	}
	for _, term := range terms {
		regulate(term, ontology.Negative)
		for _, link := range r.dag.Regulates(term) {
			if link.Sign != ontology.Unsigned {
				regulate(link.Target, -link.Sign)
			}
		}
	}
	return sortedSet(effects)
}

func sortedSet[T ~int32](values []T) []T {
	slices.Sort(values)
	return slices.Compact(values)
}
