package query

import (
	"math/rand/v2"
	"slices"
	"testing"

	"rnago/internal/data/naming"
)

// With -v this prints the figures that docs/api.md gives for short lists.
func TestShortListsOfRealRNAsDiffer(t *testing.T) {
	const sampled = 300
	e := starterEngine(t)
	miRNAs := e.model.OfKind(naming.MiRNA)
	for name, nodes := range map[string][]naming.Node{
		"miRNAs":                     miRNAs,
		"miRNAs with strong targets": slices.DeleteFunc(slices.Clone(miRNAs), func(n naming.Node) bool { return e.model.Evidence(n).StrongProteins == 0 }),
		"lncRNAs":                    e.model.OfKind(naming.LncRNA),
	} {
		lists, listed, empty, aboveBase := map[string]int{}, 0, 0, 0
		for _, node := range weighted(rand.New(rand.NewPCG(1, 1)), nodes, sampled, evenly) {
			terms := e.Annotate(node, DefaultSelection).Terms
			for _, term := range terms {
				lists[e.model.Ontology.Name(term.Term)]++
				if term.Lift() > 1 {
					aboveBase++
				}
			}
			if listed += len(terms); len(terms) == 0 {
				empty++
			}
		}
		shared := 0
		for _, count := range lists {
			shared += count * (count - 1)
		}
		length, overlap := float64(listed)/sampled, float64(shared)/(sampled*(sampled-1))
		t.Logf("%s: %.1f terms a list, %d%% above their base rate; two lists share %.2f; %d distinct terms; %d of %d lists are empty",
			name, length, 100*aboveBase/listed, overlap, len(lists), empty, sampled)
		if overlap > length/4 || lists["biological regulation"]+lists["cellular process"]+lists["binding"] > 0 {
			t.Errorf("%s: the lists are too alike or too general", name)
		}
	}
}
