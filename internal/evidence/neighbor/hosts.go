package neighbor

import (
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/evidence/support"
)

// Revise implements [evidence.Reviser]. A lncRNA that hosts miRNAs acts at least partly through them, so it gets the
// validated targets of the one that has most. A miRNA with few may be a stray hairpin that says nothing of its host.
func (g *Gathered) Revise(subjects []naming.Node, rnas []support.RNA) {
	const fewestTargets = 25
	for i, host := range subjects {
		if g.data.Kinds[host] != naming.LncRNA {
			continue
		}
		var best support.Association
		var name string
		for _, locus := range g.genes.Of(host) {
			for gene := range g.genes.Near(locus, 0) {
				if at, ok := slices.BinarySearch(subjects, gene.Node); ok && locus.Hosts(gene.Locus) && rnas[at].Kind == naming.MiRNA {
					if targets := rnas[at].OwnTargets(); len(targets.Proteins) > len(best.Proteins) {
						best, name = targets, strings.TrimPrefix(g.data.Names.Name(gene.Node), "hsa-")
					}
				}
			}
		}
		if len(best.Proteins) >= fewestTargets {
			best.Phrases = []string{"hosts " + name + ", which targets"}
			rnas[i].Associations = append(rnas[i].Associations, best)
		}
	}
}
