package support

import (
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
)

// shortlist takes the candidates in order. It passes over one that repeats a listed term
// or gives way to a narrower one, and one that rests on genes, or on a tissue, that listed terms rest on already.
func (s *Scorer) shortlist(rna RNA, values kernel.Matrix, candidates []kernel.Ranked) (listed []int) {
	const maxTissueUses, maxSpent = 2, 0.8
	geneUses, directUses := map[naming.Node]int{}, make([]int, len(rna.Associations))
	carriers := s.carriers()
	for i, candidate := range candidates {
		column := int(candidate.Position())
		if s.givesWay(candidate, candidates[i+1:]) || slices.ContainsFunc(listed, func(other int) bool { return s.repeats(column, other) }) {
			continue
		}
		var total, spent float32
		var genes []naming.Node
		for i, a := range rna.Associations {
			value := values.Row(i)[column]
			if value == 0 {
				continue
			}
			var weight, spentWeight float32
			for _, p := range a.Proteins {
				if word := int(p.Node / 64); word < len(carriers[column]) && carriers[column][word]>>(p.Node%64)&1 != 0 {
					if genes, weight = append(genes, p.Node), weight+p.Weight; geneUses[p.Node] >= maxGeneUses(a.Kind) {
						spentWeight += p.Weight
					}
				}
			}
			if total += value; weight > 0 {
				spent += value * spentWeight / weight
			} else if directUses[i] >= maxTissueUses {
				spent += value
			}
		}
		if spent >= maxSpent*total {
			continue
		}
		if listed = append(listed, column); len(listed) == MaxListed {
			break
		}
		slices.Sort(genes)
		for _, gene := range slices.Compact(genes) {
			geneUses[gene]++
		}
		for i := range directUses {
			if values.Row(i)[column] > 0 {
				directUses[i]++
			}
		}
	}
	return listed
}

// maxGeneUses is how many listed terms may rest on one gene. A target or a neighbour may matter for several of its processes. But one
// process explains why genes are expressed together: ribosomal proteins point to translation, and not to all else that they are annotated with.
func maxGeneUses(kind Kind) int {
	if kind == Coexpression {
		return 1
	}
	return 3
}

// givesWay reports whether a later candidate says the same more precisely: it has nearly as much support, and its term comes later
// in the ontology and has no protein that this one lacks. So "extracellular matrix organization" beats its parent.
func (s *Scorer) givesWay(candidate kernel.Ranked, later []kernel.Ranked) bool {
	const nearly = 0.95
	for _, other := range later {
		if other.Value() < max(nearly*candidate.Value(), s.Levels.Low) {
			break
		}
		if other.Position() > candidate.Position() {
			if _, inOther, inBoth := s.overlap(int(candidate.Position()), int(other.Position())); inBoth == inOther {
				return true
			}
		}
	}
	return false
}
