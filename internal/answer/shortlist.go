package answer

import (
	"cmp"
	"math"
	"slices"

	"rnago/ontology"
)

// shortlist picks up to limit specific terms that set an RNA apart from its peers.
//
// A term must score higher than is typical with as much evidence. Terms rank by the
// divergence of their score from that and from the base rate, whichever is higher,
// weighted by how specific they are. Those below their base rate fill what room is left.
// A term is passed over if an ancestor or descendant is listed already.
func (e *Engine) shortlist(eligible []int, scores, typical, baseRates []float32, limit int) []int {
	type candidate struct {
		position            int
		overBoth, overPeers float64
	}
	var candidates []candidate
	specificity := e.specificity()
	for _, position := range eligible {
		if score, weight := scores[position], specificity[position]; weight > 0 && score > typical[position] {
			candidates = append(candidates, candidate{
				position, weight * divergence(score, max(typical[position], baseRates[position])), weight * divergence(score, typical[position]),
			})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.overBoth, a.overBoth), cmp.Compare(b.overPeers, a.overPeers), b.position-a.position)
	})

	dag, terms := e.model.Ontology, e.model.Terms().Terms()
	var list []int
	for _, c := range candidates {
		if len(list) == limit {
			break
		}
		related := func(listed int) bool {
			return isUnder(dag, terms[max(listed, c.position)], terms[min(listed, c.position)])
		}
		if !slices.ContainsFunc(list, related) {
			list = append(list, c.position)
		}
	}
	return list
}

// divergence returns the Kullback-Leibler divergence of a term's probability from
// a usual one, or 0 if it is not the higher.
func divergence(score, usual float32) float64 {
	if score <= usual {
		return 0
	}
	// Pulling both from the ends of the scale keeps a rise from nil to slight from looking large.
	const margin = 0.005
	p, q := margin+(1-2*margin)*float64(score), margin+(1-2*margin)*float64(usual)
	return p*math.Log(p/q) + (1-p)*math.Log((1-p)/(1-q))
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
