package query

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// shortlist picks, by score, specific terms that set an RNA apart from its peers.
//
// A term must score higher than is typical with as much evidence. Terms rank by the
// divergence of their score from that and from the base rate, whichever is higher,
// weighted by how specific they are. Those below their base rate fill what room is left.
// A term is passed over if an ancestor or descendant is listed already.
func (e *Engine) shortlist(scores, typical, baseRates []float32, selected Selection) []int {
	eligible, limit := e.eligible(scores, selected), cmp.Or(selected.Limit, 12)
	dag, terms, specificity := e.model.Ontology, e.model.Terms().Terms(), e.specificity()
	var list []int
	for _, aboveBaseRate := range []bool{true, false} {
		if len(list) == limit {
			break
		}
		// Positions count from the end, so that the more specific term wins a tie.
		var candidates []kernel.Ranked
		for _, position := range eligible {
			score, usual := scores[position], typical[position]
			if score <= usual || specificity[position] == 0 || score > baseRates[position] != aboveBaseRate {
				continue
			}
			if aboveBaseRate {
				usual = max(usual, baseRates[position])
			}
			candidates = append(candidates, kernel.NewRanked(int32(len(terms)-position), float32(specificity[position]*divergence(score, usual))))
		}
		for c := range falling(candidates) {
			position := len(terms) - int(c.Position())
			related := func(listed int) bool { return isUnder(dag, terms[max(listed, position)], terms[min(listed, position)]) }
			if !slices.ContainsFunc(list, related) {
				if list = append(list, position); len(list) == limit {
					break
				}
			}
		}
	}
	return list
}

// falling yields keys from the greatest down. It sorts them only as far as it is asked to.
func falling(keys []kernel.Ranked) iter.Seq[kernel.Ranked] {
	return func(yield func(kernel.Ranked) bool) {
		for n := 32; len(keys) > 0; keys, n = keys[n:], 2*n {
			n = min(n, len(keys))
			kernel.MoveBest(keys, n)
			slices.Sort(keys[:n])
			for _, key := range slices.Backward(keys[:n]) {
				if !yield(key) {
					return
				}
			}
		}
	}
}

// divergence returns the Kullback-Leibler divergence of a term's probability from a usual one.
func divergence(score, usual float32) float64 {
	// Pulling both from the ends of the scale keeps a rise from nil to slight from looking large.
	const margin = 0.005
	p, q := margin+(1-2*margin)*float64(score), margin+(1-2*margin)*float64(usual)
	return max(0, p*math.Log(p/q)+(1-p)*math.Log((1-p)/(1-q)))
}

// broadTerm is the number of scored descendants from which a term says too little to
// be listed. On human data it bars "membrane" and "transport" but not "angiogenesis".
const broadTerm = 100

// specificities weighs each scored term from 1, for a leaf, down to 0, for a root or a broad
// term. It is the intrinsic information content of Seco, Veale and Hayes (2004), rescaled.
func specificities(dag *ontology.DAG, terms *ontology.Subset) []float64 {
	descendants := make([]int, dag.Len())
	for _, t := range terms.Terms() {
		for _, ancestor := range dag.Ancestors(t) {
			descendants[ancestor]++
		}
	}
	weights := make([]float64, terms.Len())
	for position, t := range terms.Terms() {
		if !dag.IsRoot(t) {
			weights[position] = max(0, 1-math.Log1p(float64(descendants[t]))/math.Log1p(broadTerm))
		}
	}
	return weights
}
