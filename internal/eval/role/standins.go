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
	s, err := newStandIns(ctx, data, in, proteins, seed, 0)
	if err != nil {
		return support.Figure{}, err
	}
	listed, err := s.list(ctx)
	return Measure(in.Ontology, StandIn, listed), err
}

// standIns are one tenth of the proteins, with a scorer that has not seen their labels.
type standIns struct {
	cases  []Case
	rnas   []support.RNA
	scorer *support.Scorer
}

// newStandIns takes one of the ten parts, from 0, into which the seed deals the proteins.
func newStandIns(ctx context.Context, data *source.Dataset, in *method.Input, proteins labels.Set, seed uint64, part int) (*standIns, error) {
	const mostCarriers = 500
	processes := proteins.InAspect(in.Ontology, ontology.BiologicalProcess)
	nodes, counts := processes.Nodes(), processes.Counts(in.Ontology)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
	boundary := func(part int) int { return (part*len(nodes) + 9) / 10 }
	nodes = nodes[boundary(part):boundary(part+1)]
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
		return nil, err
	}
	for i, rna := range rnas {
		for k, a := range rna.Associations {
			if a.Kind == support.Neighbors {
				rna.Associations[k].Proteins = slices.DeleteFunc(a.Proteins, func(p support.Protein) bool { return neighbor.Paralogs(data.Names, subjects[i], p.Node) })
			}
		}
	}
	annotations := slices.DeleteFunc(slices.Clone(data.Annotations), func(a labels.Annotation) bool { return known[a.Node] == nil })
	return &standIns{cases, rnas, support.Learn(in.Ontology, known.CarriedBy(in.Ontology, method.MinProteins), annotations, in.Network, rnas)}, nil
}

func (s *standIns) list(ctx context.Context) ([]Listed, error) {
	profiles, err := s.scorer.Profiles(ctx, s.rnas)
	listed := make([]Listed, len(s.cases))
	for i, c := range s.cases {
		listed[i] = List(c, profiles[i].Summary, s.scorer.Levels)
	}
	return listed, err
}
