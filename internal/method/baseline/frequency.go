package baseline

import (
	"context"
	"math"
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/method"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// proteinFrequency gives every node each term's share of the proteins.
func proteinFrequency(_ context.Context, in *method.Input, _ method.Settings) (method.Embedded, error) {
	return fromProteins(func(proteins labels.Set) method.Learned {
		return newProteinRates(in, proteins).predictor(nil)
	}), nil
}

// rnaFrequency gives an RNA each term's share of the training RNAs of its kind.
func rnaFrequency(_ context.Context, in *method.Input, _ method.Settings) (method.Embedded, error) {
	return fromProteins(func(proteins labels.Set) method.Learned {
		rates := newProteinRates(in, proteins)
		return fromRNAs(func(rnas labels.Set) method.Predictor { return rates.predictor(rnas) })
	}), nil
}

// neighborFrequency is rnaFrequency, raised for a node with many partners and lowered for one with few:
// a rate r becomes 1-(1-r)^w, which is about w·r for a rare term and never passes 1.
func neighborFrequency(_ context.Context, in *method.Input, _ method.Settings) (method.Embedded, error) {
	partners := in.Network.Graph(in.Network.From(network.Interaction))
	size := func(node naming.Node) float64 { return math.Log(float64(2 + partners.Degree(int(node)))) }
	return fromProteins(func(proteins labels.Set) method.Learned {
		rates := newProteinRates(in, proteins)
		return fromRNAs(func(rnas labels.Set) method.Predictor {
			var usual [3]float64 // by kind
			for kind := range usual {
				peers := rnas.OfKind(in.Kinds, naming.Kind(kind))
				if len(peers) == 0 {
					peers = proteins
				}
				for _, node := range peers.Nodes() {
					usual[kind] += size(node) / float64(len(peers))
				}
			}
			plain := rates.predictor(rnas)
			return predictor{plain.terms, func(nodes []naming.Node, scores kernel.Matrix) {
				plain.fill(nodes, scores)
				for i, node := range nodes {
					w, row := size(node)/usual[in.Kinds[node]], scores.Row(i)
					for at, rate := range row {
						row[at] = float32(-math.Expm1(w * math.Log1p(-float64(rate))))
					}
				}
			}}
		})
	}), nil
}

type proteinRates struct {
	in     *method.Input
	common []ontology.Term
	byTerm []float32
}

func newProteinRates(in *method.Input, proteins labels.Set) proteinRates {
	return proteinRates{in, proteins.CarriedBy(in.Ontology, method.MinProteins), proteins.Rates(in.Ontology)}
}

// predictor answers with the rates among rnas of the node's kind or,
// in an aspect in which none of them is labelled, with the proteins' rates.
func (p proteinRates) predictor(rnas labels.Set) predictor {
	dag := p.in.Ontology
	terms := dag.Subset(slices.Concat(p.common, rnas.CarriedBy(dag, 1)))
	var byKind [3][]float32
	for kind := range byKind {
		peers := rnas.OfKind(p.in.Kinds, naming.Kind(kind))
		own, labelled := peers.Rates(dag), map[ontology.Aspect]bool{}
		for _, term := range peers.CarriedBy(dag, 1) {
			labelled[dag.Aspect(term)] = true
		}
		for _, term := range terms.Terms() {
			rate := p.byTerm[term]
			if labelled[dag.Aspect(term)] {
				rate = own[term]
			}
			byKind[kind] = append(byKind[kind], rate)
		}
	}
	return predictor{terms, func(nodes []naming.Node, scores kernel.Matrix) {
		for i, node := range nodes {
			copy(scores.Row(i), byKind[p.in.Kinds[node]])
		}
	}}
}
