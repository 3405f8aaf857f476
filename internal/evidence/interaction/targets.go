package interaction

import (
	"context"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/evidence/support"
)

// Associate implements [evidence.Associator] with the pairs that a low-throughput experiment showed.
// A miRNA also gets, at half weight, the targets of the others that have its seed.
func (g gathered) Associate(_ context.Context, subjects []naming.Node) ([][]support.Association, error) {
	names := g.data.Names
	partners, bySeed := map[naming.Node][]naming.Node{}, map[string][]naming.Node{}
	for _, p := range Of(g.data) {
		if protein, rna := p.A, p.B; p.Strong && names.Kind(protein) == naming.Protein && names.Kind(rna) != naming.Protein {
			partners[rna] = append(partners[rna], protein)
			// Pairs ascend by protein, so a repeat follows at once.
			if seed := names.Seed(rna); seed != "" && !slices.Contains(bySeed[seed][max(0, len(bySeed[seed])-1):], protein) {
				bySeed[seed] = append(bySeed[seed], protein)
			}
		}
	}
	associations := make([][]support.Association, len(subjects))
	for i, node := range subjects {
		a := support.Association{Kind: support.Partners, Reliability: 1, Proteins: support.Evenly(partners[node], 1), Phrases: []string{"binds"}}
		if names.Kind(node) == naming.MiRNA {
			a.Kind, a.Phrases = support.ValidatedTargets, []string{"targets", "its seed family targets"}
			for _, protein := range bySeed[names.Seed(node)] {
				if _, own := slices.BinarySearch(partners[node], protein); !own {
					a.Proteins = append(a.Proteins, support.Protein{Node: protein, Weight: 0.5, Phrase: 1})
				}
			}
		}
		if len(a.Proteins) > 0 {
			associations[i] = []support.Association{a}
		}
	}
	return associations, nil
}
