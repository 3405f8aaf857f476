package role

import (
	"math/rand/v2"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/evidence/support"
)

// Shuffle returns the RNAs with every protein in their evidence replaced by a random other. The kinds are by node.
func Shuffle(rnas []support.RNA, kinds []naming.Kind, seed uint64) []support.RNA {
	proteins := slices.IndexFunc(kinds, func(k naming.Kind) bool { return k != naming.Protein }) // they come first
	replacement := rand.New(rand.NewPCG(seed, 0)).Perm(max(proteins, 0))
	shuffled := slices.Clone(rnas)
	for i := range shuffled {
		associations := slices.Clone(rnas[i].Associations)
		for k := range associations {
			associations[k].Proteins = slices.Clone(associations[k].Proteins)
			for j, p := range associations[k].Proteins {
				associations[k].Proteins[j].Node = naming.Node(replacement[p.Node])
			}
		}
		shuffled[i].Associations = associations
	}
	return shuffled
}
