package answer

import (
	"cmp"
	"math"
	"slices"

	"rnago/ontology"
)

// keptDivergence is the share of a term's divergence that a descendant must keep to stand in for it.
const keptDivergence = 0.5

// shortlist picks up to limit specific terms that set an RNA apart from those with as
// much evidence, whose mean scores are typical. The eligible positions must ascend.
//
// Terms rank by the divergence of their score from the typical one. A term gives way to a
// descendant that keeps most of its divergence, and to any listed term that says the same.
func (e *Engine) shortlist(eligible []int, scores, typical []float32, limit int) []int {
	dag, terms := e.model.Ontology, e.model.Terms()
	type candidate struct {
		position   int
		divergence float32
	}
	var candidates []candidate
	below := make([]float32, terms.Len()) // the highest divergence among a term's descendants
	for _, position := range slices.Backward(eligible) {
		own := divergence(scores[position], typical[position])
		parents := terms.Parents(position)
		if len(parents) > 0 && keptDivergence*own > below[position] {
			candidates = append(candidates, candidate{position, own})
		}
		for _, parent := range parents {
			below[parent] = max(below[parent], below[position], own)
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.divergence, a.divergence), a.position-b.position)
	})

	var list []int
	covered := make([]bool, dag.Len()) // listed terms and their ancestors
	listed := make([]bool, dag.Len())
	for _, c := range candidates {
		if len(list) == limit {
			break
		}
		t := terms.Terms()[c.position]
		if covered[t] || slices.ContainsFunc(dag.Ancestors(t), func(a ontology.Term) bool { return listed[a] }) {
			continue
		}
		list, listed[t], covered[t] = append(list, c.position), true, true
		for _, ancestor := range dag.Ancestors(t) {
			covered[ancestor] = true
		}
	}
	return list
}

// divergence returns the Kullback-Leibler divergence of a term's probability p from
// its typical probability q, or 0 if p is not the higher.
func divergence(score, typical float32) float32 {
	const margin = 1e-6 // keeps the logarithms finite
	p, q := min(float64(score), 1-margin), max(float64(typical), margin)
	if p <= q {
		return 0
	}
	return float32(p*math.Log(p/q) + (1-p)*math.Log((1-p)/(1-q)))
}
