package metric

import (
	"iter"
	"math"

	"rnago/ontology"
)

// Accretion returns each term's information accretion in bits: -log2 of the
// share that hold the term among those that hold all of its parents.
// Each element of annotated is one protein's terms. One more protein that holds
// every term is counted in, which keeps the value finite for unused terms.
func Accretion(dag *ontology.DAG, annotated iter.Seq[[]ontology.Term]) []float64 {
	holders, parentHolders := make([]int, dag.Len()), make([]int, dag.Len())
	parentsHeld := make([]int, dag.Len())
	for terms := range annotated {
		closure := dag.Closure(terms)
		for _, term := range closure {
			holders[term]++
			for _, child := range dag.Children(term) {
				if parentsHeld[child]++; parentsHeld[child] == len(dag.Parents(child)) {
					parentHolders[child]++
				}
			}
		}
		for _, term := range closure {
			for _, child := range dag.Children(term) {
				parentsHeld[child] = 0
			}
		}
	}
	bits := make([]float64, dag.Len())
	for term := range ontology.Term(dag.Len()) {
		if !dag.IsRoot(term) {
			bits[term] = math.Log2(float64(parentHolders[term]+1) / float64(holders[term]+1))
		}
	}
	return bits
}
