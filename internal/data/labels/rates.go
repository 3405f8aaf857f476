package labels

import (
	"slices"

	"rnago/ontology"
)

// Aspects are the three aspects of GO.
var Aspects = [...]ontology.Aspect{ontology.BiologicalProcess, ontology.MolecularFunction, ontology.CellularComponent}

// CountByAspect returns how many nodes have labels in each aspect.
func (s Set) CountByAspect(dag *ontology.DAG) map[ontology.Aspect]int {
	counts := map[ontology.Aspect]int{}
	for _, terms := range s {
		for _, aspect := range Aspects {
			if slices.ContainsFunc(terms, func(term ontology.Term) bool { return dag.Aspect(term) == aspect }) {
				counts[aspect]++
			}
		}
	}
	return counts
}

// Rates returns, for each term of the ontology, the share of the nodes labelled in
// its aspect that carry it. The shares are smoothed so that only a root's is 1 and none is 0.
func (s Set) Rates(dag *ontology.DAG) []float32 {
	labelled := s.CountByAspect(dag)
	rates := make([]float32, dag.Len())
	for i, count := range s.Counts(dag) {
		rates[i] = 1
		if term := ontology.Term(i); !dag.IsRoot(term) {
			rates[i] = (float32(count) + 0.5) / float32(labelled[dag.Aspect(term)]+2)
		}
	}
	return rates
}

// Blend is the posterior mean of a rate under a beta prior with mean fallback and the weight of three cases.
func Blend(carriers, cases int, fallback float32) float32 {
	const weight = 3
	return (float32(carriers) + weight*fallback) / (float32(cases) + weight)
}
