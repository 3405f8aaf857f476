package role

import (
	"context"
	"math/rand/v2"
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/evidence/neighbor"
	"rnago/internal/evidence/support"
	"rnago/internal/method"
	"rnago/ontology"
)

// StandIn is the benchmark of proteins that pass for lncRNAs.
const StandIn = "stand-in"

// StandIns hides the labels of a random tenth of the annotated proteins, and measures their lists as if they were lncRNAs.
// Their themes are those of their processes that at most 500 proteins carry. Neighbours that look like paralogs are hidden.
func StandIns(ctx context.Context, data *source.Dataset, in *method.Input, proteins labels.Set, seed uint64) (support.Figure, error) {
	const mostCarriers = 500
	processes := proteins.InAspect(in.Ontology, ontology.BiologicalProcess)
	nodes, counts := processes.Nodes(), processes.Counts(in.Ontology)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
	nodes = nodes[:(len(nodes)+9)/10]
	slices.Sort(nodes)
	known := proteins.Filter(func(n naming.Node) bool {
		_, hidden := slices.BinarySearch(nodes, n)
		return !hidden
	})
	var cases []Case
	var subjects []naming.Node
	for _, node := range nodes {
		if themes := slices.DeleteFunc(slices.Clone(processes[node]), func(t ontology.Term) bool { return counts[t] > mostCarriers }); len(themes) > 0 {
			cases, subjects = append(cases, Case{node, themes}), append(subjects, node)
		}
	}
	rnas, err := in.Evidence.Associate(ctx, in.Kinds, subjects)
	if err != nil {
		return support.Figure{}, err
	}
	for i, rna := range rnas {
		for k, a := range rna.Associations {
			if a.Kind == support.Neighbors {
				rna.Associations[k].Proteins = slices.DeleteFunc(a.Proteins, func(p support.Protein) bool { return neighbor.Paralogs(data.Names, subjects[i], p.Node) })
			}
		}
	}
	annotations := slices.DeleteFunc(slices.Clone(data.Annotations), func(a labels.Annotation) bool { return known[a.Node] == nil })
	scorer := support.Learn(in.Ontology, known.CarriedBy(in.Ontology, method.MinProteins), annotations, in.Network, rnas)
	profiles, err := scorer.Profiles(ctx, rnas)
	return Measure(in.Ontology, StandIn, cases, scorer.Levels, func(i int) support.Summary { return profiles[i].Summary }), err
}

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
