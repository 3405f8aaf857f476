package interaction

import (
	"context"
	"maps"
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/evidence/support"
)

// papers counts, by protein, the papers that show it to be a partner.
type papers map[naming.Node]float64

func (p papers) add(pair Pair) papers {
	if p == nil {
		p = papers{}
	}
	p[pair.A] += float64(max(pair.Papers, 1))
	return p
}

// Associate implements [evidence.Associator] with the pairs that a low-throughput experiment showed.
// A miRNA also gets the targets of the others that have its seed.
func (g gathered) Associate(_ context.Context, subjects []naming.Node) ([][]support.Association, error) {
	names := g.data.Names
	byRNA, bySeed := map[naming.Node]papers{}, map[string]papers{}
	for _, p := range Of(g.data) {
		if protein, rna := p.A, p.B; p.Strong && names.Kind(protein) == naming.Protein && names.Kind(rna) != naming.Protein {
			byRNA[rna] = byRNA[rna].add(p)
			if seed := names.Seed(rna); seed != "" {
				bySeed[seed] = bySeed[seed].add(p)
			}
		}
	}
	associations := make([][]support.Association, len(subjects))
	for i, node := range subjects {
		family := bySeed[names.Seed(node)]
		if family == nil {
			family = byRNA[node]
		}
		if family == nil {
			continue
		}
		a := support.Association{Kind: support.Partners, Reliability: 1, Proteins: weigh(byRNA[node], family), Phrases: []string{"binds"}}
		if names.Kind(node) == naming.MiRNA {
			a.Kind, a.Phrases = support.ValidatedTargets, []string{"targets", "its seed family targets"}
		}
		associations[i] = []support.Association{a}
	}
	return associations, nil
}

// weigh weighs a family's partners by their papers, of which another member's count half. A target that many have
// confirmed thus stands out among hundreds that were seen once. Those that the RNA itself lacks get the second phrase.
func weigh(own, family papers) (proteins []support.Protein) {
	const exponent = 0.75
	const most = 1.5 // however sure a target is, one gene does not say which of its processes matters
	var sum, squares float32
	for _, node := range slices.Sorted(maps.Keys(family)) {
		p := support.Protein{Node: node, Weight: float32(math.Pow((own[node]+family[node])/2, exponent))}
		if own[node] == 0 {
			p.Phrase = 1
		}
		proteins, sum, squares = append(proteins, p), sum+p.Weight, squares+p.Weight*p.Weight
	}
	// Support takes a sum of weights for a Poisson count, so its variance must not exceed its mean.
	for i := range proteins {
		proteins[i].Weight = min(most, proteins[i].Weight*min(1, sum/squares))
	}
	return proteins
}
